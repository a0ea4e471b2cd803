"""The built-in game has enough to build with, and each piece has a card, a picture and a test."""

import re
from collections import Counter
from pathlib import Path

import pytest

from torchfall import api
from torchfall.handles.cards import description

TESTS = Path(__file__).parents[1] / "plugins"
ASSETS = Path(__file__).parents[2] / "assets" / "torchfall_assets" / "sprites"


def test_there_is_enough_of_each_kind(registry):
    relics = registry.all(api.Relic)
    tags = Counter(tag for each in relics for tag in each.tags)
    traits = {each.id for each in registry.all(api.Stat) if "trait" in each.tags}
    plain = [r for r in relics if not (r.triggers or r.on or traits & r.stats.keys())]
    assert len(relics) >= 100 and len(plain) <= len(relics) / 5 <= tags["team"]
    assert tags["curse"] >= 10 and len(registry.all(api.Weapon)) >= 40
    assert len(registry.all(api.Synergy)) >= 30 and len(registry.all(api.Reaction)) >= 8
    assert len(traits) == 12 and traits <= {name for each in relics for name in each.stats}


def test_each_relic_has_a_picture_of_its_own(registry):
    names = [each.sprite.partition(":")[2] for each in registry.all(api.Relic)]
    assert len({(ASSETS / f"{name}.png").read_bytes() for name in names}) == len(names)


@pytest.mark.parametrize("kind", [api.Relic, api.Synergy, api.Reaction, api.Branch])
def test_each_has_a_card_with_its_numbers_filled_in_and_a_test(registry, kind):
    tests = "".join(file.read_text("utf-8") for file in TESTS.rglob("test_*.py"))
    for each in registry.all(kind):
        assert re.fullmatch(r"[^{}]{10,}", description(each)), each.id
        assert each.id.partition(":")[2] in tests, each.id
