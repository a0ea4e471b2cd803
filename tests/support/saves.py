"""Saving and loading a world, with no server."""

import msgspec

from torchfall.saves.capture import capture
from torchfall.saves.format import RunInfo, from_bytes, to_bytes
from torchfall.saves.restore import restore

RUN_INFO = RunInfo(id="0123456789abcdef", started=1_700_000_000)


def saved(world, mods):
    """Through its bytes, and without the moment of saving."""
    save = from_bytes(to_bytes(capture(world, RUN_INFO, [each.name for each in mods.scripts])))
    return msgspec.structs.replace(save, header=msgspec.structs.replace(save.header, saved=0))


def reloaded(game, mods, save=None):
    """Has a `Playing` go on in the world that its save gives."""
    game.world = restore(save or saved(game.world, game.mods), mods)
    game.mods, game.players = mods, list(game.world.players)
    game.player = game.players[0]
    mods.update(game.world)
    return game
