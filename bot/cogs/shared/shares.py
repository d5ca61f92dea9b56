"""Several amounts of damage or healing in one command."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.cogs.shared import targets
from bot.cogs.shared.results import Result
from bot.engine.context import Context
from bot.replies.words import characters, rolls
from rules.core.character import Character
from rules.core.health import ALL_HP
from rules.core.refusal import Refusal
from rules.core.text import capitalised, clean
from rules.parsing.formulas import split_comment


@dataclass(frozen=True)
class Share:
    """One amount of damage or healing, as it was typed, for one character."""

    character: Character
    amount: str
    halved: bool = False
    critical: bool = False
    by_a_weapon: bool = True
    exact: bool = False  # another bot has applied their defenses already


def comments_on(shares: list[Share]) -> list[str]:
    comments = dict.fromkeys(split_comment(amount)[1] for amount in dict.fromkeys(share.amount for share in shares))
    return [line for comment in comments for line in rolls.comment(comment)]


def for_each_share(
    ctx: Context, shares: list[Share], why_not: Callable[[Character], Refusal | None], act: Callable[[Share], Result]
) -> tuple[list[Result], list[str]]:
    """Act on each share in turn. Return one result for each character, and a line for each who is skipped."""
    kept, skipped = targets.skip_refused(
        ctx, list({each.character.id: each.character for each in shares}.values()), why_not
    )
    steps: dict[int, list[Result]] = {character.id: [] for character in kept}
    for share in (each for each in shares if each.character.id in steps):
        earlier = steps[share.character.id]
        now = earlier[-1].character if earlier else share.character
        if earlier and why_not(now):
            earlier[-1].working.append(f"Not applied, since they were {now.state} by then: {clean(share.amount)}")
            continue
        with ctx.rolling_for(now):
            earlier.append(act(replace(share, character=now)))
    return [_as_one(character, steps[character.id]) for character in kept], skipped


def _as_one(before: Character, steps: list[Result]) -> Result:
    *earlier, last = steps
    if not earlier:
        return last
    after = last.character
    lines = [f"{number}. {capitalised(step.brief or step.headline)}" for number, step in enumerate(steps, 1)]
    lost = before.hp + before.temp_hp - after.hp - after.temp_hp
    if not after.counts_hp:
        lost = -sum(step.points for step in steps)
    if after.state != before.state:
        headline = "is back up" if after.state == "alive" else f"is {after.state}"
    elif lost and lost > -ALL_HP:
        headline = f"takes {lost:,} damage" if lost > 0 else f"gains {-lost:,} HP"
    else:
        headline = last.headline
    lines += last.lines if after.state != "alive" else [characters.status(after)]
    buttons = [spec for step in steps if step.character.state == after.state for spec in step.buttons]
    working = [line for step in steps for line in step.working]
    brief = ", then ".join(step.brief or step.headline for step in steps)
    return Result(after, headline, lines, working, list({spec.custom_id: spec for spec in buttons}.values()), brief)
