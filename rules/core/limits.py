"""How much of anything there may be. These apply to input, and never to what is already saved."""

from rules.core.refusal import Refusal

CHARACTERS = 500
EFFECTS = 10_000
EFFECTS_EACH = 200
# What the dice impose may go past the limits, as far as these, so that a limit never decides a fate.
IMPOSED_EFFECTS = 11_000
IMPOSED_EFFECTS_EACH = 250
CHANGES_AN_EFFECT = 8
CURES_AN_EFFECT = 3
TABLES = 25
OBJECTS = 50
NAMED_SCORES = 12

CHOICES = 25  # that Discord shows in one menu, or suggests for one option
LISTED = 25  # names in one sentence, before `and 3 more`

CURE = 40
NAME = 60
LABEL = 200
LAST_WORDS = LABEL
NOTE = 2_000
MAX_HP = 10_000
SCORE = 1_000
LEVEL = 100
DC = 100

DICE = 100
SIDES = 1_000
AMOUNT_TEXT = 100
WRITTEN_OUT_AMOUNT_TEXT = 1_000  # in a file, where the bot has spelt `d%` as `1d100`
NUMBER = 1_000_000
DICE_A_COMMAND = 60_000
LINES_APPLIED = 100

FALL_FEET = 10_000
DAYS = 365
EVENTS_A_STEP = 12_000

TABLE_ROWS = 200  # in a set, or in a table that has no sets, with its sub-tables
TYPED_TABLE_ROWS = 1_500
TABLE_DICE = 20
TABLE_KINDS_OF_DIE = 4
RESULTS = 20
SHEETS_AT_ONCE = 20
SHEET_LINES = 50_000
UPLOAD_BYTES = 1 << 20
SHEETS_JSON_BYTES = 8 << 20
EXPORT_BYTES = 10 << 20


def within(what: str, value: int, low: int, high: int) -> int:
    """Return `value`, or refuse it and name the range."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value
