"""Character sheets as people type them, and as other tools and spreadsheets save them."""

from bot.files.sheets.characters import as_written, to_character
from bot.files.sheets.finding import holds_monsters, read_characters
from bot.files.sheets.sheet import PartlyRead, Sheet
from bot.files.sheets.writing import drafts_of, sheet_of

__all__ = [
    "PartlyRead",
    "Sheet",
    "as_written",
    "drafts_of",
    "holds_monsters",
    "read_characters",
    "sheet_of",
    "to_character",
]
