"""The HUD of a view that several share: what is common once, a panel for each, and their tiles."""

from torchfall.render.scene import Scene
from torchfall.render.viewport import Box
from torchfall_launcher.app import App
from torchfall_launcher.play.hud import labels
from torchfall_launcher.play.windows.interface import MARGIN
from torchfall_launcher.screens.seat_play import SeatPlay
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Rect

USUAL_HEIGHT, HEADING, PANEL_WIDTH = 116, 10, 426  # with room for ten relics in a row
MOST_HEIGHT, MOST_UNIT = 0.68, 0.75  # of the view's, for all panels together and for their text
SMALL_UNIT = 1.5  # which is not made smaller


def _panel_unit(count: int, box: Box, view_unit: float) -> float:
    largest = max(MOST_UNIT * view_unit, min(view_unit, SMALL_UNIT))
    unit = min(MOST_HEIGHT * box[3] / (count * USUAL_HEIGHT), largest)
    return max(1, unit // 0.5 / 2)


def _draw_panel(app: App, play: SeatPlay, scene: Scene, seconds: float) -> None:
    canvas, view, panel = app.canvas, play.session.view, play.panel
    assert view.own
    if owner := play.owner_in(scene):
        with panel.fading.part("heading"):
            canvas.fill(Rect(2, MARGIN - 2, 2, canvas.height - MARGIN), owner[1])
            tint = owner[1] if view.own.alive else theme.DIM
            canvas.text(canvas.font.fitted(owner[0], 140), MARGIN + 1, MARGIN - 2, tint)
    panel.reserved, play.parts.scene = {"top_left": HEADING}, scene
    panel.draw(scene, view, seconds, is_listening=False)
    panel.fading.apply(scene, seconds)


def draw_shared_hud(
    app: App, group: list[SeatPlay], scene: Scene, box: Box, seconds: float
) -> None:
    """The first of the `group` is the one whose `scene` it is."""
    canvas, leader, (left, top, width, _) = app.canvas, group[0], box
    in_order = sorted(group, key=lambda each: each.seat.place)
    with app.turn_of(leader.seat), canvas.region("common", box, clips=True):
        common, view_unit = leader.common, canvas.unit
        unit = _panel_unit(len(group), box, view_unit)
        stacked = [each.panel.heights for each in in_order]
        heights = [h.get("top_left", 0) + h.get("bottom_left", 0) + 2 * MARGIN for h in stacked]
        common.reserved, leader.parts.scene = {"top_left": sum(heights) * unit / view_unit}, scene
        leader.draw_under_the_hud(scene, common, seconds)
        labels.draw_owners(canvas, scene)
        common.draw(scene, leader.session.view, seconds, is_listening=False)
        common.fading.apply(scene, seconds)
    for play, height in zip(in_order, heights, strict=True):
        area = left, top, min(width, round(PANEL_WIDTH * unit)), round(height * unit)
        with app.turn_of(play.seat), canvas.region(f"panel {play.seat.place}", area, unit):
            _draw_panel(app, play, scene, seconds)
        top += area[3]
    for play in in_order:
        with play.turn():
            tile = play.seat.tile or box
            is_at_the_top, ends_halfway = tile[1] == box[1], tile[1] + tile[3] < box[1] + box[3]
            play.interface.moved = {"bottom": "top"} if ends_halfway else {}
            play.interface.owner = play.owner_in(scene)
            taken = {place: common.heights.get(place, 0) for place in ("top", "top_right")}
            ratio = is_at_the_top * view_unit / canvas.unit
            play.interface.reserved = {place: high * ratio for place, high in taken.items()}
            play.interface.draw_world(scene, play.session.view, seconds)
            play.draw_own(scene, seconds)
