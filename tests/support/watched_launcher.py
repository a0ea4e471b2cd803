"""The real launcher, which also writes down what each frame shows, for a test to read.

python watched_launcher.py FILE [ARGUMENT...]
"""

import json
import sys
from pathlib import Path

from torchfall_launcher.app import App
from torchfall_launcher.cli import main
from torchfall_launcher.ui.canvas import Canvas

notes, step, text, keep = Path(sys.argv.pop(1)), App.step, Canvas.text, Canvas.keep
shown, kept = {"frame": 0, "texts": []}, {}


def noting_text(canvas, line, *arguments, **options):
    shown["texts"].append(line)
    return text(canvas, line, *arguments, **options)


def noting_keep(canvas, name, inputs, draw):
    """A part that is not drawn anew still shows its texts."""

    def noting_draw():
        result = draw()
        kept[name] = shown["texts"][before:]
        return result

    before = len(shown["texts"])
    result = keep(canvas, name, inputs, noting_draw)
    shown["texts"][before:] = kept[name]
    return result


def noting_step(app, screen, seconds):
    shown.update(frame=shown["frame"] + 1, texts=[], screen=type(screen).__name__)
    following = step(app, screen, seconds)
    places = {key: [side * app.canvas.unit for side in a.centre] for key, a in app.ui.areas.items()}
    shown.update(widgets=places, focus=app.ui.focus, unit=app.canvas.unit)
    notes.with_suffix(".part").write_text(json.dumps(shown))
    notes.with_suffix(".part").replace(notes)
    return following


App.step, Canvas.text, Canvas.keep = noting_step, noting_text, noting_keep
main()
