"""Avrae: the plain text of `!r`, and the embeds of attacks and spells."""

import re
from dataclasses import dataclass, replace

from bot.rolls.labelled import LabelledRoll, the_one_of
from bot.rolls.message import Embed, Message
from bot.rolls.roll import A_MISS, MIXED, NUMBER, SEVERAL_ROLLS, As, Part, Roll, RolledAmount, type_named_in
from rules.core.formula import bounds
from rules.core.refusal import Refusal
from rules.parsing.formulas import parse_formula

_PLAIN = re.compile(r"^\*\*([^\n]*?)(?:\*\*:|:\*\*) ([^\n]*)\n\*\*Total(?:\*\*:|:\*\*) ([^\n]*)$", re.MULTILINE)
_REPEATED = re.compile(r"Rolling [0-9]+ iterations")
_DEALT = re.compile(rf"\*\*(Damage|Damage \(CRIT!\)|Healing|THP)\*\*: (.*) = `({NUMBER})`")
_STEP = re.compile(r"^\*\*(?:To Hit|Miss!|[A-Z]{3} Save|Damage|Healing|THP)", re.MULTILINE)
_NEXT_ATTACK = re.compile(r"^\*\*__\w+ [0-9]+__\*\*$", re.MULTILINE)
_TOTAL = re.compile(rf"\*\*__Total Damage__\*\*: ({NUMBER})")
_HALVED = re.compile(r"[)\]] / 2(?![0-9])( \[)?")  # before its type, which no defense is
_HALVED_AS_A_WHOLE = re.compile(r"\(((?:[^()]|\([^()]*\))*)\) / 2")  # (14 [fire] + 12 [radiant]) / 2
_MULTIPLIED = re.compile(r"(?:[)\]] \* 0|\]\)* \* 2)(?![0-9])")  # by an immunity or a vulnerability
_SAVE = re.compile(r"\*\*[A-Z]{3} Save\*\*:")
_HIDDEN = re.compile(r"\*\*(?:To Hit|[A-Z]{3} Save)\*\*: [0-9]d20\w*\.\.\.")
_TITLE = re.compile(r"(?P<who>.+?) (?P<verb>attacks with|casts|uses|heals with|makes an?) ")
_CHECK = re.compile(rf"(?P<working>[12]d20[^`\n]*) = `(?P<total>{NUMBER})`")
_DICE = re.compile(r"(?<![0-9])[0-9]*d[0-9%][^ ]{0,30} \(([^()]*)\)")
_ANNOTATION = re.compile(r"\[([^\[\]]*)\]")
_KINDS = {"Healing": As.HEALING, "THP": As.TEMPORARY}
_NO_TARGET, _CONTINUED = "Meta", "** **"
_PROSE = ("Effect", "Description", "At Higher Levels")
_LONGEST_WORKING = 300


@dataclass(frozen=True)
class _Dealt:
    name: str
    working: str
    total: int
    saved: bool  # it follows a save that succeeded

    @property
    def met_a_defense(self) -> bool:
        """One halving after a successful save is the save."""
        halvings = _HALVED.findall(self.working)
        by_defenses = halvings.count("") - (self.saved and not any(halvings))
        is_a_fraction = re.search(r"[0-9]\.[1-9]", self.working) and not self.saved  # of a hidden roll
        return bool(by_defenses > 0 or is_a_fraction or _MULTIPLIED.search(self.working))

    @property
    def applies_as(self) -> As:
        if self.total < 0 and "heal" in self.working:
            return As.HEALING
        return _KINDS.get(self.name, As.DAMAGE)

    @property
    def parts(self) -> list[Part]:
        if self.applies_as is As.DAMAGE:
            return _by_type(self.working, self.total)
        return [(abs(self.total) if self.applies_as is As.HEALING else self.total, None)]


def read(message: Message) -> Roll | None:
    if _REPEATED.search(message.content):
        raise Refusal(SEVERAL_ROLLS)
    if found := _PLAIN.findall(message.content):
        return the_one_of([_plain(*each) for each in found])
    fields = [(name, value) for name, value in _whole_fields(message.embed) if _STEP.search(value)]
    title = _TITLE.match(message.embed.title)
    if fields and title and title["verb"] == "heals with":
        roll = _automation([(name, value.replace("**Damage**", "**Healing**")) for name, value in fields])
    elif fields:
        roll = _automation(fields)
    elif check := _CHECK.match(message.embed.description):
        roll = the_one_of([_plain(message.embed.title, check["working"], check["total"])])
    else:
        return None
    return replace(roll, roller=title["who"] if title else None)


def _plain(label: str, working: str, total: str) -> LabelledRoll:
    notes = _ANNOTATION.findall(working)
    parts = _by_type(working, int(total)) if notes and re.fullmatch(NUMBER, total) else None
    if re.match(r"[12]d20", working):  # a die that is added to it, as by Bless, is a modifier
        working = _DICE.sub(lambda dice: dice[0] if not dice.start() else str(_sum_of_kept(dice[1])), working)
    return LabelledRoll(_ANNOTATION.sub("", working), total, " ".join([label, *notes]), parts)


