"""Every screen, in a made-up language that is longer than English."""

import contextlib
import re
import shutil

import pytest

from support import tour
from support.mods import EXAMPLES
from support.programs import ROOT
from support.proofreading import write_made_up
from torchfall_launcher.user.languages import TEMPLATE

NAMES = "Ada|Bram|Cleo|Den|Torchfall|Ash|Cinder|Ember|Flint|Spark|Tinder|Wick|Birch|English|Deutsch"
STAYS_ENGLISH = rf"\b({NAMES}|WASD|[LR][BTS])(?![a-z])( \(bot\))?|^\w{{24}}$"
"""People's own words, and what is printed on keys."""
MOD_NAMES = "|".join((*EXAMPLES, "hat", "wig", "pin"))
WRITTEN_IN_FILES = {
    tour.online: r"|\b(Dov|Gone|[Aa]rena|[Ss]iege|[Ss]kirmish)(?![a-z])|^torchfall1\S+|^\w{8}$",
    tour.sofa_and_replays: r"|/\S+|^\S*replays",
    tour.mods: rf"|\b({MOD_NAMES}|Siege|kB)(?![a-z])|/\S+",
    tour.editor: rf"|\b({MOD_NAMES}|fight|plain|loot|enemy|bolt|Sentry|Idle|Attack damage)\b|/\S+",
}
"""Paths, and the names of mods, tags, sprites and stats."""


@pytest.fixture(scope="module")
def guide(registry, asset_cache, tmp_path_factory):
    home = tmp_path_factory.mktemp("tour")
    write_made_up(TEMPLATE, home / "locale" / "xx.po")
    for template in shutil.copytree(ROOT / "mods", home / "examples").glob("*/locale/*.pot"):
        write_made_up(template, template.with_name("xx.po"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TORCHFALL_HOME", str(home))
        guide = tour.Tour(registry, asset_cache, home / "examples", "xx")
        with contextlib.closing(guide.app):
            yield guide


@pytest.mark.parametrize("part", tour.PARTS)
def test_no_text_is_untranslated_cut_short_or_written_over(guide, part):
    faults, stops, english = {}, 0, re.compile(STAYS_ENGLISH + WRITTEN_IN_FILES.get(part, ""))
    for stop in part(guide):
        stops += any("»" in text for text, _, _ in guide.reader.shown())
        faults |= dict.fromkeys(guide.faults(english), stop)
    assert stops > 3 and not faults, "\n".join(f"{at}: {fault}" for fault, at in faults.items())
