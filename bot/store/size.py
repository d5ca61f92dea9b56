"""About how many bytes a campaign takes, in memory or as an export. It is quick, and errs on the high side."""

from rules.core import limits
from rules.core.campaign import Campaign
from rules.core.changes import Advantage, Words
from rules.core.effects import Effect
from rules.core.tables import Row

_PER_CAMPAIGN = 4_000
_PER_CHARACTER = 3_000
_PER_EFFECT = 300
_PER_CHANGE = 100
_PER_OWN_WORDS = 4 * limits.NAME
_PER_ROW = 300


def estimate_size(campaign: Campaign) -> int:
    total = _PER_CAMPAIGN
    for character in campaign.characters.values():
        total += _PER_CHARACTER + sum(map(_of_effect, character.effects))
    for table in campaign.tables.values():
        total += sum(map(_of_row, table.every_row))
    return total


def _of_effect(effect: Effect) -> int:
    texts = (effect.label, effect.note, effect.cause, effect.part, effect.foe, effect.loss, *effect.cures)
    own_words = sum(isinstance(change, Advantage | Words) for change in effect.changes)
    return _PER_EFFECT + _PER_OWN_WORDS * own_words + _PER_CHANGE * len(effect.changes) + _of_texts(*texts)


def _of_row(row: Row) -> int:
    total = _of_texts(row.result, row.note, row.part, row.unit, row.units, row.count, row.again, *row.gain, *row.then)
    for outcome in (row.outcome, *row.also):
        total += _PER_CHANGE + _of_texts(outcome.change, outcome.until, outcome.cure, outcome.label)
    return _PER_ROW + total


def _of_texts(*texts: str | None) -> int:
    total = 0
    for text in texts:
        if text:
            total += len(text) if text.isascii() else 4 * len(text)
    return total