def _whole_fields(embed: Embed) -> list[tuple[str, str]]:
    """Join each field that was too long for Discord to its rest, and leave out the prose."""
    fields: list[tuple[str, str]] = []
    for name, value in embed.fields:
        if name == _CONTINUED and fields:
            name, start = fields.pop()
            value = f"{start}\n{value}"
        fields.append((name, value))
    return [(name, value) for name, value in fields if name not in _PROSE]


def _automation(fields: list[tuple[str, str]]) -> Roll:
    is_hidden = any(_HIDDEN.search(value) for _, value in fields)
    fields = _of_the_targets(fields)
    if any(re.fullmatch(r"(?:Attack|Iteration) [0-9]+", name) for name, _ in fields):
        raise Refusal("Those attacks have no target, so I cannot tell which of them hit.")
    lines: list[RolledAmount] = []
    dealt: list[_Dealt] = []
    for name, value in fields:
        attacks = [found for attack in _NEXT_ATTACK.split(value) if (found := _dealt_in(attack))]
        own = [each for attack in attacks for each in attack]
        if name == _NO_TARGET and len(own) > 1:
            raise Refusal("That has several amounts and no target, so I cannot tell which apply.")
        if (total := _TOTAL.search(value)) and abs(int(total[1])) != abs(sum(each.total for each in own)):
            raise Refusal("That roll's parts do not add up to its total.")
        for attack in attacks:
            parts = [part for each in attack for part in each.parts]
            critical = any("CRIT" in each.name for each in attack)
            target = None if name == _NO_TARGET else name
            exact = any(each.met_a_defense for each in attack if each.applies_as is As.DAMAGE)
            lines.append(
                RolledAmount(parts, target, critical, exact=exact, hidden=is_hidden and bool(target) and not exact)
            )
        dealt += own
    if not dealt:
        missed = any("**Miss!**" in value for _, value in fields)
        raise Refusal(A_MISS if missed else "That rolled no damage.")
    applies_as, *others = {each.applies_as for each in dealt}
    if others:
        raise Refusal(MIXED)
    return Roll.of(lines, applies_as)


def _of_the_targets(fields: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Beside targets, Meta has only the roll that their damage was worked out from, unless it is the attack itself."""
    targets = [(name, value) for name, value in fields if name != _NO_TARGET]
    if not targets:
        return fields
    meta = dict(fields).get(_NO_TARGET, "")
    harms = any(found[1].startswith("Damage") and int(found[3]) > 0 for found in _DEALT.finditer(meta))
    kinds = {each.applies_as for _, value in targets for each in _dealt_in(value)}
    if harms and ("**To Hit" in meta or kinds & {As.HEALING, As.TEMPORARY}):
        raise Refusal("That attack has no target, and also does something to its caster.")
    return targets


def _dealt_in(attack: str) -> list[_Dealt]:
    dealt, saved = [], False
    for line in attack.splitlines():
        if _SAVE.match(line):
            saved = "success" in line.lower()
        elif found := _DEALT.fullmatch(line.strip()):
            dealt.append(_Dealt(found[1], found[2], int(found[3]), saved))
        elif re.match(r"\*\*(?:Damage(?! Type| Change)|Healing|THP)", line):
            raise Refusal("Part of that roll has no total.")
    return dealt


def _by_type(working: str, total: int) -> list[Part]:
    """Split a total by the types in its working. Where that does not come out, it has no type."""
    types = [type_named_in(note) for note in _ANNOTATION.findall(working)]
    if _DICE.search(working.rpartition("]")[2]):  # a type is for what comes before it
        types.append(None)
    if len(set(types)) == 1:
        return [(total, types[0])]
    if None in types or len(working) > _LONGEST_WORKING:
        return [(total, None)]
    sums = _DICE.sub(lambda dice: str(_sum_of_kept(dice[1])), working)
    typed = _ANNOTATION.sub(lambda note: f"[{type_named_in(note[1])}]", sums)
    whole = _HALVED_AS_A_WHOLE.fullmatch(typed)
    # Avrae puts a defense outside the type, as in `(7 [fire]) / 2`.
    typed = re.sub(r" (\[[\w ]+\])(\) [/*] [02])", r"\2 \1", whole[1] if whole else typed)
    try:
        formula = parse_formula(typed)
        parts = [(bounds(part.expression)[0] // (2 if whole else 1), part.damage_type) for part in formula.parts]
    except Refusal:
        return [(total, None)]
    # Avrae rounds only the total, so two odd halves come to one more there.
    left_over = total - sum(points for points, _ in parts)
    if not 0 <= left_over <= (len(parts) // 2 if "/" in working else 0):
        return [(total, None)]
    return [*parts[:-1], (parts[-1][0] + left_over, parts[-1][1])]


def _sum_of_kept(faces: str) -> int:
    """Add the faces that are not struck out. One that was changed is written `1 -> 2`."""
    kept = [re.findall("[0-9]{1,6}", face) for face in faces.split(",") if "~~" not in face]
    return sum(int(numbers[-1]) for numbers in kept if numbers)
