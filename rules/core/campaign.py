"""A campaign: its game, characters, clock, settings and people."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.core import limits
from rules.core.character import Character
from rules.core.game import Game, tracking_hp
from rules.core.names import Names, as_name
from rules.core.objects import Breakable
from rules.core.refusal import Refusal, Remedy
from rules.core.tables import Table
from rules.core.text import key, listed

PARTY, FOES = "party", "foes"
DEFAULT_DC = 10
_MOST_NAMES_LISTED = 8  # names enough to list in a refusal
_NONCES = 65_521  # a prime, so that every bit of an id counts, and four hex digits in a button


@dataclass(frozen=True, kw_only=True, slots=True)
class Settings:
    at_zero: str
    fall_feet: int
    dc: int = DEFAULT_DC
    injury_table: str = "survival"
    funnel: bool = False
    broken_bones: bool = False
    falls_chosen: bool = False  # the GM has set how falls work, and is not asked again
    rest_hp: str | None = None  # an amount or `full`, in place of the game's own
    physical_dice: bool = False
    strict: bool = False
    gm_role: str | None = None
    open_foes: bool = False
    track_hp: bool = True

    @classmethod
    def of(cls, game: Game) -> "Settings":
        return cls(
            at_zero=game.at_zero,
            fall_feet=game.falls.feet_per_die,
            injury_table=game.injury_table,
            track_hp=game.tracks_hp,
        )


@dataclass(frozen=True, slots=True)
class Member:
    """Someone that a campaign has a record of."""

    name: str | None = None  # as last seen
    took_part: bool = False  # has given a command here, and was not only named by someone else


@dataclass(frozen=True, kw_only=True, slots=True)
class Campaign:
    """A group's game. One with no id stands for a place that has no campaign, where the defaults apply."""

    game: Game
    settings: Settings
    id: int = 0
    server: str = ""
    name: str = "Campaign"
    clock: int = 0
    fight_began: int | None = None  # from when the clock has moved only in rounds
    characters: Mapping[int, Character] = field(default_factory=dict)
    hidden: Mapping[int, Character] = field(default_factory=dict)  # the foes, in a player's view
    last_character_id: int = 0  # ids are never reused, so an old button cannot reach a new character
    objects: Mapping[str, Breakable] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    places: frozenset[str] = frozenset()
    founder: str | None = None
    gms: frozenset[str] = frozenset()
    people: Mapping[str, Member] = field(default_factory=dict)
    revision: int = 0  # the number of entries in its history
    nonce: int = 0  # of the newest entry. With a backup put back, a revision comes round again and its nonce does not

    @classmethod
    def of(cls, game: Game) -> "Campaign":
        return cls(game=game, settings=Settings.of(game))

    @property
    def round(self) -> int:
        """Which round of a fight it is, or would be if one began now."""
        return 1 if self.fight_began is None else 1 + (self.clock - self.fight_began) // self.game.round

    @property
    def has_gm(self) -> bool:
        return bool(self.gms or self.settings.gm_role)

    @property
    def is_empty(self) -> bool:
        return not self.characters and not self.hidden

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters.values() if character.in_party]

    @property
    def effect_count(self) -> int:
        return sum(len(character.effects) for character in (*self.characters.values(), *self.hidden.values()))

    @property
    def named_people(self) -> Mapping[str, Member]:
        """Its people, with the names that an import gave for those who have not been seen."""
        imported = {
            each.player: each.player_name for each in self.characters.values() if each.player and each.player_name
        }
        unseen = {id: Member(name) for id, name in imported.items() if not self.people.get(id, Member()).name}
        return {**self.people, **unseen} if unseen else self.people

    def keeps_secret(self, character: Character) -> bool:
        return character.role == "foe" and not self.settings.open_foes

    def after_entry(self, id: int) -> "Campaign":
        """Count one more entry in its history."""
        return replace(self, revision=self.revision + 1, nonce=1 + id % _NONCES)

    def names(self) -> Names[Character]:
        by_name = {character.name: character for character in self.characters.values()}
        if not by_name:
            return Names(by_name, "character", remedy=Remedy.ADD_A_CHARACTER)
        if len(by_name) > _MOST_NAMES_LISTED:
            return Names(by_name, "character", remedy=Remedy.SEE_THE_PARTY)
        return Names(by_name, "character", f"Choose {listed(by_name, 'or')}.")

    def taken_names(self) -> dict[str, int]:
        """Map each name's key to its id. That a name is taken is all that a player can learn of a foe."""
        return {key(character.name): id for id, character in {**self.characters, **self.hidden}.items()}

    @staticmethod
    def allowed_name(typed: str) -> str:
        name = as_name(typed)
        if key(name) == PARTY:
            raise Refusal("The name “party” means everyone at once. Choose another.")
        return name

    def free_name(self, typed: str, for_id: int = 0) -> str:
        """Return a name if nobody else has it, or refuse it."""
        name = self.allowed_name(typed)
        if self.taken_names().get(key(name), for_id) != for_id:
            raise Refusal(f"The name {name} is already taken here. Choose another.")
        return name

    def with_characters(self, *changed: Character) -> "Campaign":
        return replace(self, characters={**self.characters, **{character.id: character for character in changed}})

    def with_newcomers(self, *newcomers: Character) -> "Campaign":
        numbered = [replace(new, id=id) for id, new in enumerate(newcomers, self.last_character_id + 1)]
        return replace(self.with_characters(*numbered), last_character_id=self.last_character_id + len(numbered))

    def without_characters(self, *ids: int) -> "Campaign":
        gone = set(ids)
        return replace(self, characters={id: kept for id, kept in self.characters.items() if id not in gone})

    def with_game(self, game: Game) -> "Campaign":
        """Change the game, with its rule at 0 HP, and its falls and injury table unless the GM has set those."""
        settings = replace(self.settings, at_zero=game.at_zero)
        if settings.injury_table == self.game.injury_table and settings.injury_table not in self.tables:
            settings = replace(settings, injury_table=game.injury_table)
        if settings.fall_feet == self.game.falls.feet_per_die:
            settings = replace(settings, fall_feet=game.falls.feet_per_die)
        return replace(self, game=game).with_settings(settings)

    def with_settings(self, settings: Settings) -> "Campaign":
        """Change the settings. Whether HP is tracked reaches each character through their game."""
        game = tracking_hp(self.game, settings.track_hp)
        characters = {id: replace(each, game=game) for id, each in self.characters.items()}
        hidden = {id: replace(each, game=game) for id, each in self.hidden.items()}
        return replace(self, settings=settings, game=game, characters=characters, hidden=hidden)

    def require_within_limits(self) -> None:
        for what, count, most, remedy in (
            ("characters", len(self.characters) + len(self.hidden), limits.CHARACTERS, Remedy.DELETE_A_CHARACTER),
            ("house tables", len(self.tables), limits.TABLES, Remedy.REMOVE_A_TABLE),
            ("objects", len(self.objects), limits.OBJECTS, Remedy.REMOVE_AN_OBJECT),
        ):
            if count > most:
                raise Refusal(f"A campaign holds at most {most:,} {what}.", remedy)

    def require_room_for_more_effects(self, more: int) -> None:
        if more and self.effect_count + more > limits.EFFECTS:
            raise Refusal(f"A campaign holds at most {limits.EFFECTS:,} effects.", Remedy.REMOVE_AN_EFFECT)

    def require_room_for_effects(self, *bearers: Character) -> None:
        """Refuse an effect past the limits.

        Call it before rolling, and only for effects that someone chooses to add.
        """
        self.require_room_for_more_effects(len(bearers))
        for bearer in bearers:
            if len(bearer.effects) >= limits.EFFECTS_EACH:
                raise Refusal(
                    f"A character holds at most {limits.EFFECTS_EACH} effects, and {bearer.name} would have more.",
                    Remedy.REMOVE_AN_EFFECT,
                )
