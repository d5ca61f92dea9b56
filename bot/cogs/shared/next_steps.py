"""The natural next steps for a character, as buttons."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cogs.buttons.campaigns import KeepHPElsewhere
from bot.cogs.buttons.characters import LevelUp, LevelUpAs, NewCharacter
from bot.cogs.buttons.clock import PassAnHour
from bot.cogs.buttons.dying import CheckBody, RollSave
from bot.cogs.buttons.harm import Disable, Dropped, LoseConcentration, StartBleeding
from bot.cogs.buttons.healing import Bandage, CureWound, HealFully, WhichHaveHealed, WhoIsAtFullHP
from bot.cogs.buttons.injuries import NameTheFoe, RollInjury, RollScar
from bot.cogs.buttons.revival import ChoosePath, LastWords, Resurrect, Rise, RiseAgain
from bot.cogs.buttons.tables import ExplainRow, ItKills, MendRow, NeverKills, fingerprint
from bot.replies.reply import ButtonSpec
from bot.replies.words.characters import PATHS
from bot.replies.words.effects import loss_of_use, numbered, without_colons
from rules.core import limits
from rules.core.body import is_gone
from rules.core.campaign import Campaign
from rules.core.character import Character
from rules.core.effects import CONCENTRATING, Effect
from rules.core.text import capitalised, shortened
from rules.dying import awaits_a_roll, rule_of, why_hp_is_needed
from rules.harm.clock import is_groggy_for_a_while
from rules.harm.cures import cures_of
from rules.harm.hit_points import leaves_a_scar
from rules.harm.hits import can_be_disabled, passes_through
from rules.harm.levels import has_earned_a_level, level_reached, must_choose_a_class
from rules.tables.injuries import TableRoll

_MOST_TO_EXPLAIN = 3
_MOST_MENUS = 3
_LONGEST_WOUND = 50  # in a menu's option, which leaves room for its cure


def for_the_fallen(character: Character) -> list[ButtonSpec]:
    if character.state == "alive" or character.role == "foe":
        return []
    return _for_the_down(character) if character.state == "down" else _for_the_dead(character)


def _for_the_down(character: Character) -> list[ButtonSpec]:
    rule = rule_of(character)
    if not awaits_a_roll(character):
        return [Bandage().spec("Bandage", character, "main")] if rule.is_dying(character) else []
    button = RollSave() if rule.roll_kind == "save" else CheckBody()
    return [button.spec(rule.roll_label, character, "main")]


def _for_the_dead(character: Character) -> list[ButtonSpec]:
    resurrect = Resurrect("living").spec("Resurrect", character)
    last_words = LastWords().spec("Last words", character)
    if "rising" not in character.game.own_rules:
        return [resurrect, last_words, NewCharacter().spec("New character", character, "main")]
    tried = character.fallen.tried_rising
    words, kind = ("Try again", RiseAgain) if tried else ("Rise", Rise)
    buttons = [
        kind("ghost").spec(f"{words} as a ghost", character, "main"),
        kind("undead").spec(f"{words} as undead", character),
        *(ChoosePath(path).spec(said.capitalize(), character) for path, said in PATHS.items()),
        last_words,
    ]
    return [resurrect, *buttons] if tried else buttons


def after_a_hit(before: Character, after: Character, area: str | None, critical: bool) -> list[ButtonSpec]:
    # A check rolls its own injury. Saves roll none, so the GM is offered one.
    dropped = before.state == "alive" and after.state == "down" and rule_of(after).roll_kind == "save"
    is_only_told = after.state == "alive" and not after.counts_hp  # so only the table knows how bad it was
    may_be_injured = (dropped or critical or is_only_told) and after.state != "dead" and after.role != "foe"
    damage_type = after.last_blow.damage_type if after.last_blow else None
    injury = [RollInjury(damage_type or "").spec("Roll an injury (GM)", after)] if may_be_injured else []
    if after.state != "alive":
        return [*for_the_fallen(after), *injury]
    buttons = for_a_drop(after) + for_a_concentrator(after) + injury
    if after.last_blow and after.role != "foe" and leaves_a_scar(after):
        buttons.append(
            RollScar(f"{after.last_blow.damage} {damage_type or ''}".strip()).spec("Roll a scar", after, "main")
        )
    if area and can_be_disabled(area) and not is_gone(area, after.lost_parts):
        buttons.append(Disable(area).spec(f"{capitalised(loss_of_use(area))} (GM)", after))
    can_bleed = not passes_through(after) and not after.effect_with("bleeding")
    if can_bleed and (area or "bleeding" in after.game.own_rules):
        buttons.append(StartBleeding().spec("Start bleeding", after))
    return buttons


def for_full_hp(character: Character) -> list[ButtonSpec]:
    waits = character.state == "alive" and any(each.until == "healed" for each in character.effects)
    return [HealFully().spec("Full HP", character, "good")] if waits else []


def for_a_drop(character: Character) -> list[ButtonSpec]:
    is_ours_to_ask = character.state == "alive" and not character.counts_hp
    return [Dropped().spec("Dropped", character, "danger")] if is_ours_to_ask else []


def for_hp_elsewhere(campaign: Campaign) -> list[ButtonSpec]:
    may_be_kept_elsewhere = campaign.settings.track_hp and not why_hp_is_needed(campaign.settings)
    return [KeepHPElsewhere().spec("We keep HP elsewhere")] if may_be_kept_elsewhere else []


def for_the_rested(party: Iterable[Character]) -> list[ButtonSpec]:
    """Offer a menu of those with a wound that waits for full HP, where only the table knows who has reached it."""
    options = [(str(each.id), each.name) for each in party if not each.counts_hp and for_full_hp(each)]
    return [
        replace(WhoIsAtFullHP(menu).spec("Who is at full HP? (GM)"), options=part)
        for menu, part in _in_menus(options).items()
    ]


def for_unknown_foes(bearer: Character, effects: Iterable[Effect]) -> list[ButtonSpec]:
    """Offer to name the foe of a vow, or of a loss of confidence."""
    nameless = [each for each in effects if each.is_against_a_foe and not each.foe and bearer.state != "dead"]
    return [
        NameTheFoe(each.id).spec(
            f"Name the foe: {shortened(each.label, 30)}" if len(nameless) > 1 else "Name the foe", bearer
        )
        for each in nameless[:_MOST_TO_EXPLAIN]
    ]


def for_the_groggy(characters: Iterable[Character], now: int) -> list[ButtonSpec]:
    is_anyone = any(is_groggy_for_a_while(each, now) for each in characters)
    return [PassAnHour().spec("An hour passes (GM)")] if is_anyone else []


def for_a_concentrator(character: Character) -> list[ButtonSpec]:
    return [LoseConcentration().spec("Lost it", character, "danger")] if character.effect_with(CONCENTRATING) else []


def for_a_bandage(character: Character) -> list[ButtonSpec]:
    return [Bandage().spec("Bandage", character)] if character.needs_a_bandage else []


def after_an_injury(victim: Character, campaign: Campaign, name: str, rolled: TableRoll | None) -> list[ButtonSpec]:
    """Offer the GM whatever a house table's rows have left open."""
    table = campaign.tables.get(name)
    if table is None or rolled is None:
        return for_a_bandage(victim)
    buttons, mark = [], fingerprint(name, table)
    positions = {id(row): position for position, row in enumerate(table.every_row)}
    if rolled.undecided:
        where = mark, positions[id(rolled.undecided)]
        buttons += [] if victim.state == "dead" else [ItKills(*where).spec("It kills (GM)", victim, "danger")]
        buttons += [NeverKills(*where).spec("It never kills"), MendRow(*where).spec("Mend the row")]
    for injury in [each for each in rolled.injuries if each.row.is_unexplained and each.effects][:_MOST_TO_EXPLAIN]:
        wound = injury.effects[0].id
        which = f"{shortened(injury.label, 30)}: " if len(rolled.injuries) > 1 else ""
        buttons.append(ExplainRow(mark, positions[id(injury.row)], wound).spec(f"{which}What does it do? (GM)", victim))
    return buttons + for_a_bandage(victim)


