"""What a change to a character adds to the recap of a sitting."""

from collections.abc import Iterable

from bot.store.codec import IdAndLabel, News
from rules.core.character import Character
from rules.core.effect_diff import effects_between
from rules.core.effects import Effect
from rules.core.text import shortened

_MOST_LABELS = 10
_LABEL_LENGTH = 80


def news_of(before: Character, after: Character) -> News | None:
    was_said, said = _last_words(before), _last_words(after)
    if (before.state, before.base, was_said) == (after.state, after.base, said) and before.effects is after.effects:
        return None
    diff = effects_between(before, after)
    made_lasting = [new for old, new in diff.changed if not _is_lasting(old)]
    has_dropped = before.hp > 0 and after.hp == 0  # a bleed that ends so has not healed
    has_died = after.state == "dead" and before.state != "dead"
    has_xp_reset = after.game.xp_resets and after.level != before.level
    news = News(
        name=after.name,
        died=after.fallen.cause if has_died else None,
        last_words=said if said != was_said else None,
        came_back=before.state == "dead" and after.state == "alive",
        gained=_lasting([*diff.gained, *made_lasting]),
        renamed=_lasting(new for old, new in diff.changed if old.label != new.label),
        made_timed=_lasting(old for old, new in diff.changed if not _is_lasting(new)),
        ended=() if has_dropped else _lasting(diff.ended),
        luck=after.base.get("luck", 0) - before.base.get("luck", 0),
        xp=0 if has_xp_reset else after.base.get("xp", 0) - before.base.get("xp", 0),
    )
    return None if news == News(name=after.name) else news


def _last_words(character: Character) -> str | None:
    return character.downfall.last_words if character.downfall else None


def _is_lasting(effect: Effect) -> bool:
    """Say whether a recap cares for an effect, which it does not for one that runs out by the clock."""
    return isinstance(effect.until, str) and not effect.is_only_concentration


def _lasting(effects: Iterable[Effect]) -> tuple[IdAndLabel, ...]:
    lasting = [(each.id, shortened(each.label, _LABEL_LENGTH)) for each in effects if _is_lasting(each)]
    return tuple(lasting[:_MOST_LABELS])
