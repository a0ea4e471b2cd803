"""Content whose run has a widget of every kind, fog, a camera, and a key that is dragged."""

from torchfall import api
from torchfall.api import ui
from torchfall.content.assembly import assemble
from torchfall.content.pack import Pack
from torchfall.content.validation import add_definition


def _nothing(*arguments):
    pass


def _show(player, text):
    game, room = player.game, player.room
    form = [
        ui.Text("Words", "gold", "centre", tooltip="A tip"),
        ui.Grid([ui.Icon("base:coin", 2), ui.Bar(0.5, "Half")]),
        ui.List([ui.Button(str(n), _nothing, "base:coin", key="1") for n in range(4)], height=50),
        ui.Button(children=[ui.Text("Card"), ui.Tooltip([ui.Text("More")])], id="card"),
        ui.Row([ui.Toggle("On"), ui.Slider("Much", 3, on_use=_nothing), ui.TextField("Name")]),
    ]
    game.show("fuzz:form", ui.Panel(form, "Title"), modal=text == "modal", on_close=_nothing)
    game.show("fuzz:map", ui.Column([ui.Part("overview"), ui.Tint()]), place="left")
    shapes = [ui.Line(0, 0, 9, 9), ui.Circle(filled=True), ui.Rectangle(width=9), ui.Marker("Here")]
    game.show("fuzz:shapes", ui.Column(shapes), room=room, x=40, y=40)
    player.add(
        (api.Emitter(burst=9), api.NamePlate(text="Ada"), api.LoopingSound(sound="base:hit"))
    )
    player.tint, player.scale, room.fog = "#ff0000", 2, True
    player.set_camera(x=50, y=50, zoom=2)
    if text != "modal":
        player.show_dialogue("Ann", ["One", "Two"], portrait="base:bat")


DEFINITIONS = (
    api.ChatCommand("fuzz:windows", run=_show),
    api.Action("fuzz:box", run=_nothing, on_drag=_nothing, on_release=_nothing),
)


def with_windows(registry):
    pack = Pack("fuzz", "fuzz")
    for each in DEFINITIONS:
        add_definition(pack, each)
    extended = assemble([*registry.packs, pack])
    extended.packs = [*registry.packs, pack]
    return extended
