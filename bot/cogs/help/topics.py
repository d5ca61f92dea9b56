"""What /help says of each command, and in which campaigns."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.campaign import Campaign
from rules.dying import RULES


@dataclass(frozen=True)
class Tip:
    command: str
    text: str
    fits: Callable[[Campaign], object] = lambda _: True


def _has_saves(campaign: Campaign) -> bool:
    return RULES[campaign.settings.at_zero].roll_kind == "save"


APPLY_ROLL = "Rolled with another bot? Right-click or long-press its message, then Apps, then Apply roll."


WITH_NO_SET_UP = (
    Tip("checkbody", "rolls whether someone at 0 HP lives, and with what wound"),
    Tip("injury roll", "rolls a wound or a scar"),
    Tip("fall", "rolls the damage of a fall"),
    Tip("revive", "rolls to rise as a ghost or undead"),
)
TOPICS = {
    "harm": (
        Tip("damage", "takes HP from one character, several, or the party"),
        Tip("fall", "rolls the damage of a fall"),
        Tip("heal", "restores HP, or cures an effect"),
        Tip("burn", "spends Luck on any roll", lambda campaign: campaign.game.resolve_score("luck")),
        Tip("bleed", "starts a wound that costs HP as time passes"),
        Tip("bandage", "stops the bleeding"),
        Tip("shock", "rolls to withstand terror or pain", lambda campaign: "shock" in campaign.game.own_rules),
        Tip("object", "says what it takes to break a door or a wall"),
    ),
    "dying": (
        Tip("checkbody", "at 0 HP, rolls to live or die", lambda campaign: not _has_saves(campaign)),
        Tip("deathsave", "at 0 HP, rolls the next save", _has_saves),
        Tip("revive", "brings back the dead"),
    ),
    "wounds": (
        Tip("injury list", "shows wounds and scars on a body map"),
        Tip("injury edit", "describes a scar, or names its foe"),
        Tip("injury roll", "(GM) gives a character a real injury from a table"),
        Tip("injury add", "gives a poison, a curse or any other effect"),
        Tip("injury remove", "(GM) ends an effect"),
        Tip("time", "shows the game clock, and a GM moves it"),
        Tip("rest", "(GM) lets days pass while the party heals"),
    ),
    "characters": (
        Tip("character show", "is your card, with buttons to play from"),
        Tip("character create", "makes a character from a name, and any HP"),
        Tip("character import", "reads a sheet that you paste or attach"),
        Tip("character roll", "rolls level 0 peasants", lambda campaign: campaign.game.peasant),
        Tip("character edit", "changes a sheet, as in scores:xp +3"),
        Tip("character export", "gives you a character as a file"),
        Tip("character delete", "removes a character"),
        Tip("party", "shows everyone, and a GM can post it as a board"),
    ),
    "history": (
        Tip("history", "shows who did what, or a recap of the last sitting"),
        Tip("undo", "takes back a slip"),
    ),
    "campaign": (
        Tip("campaign start", "makes you the GM, and picks the game"),
        Tip("campaign settings", "picks the rule at 0 HP, and more"),
        Tip("campaign gm", "names or removes a GM"),
        Tip("campaign link", "plays this campaign in another channel too"),
        Tip("campaign export", "(GM) gives you the whole campaign as a file"),
        Tip("campaign import", "(GM) restores that file"),
        Tip("campaign delete", "(GM) erases the campaign"),
    ),
    "tables": (
        Tip("table add", "(GM) takes your own injury table, as you found it"),
        Tip("table edit", "(GM) gives a row its mechanics"),
        Tip("table show", "gives each row's chance"),
        Tip("table remove", "(GM) removes a table"),
    ),
}
TIPS = {tip.command: tip for tips in TOPICS.values() for tip in tips}
