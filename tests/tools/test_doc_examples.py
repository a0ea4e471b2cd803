"""The Lua examples of the modders' pages load, and pass `mod check`."""

import re

import pytest

from support.mods import write
from support.programs import ROOT, torchfall


@pytest.mark.parametrize("page", ["builds", "modding"])
def test_a_pages_examples_make_a_mod_with_no_fault(tmp_path, page):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    blocks = re.findall(r"```lua\n(.*?)```", text, re.DOTALL)
    write(tmp_path, {"page": "\n".join(blocks)})
    done = torchfall("mod", "check", tmp_path / "page.lua")
    assert len(blocks) > 1 and done.stdout == "page: no faults\n", done.stdout + done.stderr
