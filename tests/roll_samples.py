"""Invented messages in each dice bot's format, with what Apply roll should fill in."""

from bot.rolls.message import Embed, Message


def text(content):
    return Message(content)


def embed(title, *fields, description="", footer=""):
    return Message(embeds=(Embed(title, description, fields, footer),))


def avrae_roll(label, working, total):
    return text(f"<@12>  :game_die:\n**{label}**: {working}\n**Total**: {total}")


def beyond20(*names, title="Flail", dice="1d8 + 2"):
    fields = [
        (name, f"||:game_die: {dice if '**' in name or len(names) == 1 else '1d20'} :arrow_right: (4)||")
        for name in names
    ]
    return embed(title, *fields, footer="Rolled using Beyond 20")


def witch(*lines):
    return Message(text_displays="\n".join(["_...they tumble..._", *lines, "-# sent to pim via discord"]))


HIT = "**To Hit**: 1d20 (16) + 3 = `19`\n"
MISS = "**To Hit**: 1d20 (2) + 3 = `5`\n**Miss!**"
BITE = f"{HIT}**Damage**: 2d6 (5, 3) + 1 [piercing] = `9`"
CLAW = f"{HIT}**Damage**: 1d4 (3) + 1 [slashing] = `4`"
TWICE = f"**__Attack 1__**\n{CLAW}\n\n**__Attack 2__**\n{BITE}\n\n**__Total Damage__**: "
BLAST = embed(
    "Pim casts Frost Fan!",
    ("Meta", "**Damage**: 3d8 (5, **8**, 4) [cold] = `17`\n**DC**: 13"),
    ("Troll", "**CON Save**: 1d20 (4) + 4 = `8`; Failure!\n**Damage**: 17 [magical cold] = `17`"),
    ("Vex", "**CON Save**: 1d20 (15) = `15`; Success!\n**Damage**: (17) / 2 [magical cold] = `8`"),
    ("Wight", "**CON Save**: 1d20 (3) = `3`; Failure!\n**Damage**: (17 [magical cold]) * 0 = `0`"),
    ("Effect", "**Damage**: 3d8 = `99`"),
)
MAIDEN = "🎲 **Pim** Request: `{}` Roll: `[3, 4]` = **{}**"
DCC_HIT = ("Attack", "Roll 17 on 1d20; Total 18 vs AC 11 → HIT")

# A message, its As, and each line's target and amount.
CERTAIN = [
    (text("'hit die', ` 7 ` ⟵ [5] 1d8 + 2"), "Healing", [(None, "7")]),
    (text("'chill touch, no healing', ` 5 ` ⟵ [5] 1d8"), "Damage", [(None, "5")]),
    (text("'axe + 1d6 fire damage', ` 9 ` ⟵ [5] 1d8 + [4] 1d6"), "Damage", [(None, "9")]),
    (avrae_roll("Result", "(2d6 (6, 2) [fire]) / 2", 4), "Exact", [(None, "4 fire")]),
    (avrae_roll("Result", "1d8 (4) [fire] + 1d6 (3)", 7), "Damage", [(None, "7")]),
    (embed("Hit!", ("Vex", "**Damage**: 1d8 (5) * 2 + 3 [cold] = `13`")), "Damage", [("Vex", "13 cold")]),
    (avrae_roll("Result", "3d4 (2, **4**, 3) + 1", 10), "Damage", [(None, "10")]),
    (
        avrae_roll("Result", "2d6ro<3 (~~**1**~~, 5, 4) + 2 [cold] + 1d4 (2) [acid]", 13),
        "Damage",
        [(None, "11 cold + 2 acid")],
    ),
    (avrae_roll("Result", "1d6 (3) [cold] + 1d4 (2) [holy]", 5), "Damage", [(None, "5")]),
    (avrae_roll("temp hp", "1d4 (2) + 4", 6), "Temporary HP", [(None, "6")]),
    (avrae_roll("Fire damage", "2d6 (2, 2)", 4), "Damage", [(None, "4 fire")]),
    (avrae_roll("Cold iron sword", "2d6 (2, 2)", 4), "Damage", [(None, "4")]),
    (embed("Troll attacks!", ("Vex", BITE), ("Pim", MISS)), "Damage", [("Vex", "9 piercing")]),
    (embed("Troll attacks!", ("Meta", BITE)), "Damage", [(None, "9 piercing")]),
    (embed("Troll attacks!", ("Vex", f"{TWICE}13")), "Damage", [("Vex", "4 slashing"), ("Vex", "9 piercing")]),
    (
        embed(
            "Asp bites!", ("Vex", BITE), ("** **", "**CON Save**: 1d20 (2) = `2`\n**Damage**: 1d6 (5) [poison] = `5`")
        ),
        "Damage",
        [("Vex", "9 piercing + 5 poison")],
    ),
    (
        embed("Imp stings!", ("Vex", f"{HIT}**Damage**: (1d6 (5) + 2 [piercing]) / 2 + 1d4 (4) [fire] = `7`")),
        "Exact",
        [("Vex", "3 piercing + 4 fire")],
    ),
    (BLAST, "Damage", [("Troll", "17 cold"), ("Vex", "8 cold")]),
    (embed("Pim casts Mend!", ("Vex", "**Healing**: -(1d4 (2) + 3) [heal] = `-5`")), "Healing", [("Vex", "5")]),
    (embed("Pim casts Ward!", ("Vex", "**THP**: 5 = `5`")), "Temporary HP", [("Vex", "5")]),
    (text(MAIDEN.format("2d4+1", 8) + " Reason: `healing, 2 of 5`"), "Healing", [(None, "8")]),
    (text(f"{MAIDEN.format('d20', 3)}\n{MAIDEN.format('2d4', 7)}"), "Damage", [(None, "7")]),
    (text("'fire', ` 9 ` ⟵ [**6**, 3] 2d6"), "Damage", [(None, "9 fire")]),
    (beyond20(":one::six:", "**Cold Damage :** :keycap_ten: :green_circle:"), "Damage", [(None, "10 cold")]),
    (beyond20("~~4~~", "16", "**Cold Damage :** 3", "**Cold Critical Damage :** 8"), "Damage", [(None, "11 cold")]),
    (
        beyond20("**Piercing Damage :** :five:", "**Sneak Attack Damage :** :seven:", "**Total Damage :** :one::two:"),
        "Damage",
        [(None, "12 piercing")],
    ),
    (beyond20("**Healing :** 6", "**Disciple of Life :** 3", "**Total Healing :** 9"), "Healing", [(None, "9")]),
    (beyond20(":six:"), "Damage", [(None, "6")]),
    (embed("3d6+1 ⇒ 12"), "Damage", [(None, "12")]),
    (text("<@12>: __**Mace ⇒ 5**__  1d6+1: [4]"), "Damage", [(None, "5")]),
    (text("Healing ⇒ 5"), "Healing", [(None, "5")]),
    (embed("Pim attacks → Troll", DCC_HIT, ("Damage", "1d6 (4) +1 → 5 damage")), "Damage", [("Troll", "5")]),
    (text("Pim (Cleric) lays on hands on Vex\nRoll: d20 15 = 15\n✨ Healed 6 HP."), "Healing", [("Vex", "6")]),
    (
        embed("Rat attacks", DCC_HIT, ("Damage", "1d4+1 → 3"), ("Applied", "\n• Pim HP: 9 → 6")),
        "Damage",
        [("Pim", "3")],
    ),
    (avrae_roll("short rest", "1d8 (4) + 2", 6), "Healing", [(None, "6")]),
    (witch("3d4: [1, 2, 4] = 7"), "Damage", [(None, "7")]),
    (Message("12 Fire", from_a_bot=False), "Damage", [(None, "12 fire")]),
]

