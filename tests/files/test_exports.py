import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.exporting import export_campaign, export_size
from bot.files.restoring import read_export
from rules.core.refusal import Refusal
from rules.harm.settling import settle
from tests.campaigns import played
from tests.walk import vars_of


@settings(max_examples=50)
@given(played())
def test_export_then_import_loses_nothing(campaign):
    saved = read_export(export_campaign(campaign).decode())
    assert list(map(vars_of, saved.characters)) == list(map(vars_of, campaign.characters.values()))
    assert (saved.game.abilities, saved.name, saved.clock) == (campaign.game.abilities, campaign.name, campaign.clock)
    assert (saved.settings, saved.tables) == (campaign.settings, campaign.tables)
    assert export_size(campaign) == len(export_campaign(campaign)) - 1
    assert saved.objects == list(campaign.objects.values())


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [place for key, child in children for place in [(value, key), *places(child)]]


@given(played(), st.data())
def test_any_damage_gives_sound_characters_or_a_refusal(campaign, data):
    document = json.loads(export_campaign(campaign))
    parent, key = data.draw(st.sampled_from(places(document)))
    parent[key] = data.draw(st.none() | st.booleans() | st.integers() | st.text() | st.just([]) | st.just({}))
    with suppress(Refusal):
        for character in read_export(json.dumps(document)).characters:
            character = settle(character, character, campaign).character
            may_stand_at_zero = campaign.settings.at_zero == "overflow"
            assert (character.state == "alive") == (not character.downfall) and character.hp <= character.full_hp
            assert bool(character.hp) == (character.state == "alive") or (may_stand_at_zero and not character.hp)
            assert set(character.current) == set(character.base)
