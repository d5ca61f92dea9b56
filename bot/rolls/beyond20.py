"""Beyond20: an embed whose fields have each result in their name, in emoji."""

import re
from dataclasses import replace

from bot.rolls.labelled import LabelledRoll, the_one_of
from bot.rolls.message import Embed, Message
from bot.rolls.roll import A_MISS, MIXED, NUMBER, As, Part, Roll, RolledAmount, type_named_in
from rules.core.refusal import Refusal
from rules.core.text import listed, shortened

_FOOTER = "Rolled using Beyond 20"
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_EMOJI = {name: str(digit) for digit, name in enumerate(_DIGITS)} | {"keycap_ten": "10", "no_entry": "-"}
_NAMED = re.compile(r"\*\*(.*?) ?:\*\* (.*)")
_A_CHOICE = re.compile(r"[12][ -]hand|(?:full|missing) hp|conditional|\(")
_OF_THE_WEAPONS_TYPE = ("sneak attack", "rage", "great weapon master", "sharpshooter", "colossus slayer")
_HIGHEST, _LOWEST = ":green_circle:", ":red_circle:"


Named = tuple[str, int]  # a field's name in lower case, and its result


def read(message: Message) -> Roll | None:
    roll = _read(message.embed) if _FOOTER in message.embed.footer else None
    return roll and replace(roll, roller=message.embed.author or None)


def _read(embed: Embed) -> Roll | None:
    rolled = [(name, value) for name, value in embed.fields if ":game_die:" in value and not name.startswith("~~")]
    named = [(found[1].lower(), _number(found[2])) for name, _ in rolled if (found := _NAMED.fullmatch(name))]
    bare = [(name, value) for name, value in rolled if not _NAMED.fullmatch(name)]
    if not named:
        rolls = [LabelledRoll(_dice(value), _number(name), embed.title) for name, value in bare]
        return the_one_of(rolls) if rolls else None
    if bare and all(_LOWEST in name for name, _ in bare):
        raise Refusal(A_MISS)
    if any(_A_CHOICE.search(name) for name, _ in named):
        raise Refusal("That roll offers a choice of damages.")
    if not all(re.fullmatch(NUMBER, number) for _, number in named):
        raise Refusal("Part of that roll has no total.")
    critical = any("critical" in name for name, _ in named)
    if critical and len({_HIGHEST in name for name, _ in bare}) > 1:
        raise Refusal("Only one of those attack rolls is a critical hit.")
    has_a_save = bool(bare) and any(name == "Save" for name, _ in embed.fields)
    return _added([(name, int(number)) for name, number in named], critical, has_a_save)


def _added(named: list[Named], critical: bool, is_an_attack_with_a_save: bool) -> Roll:
    totals = {name: points for name, points in named if name.startswith("total ")}
    rolls = [(name, points) for name, points in named if name not in totals]
    kinds = {_applies_as(name) for name, _ in rolls}
    if len(kinds) != 1:
        raise Refusal(MIXED)
    added = sum(points for _, points in rolls)
    if totals:
        adds_up = added == totals.get("total combined", sum(totals.values()))
    else:
        adds_up = sum("critical" not in name for name, _ in rolls) == 1
    if not adds_up:
        raise Refusal("I cannot tell which of that roll's parts apply.")
    _require_no_alternatives(rolls)
    weapon, remark = _source(rolls[0][0]), None
    if is_an_attack_with_a_save:  # the rest may hang on that save
        others = [(name, points) for name, points in rolls if _source(name) not in (weapon, *_OF_THE_WEAPONS_TYPE)]
        rolls = [each for each in rolls if each not in others]
        remark = f"Left out, as it may hang on the save: {_written(others, 'and')}" if others else None
    parts: list[Part] = [
        (points, type_named_in(weapon if _source(name) in _OF_THE_WEAPONS_TYPE else _source(name)))
        for name, points in rolls
    ]
    return replace(Roll.of([RolledAmount(parts, critical=critical)], kinds.pop()), remark=remark)


def _require_no_alternatives(rolls: list[Named]) -> None:
    """Refuse two damages of one type, which are a monster's one hand or two, or a swarm's whole and half HP."""
    for name, _ in rolls:
        same = [each for each in rolls if each[0] == name]
        if len(same) > 1 and "critical" not in name:
            raise Refusal(f"That offers a choice: {_written(same, 'or')}.")


def _source(name: str) -> str:
    """Take `fire` out of `fire critical damage`."""
    return name.removesuffix("damage").strip().removesuffix("critical").strip()


def _written(rolls: list[Named], last: str) -> str:
    return listed((f"{points} {shortened(_source(name), 20)}" for name, points in rolls), last, most=3)


def _applies_as(name: str) -> As:
    if name.startswith("temp"):
        return As.TEMPORARY
    if name.endswith("damage"):
        return As.DAMAGE
    if "healing" in name or name == "disciple of life":
        return As.HEALING
    raise Refusal("I cannot tell whether that roll harms or heals.")


def _number(emoji: str) -> str:
    plain = emoji.replace(_HIGHEST, "").replace(_LOWEST, "").strip()
    return re.sub(r":(\w{1,12}):", lambda found: _EMOJI.get(found[1], "?"), plain)


def _dice(value: str) -> str:
    return value.partition(":game_die:")[2].partition(":arrow_right:")[0]
