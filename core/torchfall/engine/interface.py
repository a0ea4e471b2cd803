"""All the windows that one player is shown, by their numbers, and that player's answers to them.

They are the HUD's widgets, what scripts have shown, and the components that are seen or heard.
An answer is checked against the interface as it is now, and not as it was sent.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from torchfall import api
from torchfall.api import ui
from torchfall.engine import windows
from torchfall.engine.events import deliver
from torchfall.engine.fog import hidden_from
from torchfall.engine.state import Entity, Player, Room
from torchfall.engine.widgets import Flat, flattened, node_from
from torchfall.engine.window_state import ShownWindow
from torchfall.errors import Mistake
from torchfall.protocol.catalog import MOST_OF_A_KIND
from torchfall.protocol.messages import Node, UseWidget
from torchfall.protocol.messages.interface import CONTROLS, MOST_NODES, MOST_WINDOWS, keys_of
from torchfall.text import shortened

FIRST_SHOWN, FIRST_COMPONENT = MOST_OF_A_KIND, 1 << 30
"""A HUD widget's window has its number in the registry."""
COMPONENTS = api.NamePlate, api.Emitter, api.LoopingSound
PUBLIC_PARTS = {*ui.PARTS} - {"slots", "relics", "prices", "prompt_key"}
STACKS = {"map": "top_right", "vitals": "top_left"}
ICON_SIDE, MAP_BAR = 12, (86, 13)


class Offered(NamedTuple):
    """One window of a player's, and the HUD widget or the script's window that it is."""

    flat: Flat
    source: api.HudWidget | ShownWindow | None


def _line(widget: api.HudWidget, text: str, bar: float | None) -> ui.Widget:
    """A widget that has only `text`, `bar` and `icon`."""
    is_at_the_map = widget.place == "map"
    width, height = MAP_BAR if is_at_the_map else (0, 0)
    colour = "" if widget.colour == "#ffffff" and bar is None else widget.colour
    body = (
        ui.Text(text, colour or "bright", lines=1)
        if bar is None
        else ui.Bar(bar, text, colour, id=widget.mechanic, width=width, height=height)
    )
    has_icon = widget.icon or not is_at_the_map
    side = 0 if is_at_the_map else ICON_SIDE
    icon = ui.Icon(widget.icon, width=side, height=side)
    return ui.Row([icon, body] if has_icon else [body], 2)


def _asked(player: Player, widget: api.HudWidget) -> object:
    """What its functions say now. It is the same for as long as the widget looks the same."""
    call = player.world.faults.call
    if widget.content:
        return call(widget.content, player)
    if not (widget.text or widget.bar):
        return widget.part or None
    bar = call(widget.bar, player) if widget.bar else None
    if widget.bar and not isinstance(bar, int | float):
        return None
    text = str(call(widget.text, player) or "") if widget.text else ""
    if bar is None:
        return (text, None) if text else None
    return text, round(min(1.0, max(0.0, bar)), 2)


def _hud_window(player: Player, widget: api.HudWidget, asked: Any) -> Offered | None:
    if not widget.content:
        asked = ui.Part(asked) if isinstance(asked, str) else _line(widget, *asked)
    place = STACKS.get(widget.place, widget.place)
    root = Node("window", id=widget.id, place=place, x=widget.x, y=widget.y, order=widget.order)
    if widget.modal:
        root = replace(root, modal=True, closable=bool(widget.on_close), pauses=True)
    try:
        return Offered(flattened(root, asked, player.world.registry), widget)
    except Mistake as mistake:
        player.world.faults.report(widget.content or widget.text, mistake)
        return None


def _hud(player: Player, widgets: Iterable[api.HudWidget]) -> Iterator[tuple[int, Offered]]:
    world, kept = player.world, player.hud
    number, hidden = world.registry["hud_widgets"].number, player.hidden_widgets
    for widget in widgets:
        if widget.id in hidden or (widget.place == "vitals" and player.actions_only):
            continue
        if (asked := _asked(player, widget)) is None:
            continue
        before = kept.get(widget.id)
        if not (before and before[0] is widget and before[1] == asked):
            before = kept[widget.id] = widget, asked, _hud_window(player, widget, asked)
        if before[2]:
            yield number(widget.id), before[2]


def _markers_of(flat: Flat, room: Room) -> Flat | None:
    """Of a window in another room."""
    markers = [replace(node, depth=1) for node in flat.nodes if node.kind == "marker"]
    place = room.plan.x, room.plan.y
    root = Node("window", id=flat.nodes[0].id, place="elsewhere", room=place)
    return Flat([root, *markers], []) if markers else None


def _shown(player: Player, room: Room, hidden: set[int]) -> Iterator[tuple[int, Offered]]:
    world, team = player.world, player.team
    state = world.windows
    for window in [w for id in (player.id, 0) for w in state.by_player.get(id, {}).values()]:
        spec = window.spec
        is_for_it = spec.team in ("", team) and player.id not in window.left_by
        if not is_for_it or spec.author in state.absent_authors:
            continue
        anchor = world.population.by_id.get(spec.entity)
        if not windows.is_open(world, window) or (spec.entity and not anchor):
            continue
        where = anchor.room if anchor else room if spec.room is None else world.rooms[spec.room]
        if anchor and not _sees(player, anchor, hidden if where is room else None):
            continue
        try:
            flat: Flat | None = windows.flat_of(world, window)
        except Mistake:
            continue  # it was saved with a sprite that is absent now
        if flat := flat if where is room or not flat else _markers_of(flat, where):
            yield FIRST_SHOWN + window.number, Offered(flat, window)


