"""Reaching a body, and making the roll that its rule calls for."""

from bot.cogs.buttons.dying import CheckBody, DropAndCheck, RollCheck, SpendLuck
from bot.cogs.dying import quick, words
from bot.cogs.dying.options import CheckOptions, with_a_known_blow
from bot.cogs.shared import next_steps, quick_rolls, rights, targets
from bot.cogs.shared.results import A_GROUP, Result, apply_and_reply
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import characters
from rules.core.character import Character
from rules.core.health import A_BLOW, with_foe
from rules.core.refusal import Refusal, Remedy
from rules.core.text import listed
from rules.dying import RULES, awaits_a_roll, rule_of
from rules.dying.body_check import shortfall
from rules.dying.rule import Attempt
from rules.dying.searching import is_unreached
from rules.harm import hit_points

_ROOM_ON_A_BUTTON = 51  # what an id of 100 characters has left


def check_body(ctx: Context, character: str | None, options: CheckOptions, by: str | None = None) -> Reply:
    options = options.checked()
    ctx.name_foe(options.foe)
    rule = RULES[ctx.campaign.settings.at_zero]
    bodies = find_fallen(ctx, character)
    if not bodies and character is None and not ctx.is_gm and rule.roll_kind and not rule.kills_at_once:
        bodies = _own_hero(ctx)  # whose HP may be kept on paper
    return check(ctx, bodies, options, by) if bodies else quick.roll(ctx, character, rule, options)


def _own_hero(ctx: Context) -> list[Character]:
    living, dead = targets.own_heroes(ctx), targets.own_heroes(ctx, dead=True)
    if dead and not living:
        raise Refusal(f"{dead[-1].name} is dead. For a quick roll, add character:someone.", Remedy.REVIVE)
    return [targets.require_one(ctx, living)] if living else []


def find_fallen(ctx: Context, typed: str | None) -> list[Character]:
    """Find whose body is to be checked. An empty list means a quick roll."""
    if quick_rolls.label_for(ctx, typed):
        return []
    down = [each for each in ctx.campaign.party if each.state == "down"]
    if targets.means_the_party(ctx, typed) and not down:
        raise Refusal("Nobody in the party is down. Leave character out for a quick roll.")
    if typed is not None:
        return targets.pick_several(ctx, typed, party=lambda each: each.state == "down")
    down = [each for each in down if awaits_a_roll(each)] or down
    if down and all(each.role == "hireling" for each in down):
        names = listed((each.name for each in down), most=10)
        raise Refusal(f"Only hirelings are down: {names}. Name them in the character option.")
    heroes = [each for each in down if each.role == "hero"]
    return [targets.require_one(ctx, heroes)] if heroes else []


def check(ctx: Context, bodies: list[Character], options: CheckOptions, by: str | None = None) -> Reply:
    rights.require_gm_for(ctx, dc=options.dc, ask=options.ask)
    if RULES[ctx.campaign.settings.at_zero].roll_kind != "save":  # a save's modifier is on the player's own sheet
        rights.require_gm_for(ctx, modifier=options.modifier)
    rights.set_dice(ctx, options.rolls)
    found_by = [] if by is None else [markup.small(f"Reached by {_rescuer(ctx, bodies, by).name}.")]
    if len(bodies) == 1 and bodies[0].state == "alive":
        return _offer_to_drop(ctx, bodies[0], options)
    if len(bodies) > 1 and options.luck:
        raise Refusal("Luck is spent by one character at a time. Leave luck out, and each will be asked.")

    bodies, skipped = targets.skip_refused(ctx, bodies, lambda body: _why_not_checked(body, ctx.now))
    bodies = [with_a_known_blow(ctx, body, rule_of(body)) for body in bodies]
    results = []
    for body in bodies:
        with ctx.rolling_for(body):
            results.append(_check_one(ctx, body, options))
        ctx.put(results[-1].character)
    reply = apply_and_reply(ctx, results, "are checked", "good", *found_by, *skipped)
    reply.pings = _players_awaited(ctx, results, options)
    public = [result for result in results if not ctx.is_for_the_gm(result.character)] or results
    if len(public) == 1:
        reply.menu = "Spend Luck"
    elif len(public) >= A_GROUP:
        reply.title = words.tally(public)
        if any(shortfall(each.character) for each in public):
            reply.menu = "Spend Luck, or accept death"
        reply.lines += words.for_a_group(public, ctx.now)
    elif all(result.outcome == "survived" for result in public):
        reply.title = f"{listed(result.character.name for result in public)} survive"
    return reply


def _players_awaited(ctx: Context, results: list[Result], options: CheckOptions) -> dict[str, str]:
    """Say what to each player who must now roll, or decide about Luck."""
    awaited: dict[str, list[str]] = {}
    for result in results:
        body = result.character
        must_roll = options.ask or not rights.controls(ctx, body)
        if body.player and body.role != "foe" and (must_roll or (shortfall(body) and body.player != ctx.caller.id)):
            awaited.setdefault(body.player, []).append(result.title)
    return {player: "; ".join(titles) for player, titles in awaited.items()}


