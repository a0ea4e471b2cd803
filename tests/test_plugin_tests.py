"""The tests of the built-in plugins use nothing that the author of another plugin could not."""

import ast
import re
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
HELPERS = "arena_plugin", "benches", "claims", "crawls", "foes"
FILES = [
    *sorted((TESTS / "plugins").rglob("*.py")),
    TESTS / "puzzles" / "test_play.py",
    *(TESTS / "support" / f"{name}.py" for name in HELPERS),
]
PRIVATE_MODULE = re.compile(
    r"torchfall(?!\.(api|testing)(\.\w+)?$)\b|torchfall_launcher\b"
    rf"|support(?!\.({'|'.join(HELPERS)})\b)\b"
)
PRIVATE_ATTRIBUTE = re.compile(r"(row|world|registry|layout|blueprint|parent|hero|_[^_]\w*)$")
PRIVATE_FIXTURES = {"registry", "table", "lay_table", "arena_base", "modded"}


def private_names(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from filter(PRIVATE_MODULE.match, (prefix + each.name for each in node.names))
        elif isinstance(node, ast.Attribute) and PRIVATE_ATTRIBUTE.match(node.attr):
            yield node.attr
        elif isinstance(node, ast.arg) and node.arg in PRIVATE_FIXTURES:
            yield node.arg


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_file_uses_only_what_is_public(file):
    assert [*private_names(file.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        "import torchfall",
        "import torchfall.engine.tick",
        "from torchfall import api, rules",
        "from torchfall.testing.fixtures import open_bench",
        "from torchfall_launcher import cli",
        "from support import worlds",
        "from support.worlds import Arena",
        "bench.player.row",
        "bench._stage",
        "def test(registry): ...",
    ],
)
def test_what_is_private_is_noticed(source):
    assert len([*private_names(source)]) == 1
