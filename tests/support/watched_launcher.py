"""The real launcher, which also writes down what each frame shows, for a test to read.

python watched_launcher.py FILE [ARGUMENT...]
"""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.pads import VirtualPad
from torchfall_launcher.app import App
from torchfall_launcher.cli import main
from torchfall_launcher.ui.canvas import Canvas, Rect
from torchfall_launcher.ui.widgets import Widgets

notes, step, text, keep = Path(sys.argv.pop(1)), App.step, Canvas.text, Canvas.keep
shown, kept, pads, middles, hot = {"frame": 0, "texts": []}, {}, {}, {}, Widgets.hot


def noting_text(canvas, line, *arguments, **options):
    shown["texts"].append(line)
    return text(canvas, line, *arguments, **options)


def noting_keep(canvas, name, inputs, draw):
    """A part that is not drawn anew still shows its texts."""

    def noting_draw():
        result = draw()
        kept[canvas._region, name] = shown["texts"][before:]
        return result

    before = len(shown["texts"])
    result = keep(canvas, name, inputs, noting_draw)
    shown["texts"][before:] = kept[canvas._region, name]
    return result


def noting_hot(ui, key, area):
    middles[ui, key] = Rect(*ui.canvas.to_window(area)).centre
    return hot(ui, key, area)


def work_the_pads():
    """As `Desk.pad` has last written them down."""
    if (file := notes.with_suffix(".pads")).exists():
        for name, (make, buttons, axes) in json.loads(file.read_text()).items():
            if not make and name in pads:
                pads.pop(name).unplug()
            elif make:
                pads[name] = pads.get(name) or VirtualPad(make)
                pads[name].set(*buttons, **axes)


def noting_step(app, screen, seconds):
    work_the_pads()
    shown.update(frame=shown["frame"] + 1, texts=[], screen=type(screen).__name__)
    following = step(app, screen, seconds)
    places = {key: middles[app.ui, key] for key in app.ui.areas}
    shown.update(widgets=places, focus=app.ui.focus, unit=app.canvas.unit)
    seats = [{"focus": each.ui.focus, "widgets": list(each.ui.areas)} for each in app.sofa.seats]
    shown.update(seats=seats, views=getattr(screen, "groups", []))
    shown.update(rumbles={name: len(pad.rumbles) for name, pad in pads.items()})
    notes.with_suffix(".part").write_text(json.dumps(shown))
    notes.with_suffix(".part").replace(notes)
    return following


App.step, Canvas.text, Canvas.keep = noting_step, noting_text, noting_keep
Widgets.hot = noting_hot
main()
