"""Types of damage, and the defenses against them, like `resist fire` or `immune nonmagical slashing`."""

from collections.abc import Iterable

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
PHYSICAL = ("bludgeoning", "piercing", "slashing")
ALL = "all"  # every type, and damage with none
UNTYPED = "untyped"  # written after a part of a blow that has no type, beside parts that have one
KINDS = RESIST, IMMUNE, VULNERABLE = "resist", "immune", "vulnerable"

# A blow's type may come after what the weapon is: `magical slashing`.
MAGICAL = "magical"
PROPERTIES = (MAGICAL, "silvered", "adamantine")
BYPASSES = {f"non{each}": {MAGICAL, each} for each in PROPERTIES}  # the properties that pass each kind of defense

DEFENSES = (
    *(f"{kind} {against}" for kind in KINDS for against in (*DAMAGE_TYPES, ALL)),
    *(f"{kind} {only} {against}" for kind in (RESIST, IMMUNE) for only in BYPASSES for against in PHYSICAL),
)


def type_alone(damage_type: str | None) -> str | None:
    """Take `slashing` out of `magical slashing`."""
    return damage_type and damage_type.rpartition(" ")[2]


def holds(defenses: Iterable[str], kind: str, damage_type: str | None) -> bool:
    """Say whether there is a defense of this kind that no weapon passes."""
    return any(each in (f"{kind} {type_alone(damage_type)}", f"{kind} {ALL}") for each in defenses)


def holds_against_this_weapon(defenses: Iterable[str], kind: str, damage_type: str | None) -> list[str]:
    """List the kinds of defense, such as `nonmagical`, that a blow meets for lack of a property."""
    *properties, alone = (damage_type or ALL).split()
    held = set(defenses)
    return [
        only for only, passing in BYPASSES.items() if f"{kind} {only} {alone}" in held and not passing & {*properties}
    ]


def spoken(defenses: Iterable[str]) -> str:
    """Write defenses as they are typed: `resist fire, cold; immune nonmagical piercing, slashing`."""
    by_kind: dict[str, list[str]] = {}
    for defense in defenses:
        kind, _, against = defense.rpartition(" ")
        by_kind.setdefault(kind, []).append(against)
    return "; ".join(f"{kind} {', '.join(types)}" for kind, types in by_kind.items()) or "none"
