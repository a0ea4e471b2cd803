"""The system's clipboard.

On Linux it goes through SDL, since pyperclip needs a program there that few desktops have.
"""

import sys
from typing import Any

import pyperclip

from torchfall.errors import Mistake
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.input.gamepads import library

NO_CLIPBOARD = tr("The clipboard cannot be used.")
LONGEST_PASTE = 4096
_IS_X11 = sys.platform == "linux"


def _x11() -> Any:
    """SDL, connected to the display that the window is on."""
    if not (sdl := library()).SDL_WasInit(sdl.SDL_INIT_VIDEO):
        sdl.SDL_SetHintWithPriority(b"SDL_VIDEODRIVER", b"x11", sdl.SDL_HINT_OVERRIDE)
        sdl.SDL_SetHint(b"SDL_VIDEO_ALLOW_SCREENSAVER", b"1")
        if sdl.SDL_InitSubSystem(sdl.SDL_INIT_VIDEO):
            raise Mistake(NO_CLIPBOARD)
    return sdl


def pasted() -> str:
    try:
        text = _x11().SDL_GetClipboardText().decode() if _IS_X11 else pyperclip.paste()
    except (pyperclip.PyperclipException, UnicodeDecodeError):
        raise Mistake(NO_CLIPBOARD) from None
    return plain(text[:LONGEST_PASTE])


def copy(text: str) -> None:
    try:
        _x11().SDL_SetClipboardText(text.encode()) if _IS_X11 else pyperclip.copy(text)
    except pyperclip.PyperclipException:
        raise Mistake(NO_CLIPBOARD) from None


def serve_pastes() -> None:
    """Once a frame. Under X11, a program that pastes asks the one that has copied for the text."""
    if _IS_X11 and (sdl := library()).SDL_WasInit(sdl.SDL_INIT_VIDEO):
        sdl.SDL_PumpEvents()
        sdl.SDL_FlushEvents(sdl.SDL_FIRSTEVENT, sdl.SDL_LASTEVENT)
