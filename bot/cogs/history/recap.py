"""/history recap: what one sitting did to each character."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from bot.cogs.buttons.history import TurnRecap
from bot.cogs.shared import targets
from bot.engine.context import Context
from bot.replies import markup
from bot.replies.reply import Reply
from bot.replies.words import deaths
from bot.replies.words.effects import without_colons
from bot.store.codec import News
from bot.store.history import MOST_NEWS
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.time import HOUR, spoken_moment

QUIET_SECONDS = 12 * HOUR
_MOST_LABELS = 8


async def recap(ctx: Context, character: str | None, share: bool) -> Reply:
    campaign = ctx.require_campaign()
    subject = 0 if character is None else (await ctx.run(targets.pick_one, ctx, character)).id
    return await _sitting(ctx, subject, share, campaign.revision)


async def earlier(ctx: Context, button: TurnRecap) -> Reply:
    reply = await _sitting(ctx, button.custom_id.character, button.share, button.upto)
    reply.replaces_message = True
    return reply


async def _sitting(ctx: Context, subject: int, share: bool, upto: int) -> Reply:
    view, history = ctx.history_view(shared=share), ctx.reader.history
    reply = Reply(f"Recap of {view.campaign.name}", ["Nothing has happened yet."], private=not share)
    bounds = await history.sitting(view, upto, QUIET_SECONDS)
    if bounds is None:
        return reply
    first, last = bounds
    news = await history.news(view, subject, first.number, upto)
    reply.lines = [markup.small(f"It began {markup.real_time(first.at)}, and ran to {spoken_moment(last.clock)}")]
    if len(news) == MOST_NEWS:
        reply.lines.append(f"This counts only the last {MOST_NEWS:,} changes of the sitting.")
    reply.lines += await ctx.run(_lines, view.campaign, news) or ["No deaths, and no lasting change."]
    if await history.page(view, 0, first.number - 1, 0, 1):
        turn = TurnRecap(share, first.number - 1).spec("Earlier")
        reply.buttons = [replace(turn, custom_id=replace(turn.custom_id, character=subject))]
    return reply


def _lines(campaign: Campaign, news: list[tuple[int, News]]) -> list[str]:
    by_character: dict[int, list[News]] = {}
    for id, each in news:
        by_character.setdefault(id, []).append(each)
    lines, fallen = [], []
    for id, theirs in sorted(by_character.items()):
        character = campaign.characters.get(id)
        name = markup.bold(character.name if character else theirs[-1].name)
        since_coming_back = list(takewhile(lambda each: not each.came_back, reversed(theirs)))
        said = _story(theirs, len(theirs) - len(since_coming_back))
        if said:
            lines += [f"{name} · {said[0]}", *said[1:]]
        fallen += _roll_call(name, character, since_coming_back)
    return [*lines, markup.heading("The fallen"), *fallen] if fallen else lines


def _roll_call(name: str, character: Character | None, newest_first: list[News]) -> list[str]:
    """Tell of a death that stood when the sitting ended. They may since have been deleted, or brought back."""
    cause = next((each.died for each in newest_first if each.died), None)
    words = next((each.last_words for each in newest_first if each.last_words), None)
    if character and character.state == "dead" and (words or cause) and cause in (None, character.fallen.cause):
        return deaths.headstone(character)
    return [f"† {name}{f', killed by {cause}' if cause else ''}", *deaths.last_words(words)] if cause or words else []


def _story(news: list[News], until_they_came_back: int) -> list[str]:
    said = []
    for each in news[:until_they_came_back]:
        if each.died:
            said.append(f"killed by {each.died}")
        said += deaths.last_words(each.last_words)
        if each.came_back:
            said.append("came back")
    said = said[-_MOST_LABELS:]
    for name, change in (("Luck", sum(each.luck for each in news)), ("XP", sum(each.xp for each in news))):
        if change:
            said.append(f"{name} {change:+}")
    lines = [" · ".join(said)] if said else []
    new, healed = _new_and_healed(news)
    for heading, labels in (("New", new), ("Healed", healed)):
        if labels:
            lines.append(f"{heading}: {_tallied(Counter(labels))}")
    return lines


def _new_and_healed(news: list[News]) -> tuple[list[str], list[str]]:
    """List the labels of the effects that a sitting left behind, and of those that it ended."""
    new: dict[int, str] = {}
    healed = []
    for each in news:
        for id, label in each.ended:
            new.pop(id, None)
            healed.append(label)
        for id, _ in each.made_timed:
            new.pop(id, None)
        new.update(each.gained)
        new.update((id, label) for id, label in each.renamed if id in new)
    return list(new.values()), healed


def _tallied(labels: Counter[str]) -> str:
    said = [without_colons(label) + (f" ×{count}" if count > 1 else "") for label, count in labels.items()]
    if len(said) > _MOST_LABELS:
        said[_MOST_LABELS:] = [f"and {len(said) - _MOST_LABELS} more"]
    return "; ".join(said)
