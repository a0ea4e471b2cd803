"""`mod.toml`, and the order in which mods load."""

import graphlib
import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from torchfall.api import API_VERSION
from torchfall.api.fields import about
from torchfall.errors import Mistake
from torchfall.lua.versions import alternatives, comparable, fits
from torchfall.text import folded, plain
from torchfall.text_files import by_field

LONGEST_NAME = 40
MOST_TAGS, LONGEST_TAG = 12, 24
_Ranges = Annotated[dict[str, str], Meta(max_length=64)]
_OTHER_MODS = "requires", "optional", "conflicts"
_Needs = dict[str, list[str]]


class ModManifest(Struct, frozen=True, kw_only=True):
    """The contents of `mod.toml`."""

    name: Annotated[str, about("Its namespace too. Left out, it is the folder's name.")] = ""
    version: Annotated[str, about("Such as `1.2.0`.")] = "0"
    api: Annotated[int, about("The API version that it was written for.", 1, 1000)] = API_VERSION
    description: Annotated[str, about("A sentence for the Mods screen.")] = ""
    author: Annotated[str, about("Who made it.")] = ""
    license: Annotated[str, about("On what terms others may use it.")] = ""
    tags: Annotated[tuple[str, ...], about("Words by which it is found in an index.")] = ()
    starts_off: Annotated[bool, about("It is off until somebody switches it on.")] = False
    requires: Annotated[_Ranges, about("Mods that it needs, each with a range of versions.")] = {}
    optional: Annotated[_Ranges, about("Mods that load before it if they are there.")] = {}
    conflicts: Annotated[_Ranges, about("Mods beside which it is left out.")] = {}


def mod_name(written: str) -> str:
    """A name as it is used in ids: in lower case, with `_` for whatever is no letter or digit."""
    return re.sub(r"[^\w-]+", "_", folded(written)).strip("_")[:LONGEST_NAME]


def checked(values: dict[str, Any]) -> ModManifest:
    named = by_field(values, ModManifest.__struct_fields__)
    for name in _OTHER_MODS:
        if not isinstance(named.get(name, {}), dict):
            raise Mistake(f'{name} is a table of names and ranges: {name} = {{ other = "*" }}')
    manifest = msgspec.convert(named, ModManifest)
    if manifest.api > API_VERSION:
        raise Mistake(f"it needs API version {manifest.api}, and this game has {API_VERSION}")
    if manifest.name and not mod_name(manifest.name):
        raise Mistake("the name needs a letter or a digit")
    comparable(manifest.version)
    others = {
        field: {mod_name(name): each for name, each in getattr(manifest, field).items()}
        for field in _OTHER_MODS
    }
    for written in (each for ranges in others.values() for each in ranges.values()):
        alternatives(written)
    tags = tuple(dict.fromkeys(filter(None, (folded(plain(tag)) for tag in manifest.tags))))
    if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
        raise Mistake(f"a mod may have {MOST_TAGS} tags, of {LONGEST_TAG} characters each")
    return msgspec.structs.replace(manifest, name=mod_name(manifest.name), tags=tags, **others)


def _without_cycles(needs: _Needs) -> tuple[_Needs, dict[str, str]]:
    refused: dict[str, str] = {}
    while True:
        try:
            graphlib.TopologicalSorter(needs).prepare()
            return needs, refused
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            refused |= dict.fromkeys(cycle, f"its dependencies form a cycle: {' -> '.join(cycle)}")
            needs = {
                name: [other for other in others if other not in refused]
                for name, others in needs.items()
                if name not in refused
            }


def _all_before(name: str, needs: _Needs) -> set[str]:
    """It, and all that must load before it."""
    found, waiting = {name}, [name]
    while waiting:
        waiting += (new := set(needs.get(waiting.pop(), ())) - found)
        found |= new
    return found


def next_left_out(
    running: Mapping[str, ModManifest], plugins: Collection[str]
) -> tuple[str, str] | None:
    """A mod that must give way to another, and why. `running` is in the order of loading.

    It is the one that names the other, unless the other cannot run without it. One that may be
    left out itself makes others give way last, and of two that name each other the first stays.
    """
    needs = {name: sorted(each.requires.keys() & running) for name, each in running.items()}
    clashes: list[tuple[str, str, str]] = []
    for name, manifest in reversed(list(running.items())):
        for other, versions in manifest.conflicts.items():
            if other in plugins:
                clashes.append((name, other, f"it conflicts with the plugin {other}"))
            elif (
                other == name or other not in running or not fits(running[other].version, versions)
            ):
                continue
            elif name in _all_before(other, needs):
                clashes.append((other, name, f"it needs {name}, which conflicts with it"))
            else:
                which = f"{other} {running[other].version}" if versions.strip() != "*" else other
                clashes.append((name, other, f"it conflicts with {which}; switch one of them off"))
    in_doubt = {name for name, _, _ in clashes}
    clashes.sort(key=lambda clash: not in_doubt.isdisjoint(_all_before(clash[1], needs)))
    return (clashes[0][0], clashes[0][2]) if clashes else None


def in_order(manifests: Mapping[str, ModManifest]) -> tuple[list[str], dict[str, str]]:
    """By dependencies, and otherwise by name; and for each mod in a cycle, why it cannot load.

    Only requirements form cycles. An optional mod comes first wherever it can.
    """
    needs, refused = _without_cycles(
        {name: sorted(manifests[name].requires.keys() & manifests) for name in sorted(manifests)}
    )
    for name in reversed(needs):  # so that of two that name each other, the first by name is first
        for other in sorted(manifests[name].optional.keys() & needs):
            if name not in _all_before(other, needs):
                needs[name].append(other)
    sorter, order = graphlib.TopologicalSorter(needs), []
    sorter.prepare()
    while ready := sorted(sorter.get_ready()):
        order += ready
        sorter.done(*ready)
    return order, refused
