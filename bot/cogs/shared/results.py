"""One reply about what befell one character, or several."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.cogs.buttons.campaigns import FunnelRules
from bot.cogs.buttons.clock import for_a_fight
from bot.cogs.buttons.revival import ShowFate
from bot.cogs.shared import next_steps
from bot.engine.context import Context
from bot.replies import bodymap, markup
from bot.replies.reply import ButtonSpec, File, Reply, Tone
from bot.replies.words import characters, deaths
from bot.replies.words.effects import without_colons
from bot.replies.words.to_rolls import to_your_rolls
from rules.core import limits
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.effects import Effect
from rules.core.text import capitalised, listed
from rules.dying.rule import Fate

MOST_BUTTONS = 5
MOST_CHOICES = 4 * limits.CHOICES  # in four menus
A_GROUP = 3  # so many get a line each


@dataclass
class Result:
    """What one command did to one character: their new value, and the words and buttons for it."""

    character: Character
    headline: str  # follows their name
    lines: list[str] = field(default_factory=list)
    working: list[str] = field(default_factory=list)  # the dice, in small print
    buttons: list[ButtonSpec] = field(default_factory=list)
    brief: str | None = None  # all of it on one line, to follow their name in a group
    points: int = 0  # of healing, or if negative of damage
    is_routine: bool = False  # so that line will do even where there are only two
    outcome: Fate | None = None  # of a roll at 0 HP
    is_an_injury: bool = False  # rolled on a table

    @property
    def title(self) -> str:
        joiner = "" if self.headline.startswith((":", "'")) else " "
        first, colon, rest = self.headline.partition(": ")
        return f"{self.character.name}{joiner}{first}{colon}{without_colons(rest)}"


def for_each(ctx: Context, characters: list[Character], act: Callable[[Character], Result]) -> list[Result]:
    results = []
    for character in characters:
        with ctx.rolling_for(character):
            results.append(act(character))
    return results


def apply_and_reply(
    ctx: Context, results: list[Result], plural_verb: str, tone: Tone, *closing: str, shared_roll: str | None = None
) -> Reply:
    """Put each result's character into the campaign, and build the reply. Secret foes get a part of their own.

    `plural_verb` is the title's verb when there are several and none fell, as in `Ada and Bo are hit`.
    """
    results = [_as_settled(ctx, result) for result in results]
    ctx.put(*(result.character for result in results))
    for result in results:
        before = ctx.before.characters[result.character.id]
        result.buttons += next_steps.for_new_xp(before, result.character)
        if any(each.until == "healed" for each in effects_between(before, result.character).gained_or_changed):
            result.buttons += next_steps.for_full_hp(result.character)
        result.buttons += next_steps.for_unknown_foes(result.character, _gained(ctx, result))
    public = [result for result in results if not ctx.is_for_the_gm(result.character)] or results
    secret = [result for result in results if ctx.is_for_the_gm(result.character)] if len(public) < len(results) else []
    for result in public:
        ctx.add_subject(result.character)
    if len(public) == 1:
        _add_their_rolls(ctx, public[0])
    reply = _describe(ctx, public, plural_verb, tone, closing, shared_roll)
    reply.buttons += _after_a_drop(ctx, public) + next_steps.for_the_groggy(
        (each.character for each in public), ctx.now
    )
    reply.buttons += _funnel_rules(ctx, public, reply)
    if len(public) == 1:
        reply.file = _figure(ctx, public[0])
    if secret:
        reply.gm_part = _describe(ctx, secret, plural_verb, tone, (), shared_roll)
        reply.gm_part.buttons += _after_a_drop(ctx, secret)
    reply.tell_gm(ctx.gm_lines)
    return reply


def _gained(ctx: Context, result: Result) -> list[Effect]:
    return effects_between(ctx.before.characters[result.character.id], result.character).gained


def _add_their_rolls(ctx: Context, result: Result) -> None:
    """Say what to add to a roll, under the HP of one who has just been given a wound."""
    if effects_between(ctx.before.characters[result.character.id], result.character).gained_or_changed:
        statuses = [number for number, line in enumerate(result.lines, 1) if isinstance(line, characters.Status)]
        position = statuses[-1] if statuses else len(result.lines)
        result.lines[position:position] = to_your_rolls(result.character)


def _figure(ctx: Context, result: Result) -> File | None:
    """Draw a survivor, or anyone with a new injury."""
    if result.character.state == "dead" or result.character.role == "foe":
        return None
    new = _gained(ctx, result)
    lived = result.outcome is not None and result.character.state == "alive"
    if lived or result.is_an_injury or any(bodymap.locate(each.part or "") for each in new):
        return bodymap.portrait(result.character, new)
    return None


def _funnel_rules(ctx: Context, results: list[Result], reply: Reply) -> list[ButtonSpec]:
    """Tell the GM of the funnel setting, when the first level 0 character drops."""
    campaign = ctx.before
    dropped = [each.character for each in results if each.character.state == "down" and not each.character.level]
    if not dropped or not campaign.game.peasant or campaign.settings.funnel:
        return []
    if any(each.drops and not each.level and each.role != "foe" for each in campaign.characters.values()):
        return []
    reply.footnotes.append(markup.small("Funnel rules are off. With them on, level 0 gets no body check."))
    return [FunnelRules().spec("Funnel rules (GM)")]


def _as_settled(ctx: Context, result: Result) -> Result:
    """Reword a result whose character the engine would change before the commit."""
    settled = ctx.settle(result.character)
    after = settled.character
    if after is result.character:
        return result
    if settled.died_of:
        lines = [line for line in result.lines if not isinstance(line, characters.Status)]
        return Result(after, f"is dead, of {settled.died_of}", lines, result.working, next_steps.for_the_fallen(after))
    lines = [characters.status(after) if isinstance(line, characters.Status) else line for line in result.lines]
    return replace(result, character=after, lines=lines + characters.settling(settled), brief=None)


def _after_a_drop(ctx: Context, results: list[Result]) -> list[ButtonSpec]:
    dropped = any(each.character.drops > ctx.before.characters[each.character.id].drops for each in results)
    return for_a_fight(ctx.now) if dropped else []


def _describe(
    ctx: Context, results: list[Result], plural_verb: str, tone: Tone, closing: Sequence[str], shared_roll: str | None
) -> Reply:
    everyone, before = [result.character for result in results], ctx.before.characters
    fallen = [each for each in everyone if _is_worse_off(each, before[each.id])]
    if len(results) == 1:
        (result,) = results
        lines = [*_with_any_death(ctx, result), *map(markup.small, result.working), *closing]
        return Reply(result.title, lines, tone_for(tone, fallen), result.buttons)
    title = (
        characters.describe_fates(fallen)
        or f"{listed((each.name for each in everyone), most=characters.MOST_NAMED)} {plural_verb}"
    )
    reply = Reply(title, [*_in_full(ctx, results), *closing], tone_for(tone, fallen))
    if all(result.brief and (len(results) >= A_GROUP or result.is_routine) for result in results):
        reply.in_full = reply.lines
        reply.lines = [f"{markup.bold(result.character.name)} {result.brief}" for result in results]
        reply.lines += [
            *_what_became_of(
                [each.character for each in results if each.character in fallen and not each.outcome], ctx.now
            ),
            *([markup.small(shared_roll)] if shared_roll else []),
            *closing,
        ]
    add_buttons_for_each(reply, [(result.character, result.buttons) for result in results])
    return reply


def _with_any_death(ctx: Context, result: Result) -> list[str]:
    """Give a result's lines, led by the telling of a death that it brought."""
    who, was = result.character, ctx.before.characters[result.character.id]
    has_died = who.state == "dead" and (was.state != "dead" or result.outcome == "dead")
    if not has_died or who.role == "foe":
        return result.lines
    how = who.fallen.died_of if result.outcome and not result.lines else None
    return [deaths.epitaph(who), *([f"{capitalised(how)}."] if how else []), *result.lines]


