"""One module for each reader. Nothing of the game is imported until a target is made."""

import importlib

NAMES = (
    "requests",
    "visits",
    "snapshots",
    "replies",
    "saves",
    "rooms",
    "tiled",
    "stages",
    "replays",
    "relays",
)


def make_target(name, folder, registry=None):
    """It may write in `folder`."""
    from torchfall.content.plugins import load_content
    from torchfall.engine.warmup import compile_kernels

    compile_kernels()
    folder.mkdir(parents=True, exist_ok=True)
    module = importlib.import_module(f"{__name__}.{name}")
    return getattr(module, name.title())(registry or load_content(), folder)
