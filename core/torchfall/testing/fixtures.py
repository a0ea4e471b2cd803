"""The pytest plugin, which an entry point names."""

import contextlib
import importlib.metadata
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from torchfall import api
from torchfall.content.plugins import Loaders, installed_plugins, load_content
from torchfall.modding.stage import Stage
from torchfall.scripting.mods import Mods
from torchfall.scripting.shelf import Shelf
from torchfall.testing.bench import Bench
from torchfall.written import read_text


def _under_test(root: Path) -> Loaders:
    """Those that the project names, so that it need not be installed."""
    file = root / "pyproject.toml"
    project = tomllib.loads(read_text(file)).get("project", {}) if file.exists() else {}
    points = project.get("entry-points", {}).get("torchfall", {})
    return {n: importlib.metadata.EntryPoint(n, v, "torchfall").load for n, v in points.items()}


def open_bench(
    stack: contextlib.ExitStack, root: Path, *, players: int = 1, hero_class: str = "",
    mode: str = "", room: str = "", seed: int = 1, options: Mapping[str, Any] | None = None,
    mods: Path | None = None, without: Collection[str] = (),
) -> Bench:  # fmt: skip
    """A run with every installed plugin but those `without`, and with the `mods` of a folder.

    It is played by the usual rules in an empty room, or in one by the generator `room`. With a
    `mode`, it is on that mode's own floor, and `options` become `game.options`.
    """
    base = load_content({**installed_plugins(), **_under_test(root)}, without, debug=True)
    for report in (each for each in base.plugins if each.error and not without):
        pytest.fail(f"the plugin {report.name} has failed: {report.error}", pytrace=False)
    shelf = Shelf([mods] if mods else [])
    shelf.alone = {}
    loaded = stack.enter_context(Mods(base, shelf, quiet=True))
    stage = Stage(loaded, mode, seed, (hero_class,) * players, options)
    if room:
        stage.clear(
            api.RoomPlan(0, 0, "", 0, generator=loaded.registry["room_generators"][room].id)
        )
    elif not mode:
        stage.clear()
    for player in stage.players:
        player.row.safe_ticks = 0
    return Bench(stage)


@pytest.fixture
def make_bench(pytestconfig: pytest.Config) -> Iterator[Callable[..., Bench]]:
    """Makes a `Bench`. It takes `players`, `hero_class`, `mode`, `room`, `seed` and more."""
    with contextlib.ExitStack() as stack:
        yield partial(open_bench, stack, pytestconfig.rootpath)


@pytest.fixture
def bench(make_bench: Callable[..., Bench]) -> Bench:
    """One player in the middle of an empty room."""
    return make_bench()
