"""How a character is, and how they have just changed."""

from collections import Counter
from dataclasses import replace

from bot.replies import markup
from bot.replies.words import effects
from bot.replies.words.to_rolls import shifted
from rules.core.character import Character, Path, Shift
from rules.core.effect_diff import effects_between
from rules.core.effects import CONCENTRATING, LOST, MAX_HP
from rules.core.game import Score
from rules.core.health import ALL_HP
from rules.core.text import capitalised, listed
from rules.core.time import spoken_deadline
from rules.dying import rule_of
from rules.games import title
from rules.harm.hit_dice import hit_dice_left, hit_dice_of
from rules.harm.levels import level_reached
from rules.harm.settling import Settled

PATHS: dict[Path, str] = {"stay": "stay and watch", "wander": "wander the astral plane", "move_on": "move on"}
MOST_NAMED = 3  # in a title
_BAR_CELLS = 5


def bar(hp: int, most: int) -> str:
    """Draw an HP bar, which is empty only at 0 and full only at full."""
    filled = round(_BAR_CELLS * min(hp, most) / most)
    if 0 < hp < most:
        filled = min(_BAR_CELLS - 1, max(1, filled))
    return f"{'▰' * filled}{'▱' * (_BAR_CELLS - filled)} {hp}/{most}"


class Status(str):
    """A line that says how a character is. It is written again if settling then changes the character."""


def status(character: Character) -> str:
    """Say how a character is: `HP ▰▱▱▱▱ 1/4 · groggy`."""
    pieces = [*(f"HP {each}" for each in hp(character)), *tags(character)]
    return Status(capitalised(" · ".join(pieces)))


def hp(character: Character, *, with_a_bar: bool = True) -> list[str]:
    """Write HP as `▰▱▱▱▱ 1/4`, or as `1/4 HP`. Where it is kept elsewhere there is nothing to write."""
    if not character.counts_hp:
        return []
    return [bar(character.hp, character.full_hp) if with_a_bar else f"{character.hp}/{character.full_hp} HP"]


def with_status(opening: str, character: Character, joiner: str = " · ") -> str:
    return joiner.join(filter(None, [opening, status(character)]))


def left_to_the_table(before: Character, after: Character) -> list[str]:
    """Say what a blow may have done that only their own HP can tell."""
    if after.counts_hp or after.state == "dead":
        return []
    if after.state == "down":
        return [markup.small(rule)] if (rule := rule_of(after).left_to_the_table) else []
    percent = before.game.faints_at_percent
    return [markup.small(f"They are unconscious while at or under {percent}% of max HP.")] if percent else []


def hp_after_shock(character: Character) -> list[str]:
    return [] if character.counts_hp else ["On their sheet, HP falls to a tenth of its maximum, if it is above that."]


def settling(settled: Settled) -> list[str]:
    """Say what settling did to a character, apart from capping HP."""
    name = settled.character.name
    lines = [f"{name} is no longer {effects.condition(each)}." for each in settled.ended]
    if settled.got_up:
        lines.append(f"{name}'s HP rises with their maximum, so they are back up.")
    if settled.stood_at_zero:
        lines.append(f"Nobody stands at 0 HP under this campaign's rule, so {name} has 1.")
    return [*lines, f"{name} is dead, of {settled.died_of}."] if settled.died_of else lines


def tags(character: Character, now: int | None = None) -> list[str]:
    if character.state == "dead":
        return ["dead"]
    temporary = [f"+{character.temp_hp} temporary"] if character.temp_hp and character.counts_hp else []
    standing: list[str] = [word for word in (character.state, character.form) if word not in ("alive", "living")]
    standing += ["bloodied"] * character.is_bloodied
    tracks = [name for name, each in character.game.scores.items() if each.rest_lowers and character.score(name)]
    steps = [f"{name} {character.score(name)}" for name in tracks]
    conditions = [effects.condition(held) for held in character.conditions if held not in ("disabled", LOST)]
    conditions += [effects.loss_of_use(effect.part) for effect in character.effects if effect.gives("disabled")]
    return [*temporary, *standing, *_countdown(character, now), *dict.fromkeys(conditions), *steps]


