"""Push-block puzzles: a mode of their own, vaults in the dungeon, and `torchfall puzzle`."""

from pathlib import Path

import click

from torchfall import api
from torchfall_puzzles import command, controls, documents, looks, mode, sets, vaults


@api.hookimpl
def torchfall_manifest() -> api.Manifest:
    return api.Manifest(assets=Path(__file__).with_name("assets"))


@api.hookimpl
def torchfall_tiles() -> list[api.Tile]:
    return [*looks.TILES]


@api.hookimpl
def torchfall_props() -> list[api.Prop]:
    return [*looks.PROPS, vaults.SHRINE]


@api.hookimpl
def torchfall_floor_plans() -> list[api.FloorPlan]:
    return [*mode.FLOOR_PLANS]


@api.hookimpl
def torchfall_room_generators() -> list[api.RoomGenerator]:
    return [vaults.VAULT]


@api.hookimpl
def torchfall_modes() -> list[api.Mode]:
    return [mode.PUZZLES]


@api.hookimpl
def torchfall_actions() -> list[api.Action]:
    return [*controls.ACTIONS, mode.CHOOSE, vaults.LEAVE]


@api.hookimpl
def torchfall_hud_widgets() -> list[api.HudWidget]:
    return [mode.TITLE, *controls.WIDGETS]


@api.hookimpl
def torchfall_file_formats() -> list[api.FileFormat]:
    return [
        api.FileFormat(
            folder="puzzles", suffixes=(".txt", ".toml"), read=sets.read_sets,
            documents=(documents.Stage, documents.Set),
        )
    ]  # fmt: skip


@api.hookimpl
def torchfall_commands() -> list[click.Command]:
    return [command.puzzle]


@api.hookimpl
def torchfall_setup(game: api.Game) -> None:
    vaults.Vaults(game)
