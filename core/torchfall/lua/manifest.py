"""`mod.toml`, and the order in which mods load."""

import graphlib
import re
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from torchfall.api import API_VERSION
from torchfall.api.fields import about
from torchfall.errors import Mistake
from torchfall.lua.versions import alternatives, comparable
from torchfall.text import folded
from torchfall.text_files import by_field

LONGEST_NAME = 40
_Ranges = Annotated[dict[str, str], Meta(max_length=64)]
_Needs = dict[str, list[str]]


class ModManifest(Struct, frozen=True, kw_only=True):
    """The contents of `mod.toml`."""

    name: Annotated[str, about("Its namespace too. Left out, it is the folder's name.")] = ""
    version: Annotated[str, about("Such as `1.2.0`.")] = "0"
    api: Annotated[int, about("The API version that it was written for.", 1, 1000)] = API_VERSION
    description: Annotated[str, about("A sentence for the Mods screen.")] = ""
    author: Annotated[str, about("Who made it.")] = ""
    license: Annotated[str, about("On what terms others may use it.")] = ""
    starts_off: Annotated[bool, about("It is off until somebody switches it on.")] = False
    requires: Annotated[_Ranges, about("Mods that it needs, each with a range of versions.")] = {}
    optional: Annotated[_Ranges, about("Mods that load before it if they are there.")] = {}


def mod_name(written: str) -> str:
    """A name as it is used in ids: in lower case, with `_` for whatever is no letter or digit."""
    return re.sub(r"[^\w-]+", "_", folded(written)).strip("_")[:LONGEST_NAME]


def checked(values: dict[str, Any]) -> ModManifest:
    named = by_field(values, ModManifest.__struct_fields__)
    for name in ("requires", "optional"):
        if not isinstance(named.get(name, {}), dict):
            raise Mistake(f'{name} is a table of names and ranges: {name} = {{ other = "*" }}')
    manifest = msgspec.convert(named, ModManifest)
    if manifest.api > API_VERSION:
        raise Mistake(f"it needs API version {manifest.api}, and this game has {API_VERSION}")
    if manifest.name and not mod_name(manifest.name):
        raise Mistake("the name needs a letter or a digit")
    comparable(manifest.version)
    for written in (*manifest.requires.values(), *manifest.optional.values()):
        alternatives(written)
    return msgspec.structs.replace(
        manifest,
        name=mod_name(manifest.name),
        requires={mod_name(name): each for name, each in manifest.requires.items()},
        optional={mod_name(name): each for name, each in manifest.optional.items()},
    )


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
        waiting += (new := set(needs[waiting.pop()]) - found)
        found |= new
    return found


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