def _countdown(character: Character, now: int | None) -> list[str]:
    dies_at = character.dies_at
    if dies_at is None:
        return []
    return [
        "dying"
        if now is None or character.role == "away"
        else f"dies in {spoken_deadline(dies_at - now, character.game.round)}"
    ]


def class_and_role(character: Character) -> list[str]:
    """List a character's level and class, occupation and role, whichever they have."""
    pieces = []
    is_a_peasant = character.game.peasant and character.role != "foe"
    if character.has_a_level and (character.class_name or character.level or is_a_peasant):
        pieces.append(f"Level {character.level} {character.class_name or ''}".strip())
    if character.occupation and character.occupation != character.name:
        pieces.append(character.occupation)
    if character.role != "hero":
        pieces.append(character.role)
    return pieces


def score(character: Character, shown: Score, *, short: bool = False) -> str:
    """Write a score with its modifier: `Strength 13 (+1)`."""
    value = character.score(shown.name)
    name = shown.short_title if short else shown.title
    if not (character.is_given(shown.name) or character.is_held_at_zero(shown.name)):
        return f"{name} {shifted(_from_the_sheet(character, shown.name))}"
    if shown.signed and value:
        return f"{name} {value:+}"
    modifier = character.game.modifier(value) if shown in character.game.abilities else 0
    return f"{name} {value} ({modifier:+})" if modifier else f"{name} {value}"


def worth_showing(character: Character) -> list[Score]:
    """List their abilities, and any other score that is unusual. Initiative is left to the line of rolls."""
    game = character.game

    def is_shown(score: Score) -> bool:
        if not character.is_given(score.name):
            return character.is_held_at_zero(score.name) or _from_the_sheet(character, score.name) != Shift()
        is_unusual = character.score(score.name) != score.default or score.name in character.changes
        return is_unusual or (score in game.abilities and character.role != "foe")

    return [each for each in game.scores.values() if each.name not in game.rolls and is_shown(each)]


def _from_the_sheet(character: Character, name: str) -> Shift:
    """Say how far a score that was never given has moved, by effects or for good."""
    shift = character.shift(name)
    return replace(shift, amount=shift.amount + character.base[name] - character.game.scores[name].default)


def _moved_by(title: str, was: Shift, now: Shift) -> list[str]:
    moved = Shift(now.amount - was.amount, now.halvings - was.halvings)
    return [f"{title} {shifted(moved)}"] if moved != Shift() else []


def is_spent(character: Character, shown: Score) -> bool:
    return shown.vital and character.is_given(shown.name) and not character.score(shown.name)


def score_changes(before: Character, after: Character) -> list[str]:
    """List the scores that moved, like `Strength 13 → 9`, flagging any at 0. Of one never given, only by how much."""
    if before.effects is after.effects and before.base is after.base:
        return []
    moved, on_their_sheet = [], []
    if not (before.counts_hp and after.counts_hp):
        on_their_sheet += _moved_by("Max HP", before.shift(MAX_HP), after.shift(MAX_HP))
    elif before.full_hp != after.full_hp:
        moved.append(f"Max HP {before.full_hp} → {after.full_hp}")
    for name, shown in after.game.scores.items():
        was, now = before.score(name), after.score(name)
        if before.is_given(name) != after.is_given(name) or name in after.game.rolls:
            continue
        if not after.is_given(name):
            on_their_sheet += _moved_by(shown.title, _from_the_sheet(before, name), _from_the_sheet(after, name))
        elif was != now:
            flag = " ⚠" if is_spent(after, shown) else ""
            moved.append(f"{shown.title} {was} → {now}{flag}")
    if on_their_sheet:
        moved.append(f"{listed(on_their_sheet)} on their sheet")
    return [" · ".join(moved), *level_up(before, after)] if moved else []


def level_up(before: Character, after: Character) -> list[str]:
    level = level_reached(before, after)
    return [f"That is enough XP for level {level}."] if level else []


def changes(before: Character, after: Character, now: int) -> list[str]:
    """Describe the effects gained and ended, and the scores that moved."""
    diff = effects_between(before, after)
    lines = [effects.headed(effect, now, after) for effect in diff.gained]
    if diff.ended:
        lines.append(f"Ended: {'; '.join(effects.without_colons(effect.label) for effect in diff.ended)}")
    if stopped := effects.stopped(diff):
        lines.append(f"No longer {listed(stopped)}.")
    return lines + score_changes(before, after)


