"""DCC-bot: an attack's embed, laying on hands, and its plain roll."""

import re
from dataclasses import replace

from bot.rolls.labelled import LabelledRoll, the_one_of
from bot.rolls.message import Message
from bot.rolls.roll import A_MISS, NUMBER, SEVERAL_ROLLS, As, Roll, RolledAmount
from rules.core.refusal import Refusal

_DAMAGE = re.compile(rf"Total ({NUMBER})\b|→ ({NUMBER})(?: damage|$)")
_APPLIED = re.compile(r"• (.+) HP: ")
_HEALED = re.compile(rf"\bHealed ({NUMBER}) HP")
_PATIENT = re.compile(r" lays on hands on (.+)")
_ROLL = re.compile(r"^`([^`\n]+)` -> .* = (\S+)$", re.MULTILINE)


def read(message: Message) -> Roll | None:
    embed = message.embed
    if patient := _PATIENT.search(message.content):
        healed = _HEALED.findall(message.content)
        if len(healed) != 1:
            raise Refusal("That laying on of hands restored no HP.")
        return Roll.of([RolledAmount([(int(healed[0]), None)], patient[1])], As.HEALING)
    if "Roll Results" in embed.title and (rolls := _ROLL.findall(message.text)):
        return the_one_of([LabelledRoll(dice, total.strip("*")) for dice, total in rolls])
    fields = dict(embed.fields)
    if " attacks" not in embed.title or not {"Attack", "Damage"} <= fields.keys():
        return None
    if re.search("MISS|FUMBLE", fields["Attack"].upper()) or any("Fumble" in name for name in fields):
        raise Refusal(A_MISS)
    totals = {int(total or dealt) for total, dealt in _DAMAGE.findall(fields["Damage"])}
    if len(totals) > 1 or len(fields) < len(embed.fields):
        raise Refusal(SEVERAL_ROLLS)
    applied = _APPLIED.search(fields.get("Applied", ""))
    target = embed.title.partition(" → ")[2] or (applied[1] if applied else None)
    roll = Roll.of(RolledAmount([(total, None)], target, "CRIT" in fields["Attack"].upper()) for total in totals)
    return replace(roll, roller=embed.title.partition(" attacks")[0])
