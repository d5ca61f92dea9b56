"""The tables that a campaign can roll on."""

import tomllib
from functools import cache
from importlib import resources

from rules.core.campaign import Campaign
from rules.core.names import pick
from rules.core.tables import Table
from rules.core.text import key, listed
from rules.tables.schema import WrittenTable

RESERVED = ("survival", "location")
LINGERING = "lingering"
BUILT_IN = (*RESERVED, LINGERING)  # many groups call their own table that, and it then takes this one's place


@cache
def built_in(name: str) -> Table:
    source = (resources.files("rules.tables") / f"{name}.toml").read_text(encoding="utf-8")
    return WrittenTable.model_validate(tomllib.loads(source)).table()


def table_names(campaign: Campaign) -> list[str]:
    own = set(map(key, campaign.tables))
    return [*(name for name in BUILT_IN if name not in own), *sorted(campaign.tables)]


def find_table(campaign: Campaign, typed: str) -> tuple[str, Table]:
    names = table_names(campaign)
    name = pick(typed, {name: name for name in names}, "table", f"The tables here are {listed(names)}.")
    return name, campaign.tables.get(name) or built_in(name)


def is_the_injury_table(campaign: Campaign, name: str) -> bool:
    return key(name) == key(campaign.settings.injury_table)


def injury_table(campaign: Campaign) -> Table:
    return find_table(campaign, campaign.settings.injury_table)[1]


def scar_table(campaign: Campaign) -> tuple[str, Table]:
    """Choose the table for a scar: a group's own, else `lingering`. The house rule's is for those who nearly died."""
    name, table = find_table(campaign, campaign.settings.injury_table)
    if name in campaign.tables:
        return name, table
    return find_table(campaign, LINGERING)