# A message, and some of the reason why its box is blank.
DOUBTFUL = [
    (text("'to deal damage', ` 14 ` ⟵ [12] 1d20 + 2"), "attack roll"),
    (text(MAIDEN.format("attack +5", 17)), "hides its dice"),
    (text("'to hit, miss', ` 4 ` ⟵ [2] 1d20 + 2\n'damage', ` 9 ` ⟵ [6, 3] 2d6"), "missed"),
    (text("'healing mishap table', ` 73 ` ⟵ [73] 1d100"), "something else"),
    (text("'recharge', ` 5 ` ⟵ [5] 1d6"), "something else"),
    (avrae_roll("Result", "1d24 (11)", 11), "attack roll"),
    (avrae_roll("Morale check", "2d6 (3, 3)", 6), "attack roll"),
    (avrae_roll("Result", "1d4 (1) - 3", -2), "nothing"),
    (text("<@12>\nRolling 2 iterations...\n1d6 (3) = `3`\n1d6 (2) = `2`\n5 total."), "several"),
    (embed("Troll attacks!", ("Vex", MISS)), "missed"),
    (embed("Troll attacks!", ("Vex", f"{TWICE}14")), "add up"),
    (embed("Troll attacks!", ("Attack 1", BITE), ("Attack 2", CLAW)), "no target"),
    (embed("Asp bites!", ("Meta", f"{BITE}\n**DC**: 11\n**Damage**: 1d6 (5) [poison] = `5`")), "no target"),
    (embed("Pim drains!", ("Vex", BITE), ("Pim", "**Healing**: -4 [heal] = `-4`")), "more than one"),
    (embed("Pim attacks!", ("Meta", f"{HIT}**Damage**: Waiting for roll...")), "no total"),
    (text(MAIDEN.format("2d6 t4", 1) + " successes"), "successes"),
    (text(f"{MAIDEN.format('2d4', 7)}\n**Set 2**: Roll: `[1, 1]` = **2**"), "several"),
    (text("` 2 ` ⟵ [6, 5, 1] 3d6 >> 5"), "successes"),
    (text("` 3.5 ` ⟵ [4, 3] 2d6 / 2"), "whole number"),
    (text("` 4 ` ⟵ [4] 1d6\n` 2 ` ⟵ [2] 1d6"), "several"),
    (beyond20("9", "**Slashing (1-Hand) Damage :** 4", "**Slashing (2-Hand) Damage :** 6"), "choice"),
    (beyond20(":four: :red_circle:", "**Cold Damage :** 3"), "missed"),
    (beyond20("**Cold Damage :** 3", "**Fire Damage :** 4"), "which"),
    (text("Mace ⇒ 15"), "hides its dice"),
    (embed("3d6 ⇒ 4, 2, 5"), "whole number"),
    (embed("Pim attacks → Troll", ("Attack", "Total 4 vs AC 11 → MISS"), ("Damage", "Total 6")), "missed"),
    (witch("1d6: [1] = 1", "1d6: [4] = 4", "grand total = 5"), "several"),
    (text("12"), "no roll"),
    (Message("back in 10", from_a_bot=False), "no roll"),
]


LONE_D20S = [
    (beyond20(":one::two:", dice="1d20 + 1"), "11+1"),
    (embed("Mace ⇒ 15", description="1d20+2"), "13+2"),
    (avrae_roll("Result", "2d20kh1 (~~3~~, **20**) - 2", 18), "20-2"),
]
