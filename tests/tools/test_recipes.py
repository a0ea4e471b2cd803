"""Each mod of the page of recipes passes its tests, which are in `recipes/`."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from support.mods import write
from support.programs import ROOT
from torchfall_launcher import cli

PAGE = (ROOT / "docs" / "recipes.md").read_text("utf-8")
RECIPES = dict(re.findall(r"`(\w+)\.lua`\n\n```lua\n(.*?)```", PAGE, re.DOTALL))
TESTS = {path.stem: path for path in Path(__file__).with_name("recipes").iterdir()}


@pytest.mark.parametrize("name", sorted(RECIPES | TESTS))
def test_a_recipe_is_short_and_works(tmp_path, name):
    tests = TESTS[name].read_text("utf-8")
    write(tmp_path, {f"{name}/init.lua": RECIPES[name], f"{name}/tests/all.lua": tests})
    result = CliRunner().invoke(cli.torchfall, ["mod", "test", str(tmp_path / name)])
    assert f"{tests.count('game.test(')} passed" in result.output, result.output
    assert result.exit_code == 0 and RECIPES[name].count("\n") < 80