def _why_not_checked(body: Character, now: int) -> Refusal | None:
    if body.state == "alive":
        return Refusal(f"{body.name} is not down.")
    return rule_of(body).why_not_rolled(body, body.own_time(now, body.fallen.at))


def _check_one(ctx: Context, body: Character, options: CheckOptions) -> Result:
    rule = rule_of(body)
    attempt = options.attempt_under(rule, secret=ctx.secret)
    if is_unreached(body):
        _require_a_way_to_reach(ctx, body)
    reached = rule.reach(body, attempt)
    if options.foe:
        reached = with_foe(reached, options.foe, secret=ctx.secret)
    their_player_rolls = options.ask or not rights.controls(ctx, body)
    if their_player_rolls:
        if options.luck is not None or (options.foe and not options.ask):
            raise Refusal(f"That is for whoever rolls {body.name}'s check: their player, or a GM without ask.")
        if not shortfall(body):
            return _ask_their_player(ctx, reached)
    return words.result_of(ctx, body, rule.roll(reached, attempt, ctx.campaign, ctx.dice))


def _require_a_way_to_reach(ctx: Context, body: Character) -> None:
    if body.state == "dead":
        rights.require_gm(ctx, f"call a check for {body.name}, who is already dead")
    if ctx.campaign.has_gm and not any(other.can_act for other in ctx.campaign.party):
        rights.require_gm(ctx, f"call the check when no other character is able to reach {body.name}")


def _rescuer(ctx: Context, bodies: list[Character], typed: str) -> Character:
    rescuer = targets.pick_one(ctx, typed)
    if any(body.id == rescuer.id for body in bodies):
        raise Refusal(f"{rescuer.name} cannot check their own body. Name another character in by, or leave it out.")
    if not rescuer.can_act:
        why = ", ".join(characters.tags(rescuer))
        raise Refusal(f"{rescuer.name} is not able to act ({why}). Name another character in by, or leave it out.")
    return rescuer


def _ask_their_player(ctx: Context, body: Character) -> Result:
    roll = rule_of(body).describe_roll(body, ctx.campaign)
    if roll is None:
        lines, buttons = [characters.prospects(body, ctx.now)], next_steps.for_the_fallen(body)
        return Result(body, "must roll", lines, buttons=buttons, brief="must roll", outcome="down")
    lines = [
        f"It is time for {roll}.",
        "The body waits for its player, however long that takes.",
    ]
    buttons = [RollCheck().spec("Roll Luck", body, "main")]
    return Result(body, "'s body is reached", lines, buttons=buttons, brief="is reached, and must roll", outcome="down")


def _offer_to_drop(ctx: Context, standing: Character, options: CheckOptions) -> Reply:
    if not rights.controls(ctx, standing):
        raise Refusal(f"{standing.name} is not down. Only their player or a GM may drop them.")
    if RULES[ctx.campaign.settings.at_zero].kills_at_once:
        rights.require_gm(ctx, "call a body check where 0 HP is death")
    packed = options.pack()
    if (
        len(packed) > _ROOM_ON_A_BUTTON
        or standing.role == "foe"
        or RULES[ctx.campaign.settings.at_zero].roll_kind is None
    ):
        raise Refusal(f"{standing.name} is not down. Drop them with /damage first.")
    ctx.dice.unused.clear()  # they travel on the button
    drop = DropAndCheck(packed).spec("Drop to 0 HP and check", standing, "danger")
    lines = [characters.status(standing), "A body is checked at 0 HP. Nothing has changed yet."]
    return Reply(f"{standing.name} is still standing", lines, buttons=[drop], private=True)


def press_check(ctx: Context, button: CheckBody) -> Reply:
    return check(ctx, [button.character(ctx)], CheckOptions())


def press_roll(ctx: Context, button: RollCheck | SpendLuck) -> Reply:
    body = button.character(ctx)
    rights.require_control(ctx, body)
    reply = check(ctx, [body], CheckOptions(luck=button.points if isinstance(button, SpendLuck) else None))
    reply.clears_buttons = True
    return reply


def drop_and_check(ctx: Context, button: DropAndCheck) -> Reply:
    standing, options = button.character(ctx), CheckOptions.unpack(button.options)
    rights.require_control(ctx, standing)
    harm = ctx.harm(options.foe or A_BLOW, options.foe)
    dropped = hit_points.drop(standing, harm, ctx.campaign.settings)
    body, rule = dropped.character, rule_of(dropped.character)
    if body.state == "down":  # on paper, the bot need not know who got to the body
        body = rule.reach(body, Attempt())
    ctx.put(body)
    reply = check(ctx, [body], options)
    reply.lines += map(markup.small, dropped.working)
    if standing.counts_hp:
        reply.lines.append(markup.small(f"Dropped from {standing.hp} HP to 0."))
    return reply