def aftermath(before: Character, after: Character, now: int) -> list[str]:
    """Describe the changes, then how the character is, then what can be done if they have dropped."""
    lines = changes(before, after, now)
    if after.state != "dead":
        lines.append(status(after))
    if after.state == "alive" and before.state == "down":
        lines += prone_reminder(after)
    if after.state == "down" and after.downfall != before.downfall:
        lines.append(prospects(after, now))
    elif after.fainted and not before.fainted:
        lines.append(f"Unconscious while at or under {after.game.faints_at_percent}% of max HP.")
    return lines


def prone_reminder(character: Character) -> list[str]:
    return ["They are prone."] if character.game.reminds_of_prone else []


def concentration_save(character: Character, damage: int) -> list[str]:
    rule = character.game.concentration
    return (
        [f"save to keep concentrating, DC {rule.dc(damage)}"]
        if rule and damage and character.effect_with(CONCENTRATING)
        else []
    )


def hit_dice(character: Character) -> list[str]:
    """Say which hit dice are left, in a game that counts them: `Hit dice 3/5 (1d10, 2d6)`."""
    every, left = hit_dice_of(character), Counter(hit_dice_left(character))
    if not character.game.hit_dice or not every:
        return []
    dice = ", ".join(f"{count}d{sides}" for sides, count in left.items())
    of = "/" if character.counts_hp else " of "  # so that it is not taken for HP
    return [f"Hit dice {left.total()}{of}{len(every)}" + (f" ({dice})" if dice else "")]


def track_levels(character: Character) -> list[str]:
    """Say what the levels of each track do: `Exhaustion 2: Speed halved; disadvantage on checks`."""
    lines, game = [], character.game
    for track in game.tracks:
        levels = track.levels[: character.score(track.name)]
        added: Counter[str] = Counter()
        for level in levels:
            added.update(level.adds)
        zeroed = [name for level in levels for name in level.zeroes]
        said = [f"{title(name, game)} {amount:+}" for name, amount in added.items()]
        said += [f"{title(name, game)} halved" for level in levels for name in level.halves if name not in zeroed]
        said += [f"{title(name, game)} 0" for name in zeroed]
        if hindered := [roll for level in levels for roll in level.disadvantage_on]:
            said.append(f"disadvantage on {listed(hindered)}")
        said += [level.says for level in levels if level.says]
        lines += [f"{track.title} {len(levels)}: {'; '.join(said)}"] if said else []
    return lines


def in_brief(before: Character, after: Character, points: int, *notes: str) -> str:
    """Put a hit or a heal on one line: `takes 7 · 3/10 HP · halved · poisoned`."""
    ended = effects_between(before, after).ended
    moved = f"{'regains' if points > 0 else 'takes'} {abs(points):,}" if points else "is unchanged"
    pieces = [
        "is at full HP" if points >= ALL_HP else moved,
        *hp(after, with_a_bar=False),
        *notes,
        *tags(after),
        *score_changes(before, after),
    ]
    if ended and after.state == "alive":
        pieces.append(f"rid of {listed(effect.label for effect in ended)}")
    return " · ".join(pieces)


def prospects(character: Character, now: int, *, secrets: bool = False) -> str:
    """Say what can still be done for someone who is down."""
    rule = rule_of(character)
    known = character if secrets else rule.as_players_know(character)
    return rule.prospects(known, character.own_time(now, character.fallen.at))


def describe_fates(characters: list[Character]) -> str:
    """Say who has fallen: `Ada is dead; Bob and Cat are down`."""
    said = []
    for state in ("dead", "down"):
        names = [each.name for each in characters if each.state == state]
        if names:
            who = listed(names, most=MOST_NAMED if len(names) <= MOST_NAMED else MOST_NAMED - 1)
            said.append(f"{who} {'is' if len(names) == 1 else 'are'} {state}")
    return "; ".join(said)


def stayed(character: Character) -> list[str]:
    """List the wounds that full HP did not end."""
    labels = [
        effects.without_colons(effect.label)
        for effect in character.effects
        if not effect.permanent and not effect.is_only_concentration
    ]
    return [f"Still there: {'; '.join(labels)}"] if labels else []
