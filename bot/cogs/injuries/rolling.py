"""/injury roll."""

from dataclasses import replace

from bot.cogs.buttons.injuries import RollInjury, RollScar
from bot.cogs.shared import next_steps, quick_rolls, rights
from bot.cogs.shared.results import Result, apply_and_reply
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import characters, rolls
from bot.replies.words.effects import without_colons
from rules.core import limits
from rules.core.character import Blow, Character
from rules.core.health import Harm
from rules.core.tables import BLOW, Table
from rules.dying import awaits_a_roll
from rules.harm.hit_points import kill_by_an_injury
from rules.tables.catalog import LINGERING, find_table, scar_table
from rules.tables.injuries import suffer
from rules.tables.rolling import roll_table


def roll(
    ctx: Context,
    character: str | None,
    table: str | None,
    modifier: int | None,
    foe: str | None,
    entered: str | None,
    secret: bool,
    damage_type: str | None,
) -> Reply:
    campaign = ctx.campaign
    usual = campaign.game.default_table or campaign.settings.injury_table
    name, chosen = find_table(campaign, table or (LINGERING if damage_type and not campaign.id else usual))
    bonus = limits.within("modifier", modifier or 0, -limits.SCORE, limits.SCORE)
    foe = ctx.name_foe(foe)
    victim = quick_rolls.pick_unless_quick(ctx, character) if chosen.lasting or character else None
    rights.set_dice(ctx, entered, secret, quick=victim is None)
    if victim is None or not chosen.lasting:
        rolled = roll_table(chosen, _harm(ctx, "a quick roll", foe, damage_type), campaign.game, victim, bonus)
        lines = rolls.injuries(rolled, ctx.now, campaign.game)
        lines += map(markup.small, rolls.table_dice(rolled, campaign.game))
        if chosen.lasting:
            lines += quick_rolls.closing(ctx, quick_rolls.why_nobody(ctx, character))
        else:
            lines.append(markup.small("Quick roll: this table changes nobody."))
        who = victim.name if victim else quick_rolls.label_for(ctx, character)
        return Reply(f"{who}: {without_colons(rolled.injuries[0].label)}" if who else rolled.injuries[0].label, lines)
    rights.require_editor(ctx, victim)
    rights.require_gm_for(ctx, modifier=modifier)
    return _inflict(ctx, victim, name, chosen, foe, bonus, damage_type)


def press_roll(ctx: Context, button: RollInjury) -> Reply:
    rights.require_gm(ctx, "call for an injury")
    name, table = find_table(ctx.campaign, ctx.campaign.settings.injury_table)
    victim = button.character(ctx)
    blow = victim.last_blow and replace(victim.last_blow, damage_type=button.damage_type or None)
    return _inflict(ctx, victim, name, table, None, 0, blow=blow)


def press_scar(ctx: Context, button: RollScar) -> Reply:
    victim = button.character(ctx)
    rights.require_editor(ctx, victim)
    name, table = scar_table(ctx.campaign)
    hp_lost, _, damage_type = button.blow.partition(" ")
    blow = Blow(int(hp_lost), 0, damage_type or None)
    return _inflict(ctx, victim, name, table, None, 0, blow=blow)


def _harm(ctx: Context, cause: str, foe: str | None, damage_type: str | None) -> Harm:
    answer = ctx.invocation.answers.get(BLOW)
    return replace(ctx.harm(cause, foe), damage_type=answer.lower() if answer else damage_type)


def _inflict(
    ctx: Context,
    victim: Character,
    name: str,
    table: Table,
    foe: str | None,
    bonus: int,
    damage_type: str | None = None,
    blow: Blow | None = None,
) -> Reply:
    ctx.campaign.require_room_for_effects(victim)
    cause = foe if foe and not ctx.secret else f"the {name} table"
    struck = victim.downfall or victim.last_blow
    felled_by = struck.foe if struck else None
    rolled = roll_table(
        table,
        _harm(ctx, cause, foe or felled_by, damage_type),
        victim.game,
        replace(victim, last_blow=blow or victim.last_blow),
        bonus,
    )
    after, rolled = suffer(victim, rolled)
    lines = [*rolls.injuries(rolled, ctx.now, victim.game, after), *characters.score_changes(victim, after)]
    first = rolled.injuries[0]
    result = Result(
        after,
        f"has {first.phrase}" if first.phrase else f": {first.label}",
        lines,
        rolls.table_dice(rolled, victim.game),
        is_an_injury=True,
    )
    if rolled.killer and victim.state != "dead":
        result.character = kill_by_an_injury(after, rolled.killer.label, ctx.harm(cause, foe), ctx.campaign.settings)
        result.headline = f"is dead: {rolled.killer.label}"
        result.buttons = next_steps.for_the_fallen(result.character)
    else:
        result.lines.append(characters.status(after))
        result.buttons = next_steps.after_an_injury(after, ctx.campaign, name, rolled)
        result.buttons += next_steps.for_the_fallen(after) if awaits_a_roll(after) else []
    return apply_and_reply(ctx, [result], "", "harm")