def for_the_healed(patients: Iterable[Character]) -> list[ButtonSpec]:
    """Offer a menu of the effects that last until cured, since only the GM knows which of them time would mend."""
    options = [
        (value, f"{patient.name}: {without_colons(effect.label)}")
        for patient in patients
        for value, effect in awaiting_a_cure(patient).items()
    ]
    return [
        replace(WhichHaveHealed(menu).spec("Which have healed? (GM)"), options=part)
        for menu, part in _in_menus(options).items()
    ]


def awaiting_a_cure(patient: Character) -> dict[str, Effect]:
    """Give each effect that lasts until cured, by its value in that menu."""
    if patient.state == "dead":
        return {}
    return {f"{patient.id}-{effect.id}": effect for effect in patient.effects if effect.until == "cured"}


def for_a_cure(patient: Character, *, is_gm: bool) -> list[ButtonSpec]:
    """Offer each wound with each cure that ends it. One that names none of its own may be cured by anything."""
    options = []
    for number, effect in enumerate(numbered(patient), 1):
        if patient.state == "dead" or effect.is_only_concentration or (effect.until == "never" and not is_gm):
            continue
        wound = f"{number} · {shortened(without_colons(effect.label), _LONGEST_WOUND)}"
        for name, only in cures_of(effect, patient.game).items():
            if not only:
                options.append((f"{effect.id} {name}", f"{wound}: {name}"))
        if not (effect.cures or effect.permanent):
            options.append((str(effect.id), wound))
    return [
        replace(CureWound(menu).spec("Cure", patient), options=part, picks_one=True)
        for menu, part in _in_menus(options).items()
    ]


def _in_menus(options: list[tuple[str, str]]) -> dict[int, dict[str, str]]:
    """Share values and labels among as many menus as a reply has room for."""
    starts = range(0, min(len(options), _MOST_MENUS * limits.CHOICES), limits.CHOICES)
    return {start: dict(options[start : start + limits.CHOICES]) for start in starts}


def for_new_xp(before: Character, after: Character) -> list[ButtonSpec]:
    return for_a_level(after) if after.base is not before.base and level_reached(before, after) else []


def for_a_level(character: Character) -> list[ButtonSpec]:
    if character.state == "dead" or not has_earned_a_level(character):
        return []
    kind = LevelUpAs if must_choose_a_class(character) else LevelUp
    return [kind(character.level + 1).spec("Level up", character, "good")]