def _sees(player: Player, entity: Entity, hidden: set[int] | None) -> bool:
    hidden = hidden_from(player, entity.room) if hidden is None else hidden
    return entity.id not in hidden and entity.row.owner in (0, player.id)


def _component_node(entity: Entity, part: api.Component) -> Node:
    fields, registry = asdict(part) | {"depth": 1}, entity.world.registry
    if isinstance(part, api.NamePlate):
        return node_from(fields | {"kind": "text", "text": shortened(part.text, 60), "lines": 1})
    if isinstance(part, api.LoopingSound):
        return node_from(fields | {"kind": "sound", "sound": registry["sounds"].number(part.sound)})
    sprite = registry["sprites"].number(str(fields["sprite"]))
    return node_from(fields | {"kind": "emitter", "sprite": sprite})


def _components(player: Player, room: Room, hidden: set[int]) -> Iterator[tuple[int, Offered]]:
    by_component, call = player.world.population.by_component, player.world.faults.call
    bearers = {id: e for kind in COMPONENTS for id, e in by_component.get(kind, {}).items()}
    for id, entity in bearers.items():
        if entity.room is room and _sees(player, entity, hidden):
            parts = [entity.components[kind] for kind in COMPONENTS if kind in entity.components]
            nodes = filter(None, (call(_component_node, entity, part) for part in parts))
            root = Node("window", place="entity", entity=id, order=-1000)
            yield FIRST_COMPONENT + id % FIRST_COMPONENT, Offered(Flat([root, *nodes], []), None)


def interface_of(player: Player, room: Room | None = None) -> dict[int, Offered]:
    """`room` is the one that it watches. Past the limits, the last windows are left out."""
    room, found, size = room or player.room, dict[int, Offered](), 0
    hidden, hud = hidden_from(player, room), _hud(player, player.world.offered[api.HudWidget])
    for source in (hud, _shown(player, room, hidden), _components(player, room, hidden)):
        for number, offered in source:
            size += len(offered.flat.nodes)
            if size > MOST_NODES or len(found) == MOST_WINDOWS:
                return found
            found[number] = offered
    return found


def public_parts(player: Player) -> dict[int, list[Node]]:
    """The windows of its HUD that a spectator gets: parts which show nothing of its own."""
    parts = (each for each in player.world.offered[api.HudWidget] if each.part in PUBLIC_PARTS)
    plain = (each for each in parts if not (each.content or each.text or each.bar))
    return {number: each.flat.nodes for number, each in _hud(player, plain)}


def _checked_value(node: Node, given: object) -> object:
    """None if it is no value for that control."""
    if node.kind == "button":
        return True if node.id or given == node.text else None
    if node.kind == "toggle":
        return given if isinstance(given, bool) else None
    if node.kind == "text_field":
        return shortened(given[: node.longest]) if isinstance(given, str) else None
    if type(given) not in (int, float):
        return None
    assert isinstance(given, int | float)
    value = round(node.low + round((given - node.low) / node.step) * node.step, 6)
    value = min(max(value, node.low), node.high)
    return int(value) if value == int(value) else value


def _back_out(player: Player, source: api.HudWidget | ShownWindow) -> None:
    if isinstance(source, ShownWindow) and source.spec.player:
        windows.close(player.world, source)
    elif isinstance(source, ShownWindow):
        source.left_by.add(player.id)
    if source.on_close:
        player.world.faults.call(source.on_close, player)


def use_widget(player: Player, answer: UseWidget) -> None:
    """An answer to what is gone, greyed or not this player's changes nothing."""
    world, player.is_hud_stale = player.world, True
    watched = None if player.alive else world.population.by_id.get(player.watched_id)
    flat, source = interface_of(player, (watched or player).room).get(answer.window, (None, None))
    if flat is None or source is None or player.away:
        return
    if answer.key is None:
        if flat.nodes[0].closable:
            _back_out(player, source)
        return
    found = zip(keys_of(flat.nodes)[1:], flat.nodes[1:], flat.widgets, strict=False)
    for _, node, widget in [each for each in found if each[0] == answer.key][:1]:
        if node.kind in CONTROLS and node.enabled:
            _use(player, source, widget, _checked_value(node, answer.value), answer.is_typing)


def _use(
    player: Player,
    source: api.HudWidget | ShownWindow,
    widget: ui.Widget,
    value: object,
    is_typing: bool,
) -> None:
    world, is_a_button = player.world, isinstance(widget, ui.Button)
    if value is None:
        return
    if isinstance(source, ShownWindow) and not is_a_button:
        windows.change(world, source, widget, {"value": value})
    if is_typing and isinstance(widget, ui.TextField):
        return
    on_use: Callable[..., object] | None = getattr(widget, "on_use", None)
    if on_use:
        world.faults.call(on_use, player, *[value] * (not is_a_button))
    name = source.spec.name if isinstance(source, ShownWindow) else source.id
    deliver(world, api.WidgetUsed(player, name, widget.id, None if is_a_button else value))
