"""Autocomplete, for Discord and the terminal alike. Each feature says what its own options suggest."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass

from bot.engine.context import Context, Invocation
from bot.engine.engine import Engine
from rules.core import limits
from rules.core.names import starts
from rules.core.refusal import Refusal

LONGEST = 100
_SECONDS = 2  # Discord waits for 3, and they cannot be deferred


@dataclass(frozen=True)
class Suggestion:
    """Discord sends the label when a command is edited or pasted, so whatever reads the value must read both."""

    label: str
    value: str


@dataclass(frozen=True)
class Autocomplete:
    typed: str
    options: Mapping[str, str]  # what the other options hold so far


Suggester = Callable[[Context, Autocomplete], list[Suggestion] | Awaitable[list[Suggestion]]]


async def suggest(
    engine: Engine, invocation: Invocation, suggester: Suggester, request: Autocomplete
) -> list[Suggestion]:
    short = Autocomplete(request.typed[:LONGEST], request.options)
    try:
        async with asyncio.timeout(_SECONDS):
            found = await engine.query(invocation, lambda ctx: suggester(ctx, short))
    except (Refusal, TimeoutError):
        return []
    return [Suggestion(each.label[:LONGEST], each.value) for each in found if len(each.value) <= LONGEST][
        : limits.CHOICES
    ]


def matching(request: Autocomplete, words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(word, word) for word in words if starts(request.typed, word)]


def among(words: Callable[[Context], Iterable[str]]) -> Suggester:
    return lambda ctx, request: matching(request, words(ctx))
