"""The pytest plugin, which an entry point names."""

import contextlib
import importlib.metadata
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from inspect import ismodule
from pathlib import Path
from typing import Any

import pytest

from torchfall import api
from torchfall.content.pack import Pack
from torchfall.content.plugin_choices import NO_SETTINGS, ChosenSettings, merged
from torchfall.content.plugins import entry_points, is_built_in, load_content
from torchfall.content.registry import Registry
from torchfall.content.settings import passed_over
from torchfall.errors import unknown
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.testing.bench import Bench
from torchfall.text_files import read_text
from torchfall.tools.headless_run import HeadlessRun

_loaded: dict[object, Registry] = {}


def _under_test(root: Path) -> dict[str, importlib.metadata.EntryPoint]:
    """Those that the project names, so that it need not be installed."""
    file = root / "pyproject.toml"
    project = tomllib.loads(read_text(file)).get("project", {}) if file.exists() else {}
    points = project.get("entry-points", {}).get("torchfall", {})
    return {n: importlib.metadata.EntryPoint(n, v, "torchfall") for n, v in points.items()}


@cache
def _built_in_packs(*names: str) -> list[Pack]:
    return load_content({name: entry_points()[name].load for name in names}, debug=True).packs


def _mod_folders(mods: str | Path | None, root: Path) -> ModFolders:
    """A relative path counts from the working folder, or else from the project's."""
    if not mods:
        folders = ModFolders([])
    elif not (folder := next((p for p in (Path(mods), root / mods) if p.is_dir()), None)):
        pytest.fail(f"`mods` must be a folder of mods, and there is no {mods}", pytrace=False)
    elif (folder / "init.lua").exists() or (folder / "mod.toml").exists():
        folders = ModFolders([], None, [folder])
    else:
        folders = ModFolders([folder])
    folders.alone = {}
    return folders


def _require_fitting(settings: ChosenSettings, base: Registry) -> None:
    """A game passes over a wrong setting with a warning, which a test would not show."""
    packs = {pack.name.lower(): pack for pack in base.packs}
    for name, chosen in merged(settings).items():
        if name not in packs:
            pytest.fail(f"`settings` names an {unknown('plugin', name, packs)}", pytrace=False)
        for line in passed_over(packs[name].settings, chosen):
            pytest.fail(f"the plugin {name}: {line}", pytrace=False)


def open_bench(
    stack: contextlib.ExitStack, root: Path, *, players: int = 1, hero_class: str = "",
    mode: str = "", room: str = "", seed: int = 1, options: Mapping[str, Any] | None = None,
    mods: str | Path | None = None, without: Collection[str] = (), friendly_fire: bool = False,
    heroes: Sequence[str] = (), floors: int = 0, difficulty: str = "",
    plugins: Mapping[str, object] = {}, conditions: Sequence[str] = (),
    settings: ChosenSettings = NO_SETTINGS,
) -> Bench:  # fmt: skip
    """A run with every installed plugin but those `without`, and with the `mods` of a folder.

    It is played by the usual rules in an empty room, or in one by the generator `room`. With a
    `mode`, it is on that mode's own floor, and `options` become `game.options`. Plugins have
    their default settings, but for `settings`.
    """
    points = (installed := entry_points()) | _under_test(root)
    loaders: dict[str, Callable[[], object]] = {name: each.load for name, each in points.items()}
    loaders |= {name: partial(plugins.get, name) for name in plugins}
    off = frozenset([without] if isinstance(without, str) else without)
    own = {each.value for each in installed.values() if is_built_in(each)}
    load = partial(load_content, loaders, off, debug=True, settings=settings)
    if all(each.value in own for each in points.values()) and all(map(ismodule, plugins.values())):
        key = (*points, *plugins.items(), off, repr(settings))
        base = _loaded[key] = _loaded.get(key) or load()
    else:  # a test may have patched its own plugin
        built_in = [name for name, each in points.items() if each.value in own]
        is_usual = not (off or merged(settings).keys() & built_in or plugins.keys() & built_in)
        base = load(known=_built_in_packs(*built_in) if is_usual else ())
    failed = [report for report in base.plugins if report.error]
    if failed and without:  # one that only needs a plugin which is left out is not at fault
        broken = {report.name for report in load_content(loaders).plugins if report.error}
        failed = [report for report in failed if report.name in broken]
    for report in failed:
        pytest.fail(f"the plugin {report.name} has failed: {report.error}", pytrace=False)
    _require_fitting(settings, base)
    loaded = stack.enter_context(Mods(base, _mod_folders(mods, root), quiet=True))
    party = tuple(heroes) or (hero_class,) * players
    stage = HeadlessRun(
        loaded, mode, seed, party, options, friendly_fire, floors, difficulty, conditions
    )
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