def _in_full(ctx: Context, results: list[Result]) -> list[str]:
    # Those who have just dropped mostly have the same prospects, which are then said once.
    prospects = [characters.prospects(each.character, ctx.now) for each in results if each.character.state == "down"]
    shared = prospects[:1] if len(prospects) > 1 and len(set(prospects)) == 1 else []
    lines = []
    for result in results:
        own = [line for line in _with_any_death(ctx, result) if line not in shared]
        lines += [markup.bold(result.title), *own, *map(markup.small, result.working)]
    return lines + shared


def _what_became_of(fallen: list[Character], now: int) -> list[str]:
    """Give a line to each fate, with the names of all who share it."""
    by_fate: dict[str, list[str]] = {}
    for each in fallen:
        fate = characters.prospects(each, now) if each.state == "down" else f"{capitalised(deaths.manner(each))}."
        by_fate.setdefault(fate, []).append(each.name)
    return [f"{markup.bold(listed(names, most=MOST_CHOICES))} · {fate}" for fate, names in by_fate.items()]


def _is_worse_off(now: Character, was: Character) -> bool:
    return now.state != "alive" and now.downfall != was.downfall


def tone_for(tone: Tone, characters: list[Character]) -> Tone:
    states = {each.state for each in characters}
    if "dead" in states:
        return "death"
    return "harm" if "down" in states else tone


def add_buttons_for_each(reply: Reply, steps: list[tuple[Character, list[ButtonSpec]]]) -> None:
    """Add each character's next steps under their name, the fallen first. Many make a menu."""
    offered = sorted((pair for pair in steps if pair[1]), key=lambda pair: pair[0].state == "alive")
    for character, buttons in offered:
        if character.state == "dead" and len(offered) > 1:
            buttons = [ShowFate().spec("What now?", character)]
        reply.buttons += [replace(spec, label=f"{character.name}: {spec.label}") for spec in buttons]
    if len(reply.buttons) > MOST_CHOICES:
        del reply.buttons[MOST_CHOICES:]
        reply.add_line(f"The menus hold the first {MOST_CHOICES} next steps. For the rest, see /party.")
    if len(reply.buttons) > MOST_BUTTONS:
        reply.buttons = [replace(spec, in_menu=True) for spec in reply.buttons]
