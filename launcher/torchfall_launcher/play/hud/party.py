"""The other players: a tag over each one in the room, and everyone's health down the side."""

from torchfall.client.view import View
from torchfall.protocol.messages import Member
from torchfall.render.figures import lies_on
from torchfall.render.player_marks import PlayerMark, marks_of
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect

TOP, STEP, MOST_LISTED, WIDTH = 5, 19, 7, 130
AIMED_WITHIN, OVER_THE_PLATE = 10, 12


def _others(view: View) -> list[Member]:
    return [m for m in view.party if view.own and m.entity != view.own.entity]


def draw_name_tags(canvas: Canvas, scene: Scene, view: View, aim: complex) -> None:
    """They would hide a fight. In a crowd, only one who is aimed at is named."""
    if scene.is_fighting and not scene.is_crowded:
        return
    others = (each for each in _others(view) if each.entity not in scene.reactions.company)
    here = [(member, place) for member in others if (place := scene.place_of(member.entity))]
    if scene.is_crowded:
        gaps = [abs(complex(*place) - aim) for _, place in here]
        here = [here[gaps.index(min(gaps))]] if gaps and min(gaps) < AIMED_WITHIN else []
    foes = scene.actors["id"][scene.sides.foes].tolist()
    for member, (x, y) in here:
        top = scene.sprite_cache.thing_top[member.hero] + OVER_THE_PLATE
        if any(lies_on(own, x, y + top) for own in scene.points[scene.sides.own].tolist()):
            continue
        x, y = on_canvas(canvas, scene, x, y + top)
        name = canvas.font.fitted(plain(member.name), 110)
        tint = theme.RED if member.entity in foes else scene.figures.players[member.entity].colour
        canvas.text(name, x, y - 9, tint if member.health else theme.DIM, align=CENTRE, opacity=0.9)


def _draw_name(canvas: Canvas, member: Member, mark: PlayerMark, y: float) -> None:
    x = 13 + canvas.text(mark.label, 9, y, mark.colour)
    name = canvas.font.fitted(plain(member.name), 90)
    x += 6 + canvas.text(name, x, y, mark.colour if member.health else theme.DIM)
    if not member.health:
        state, tint = (tr("away"), theme.DIM) if member.away else (tr("fallen"), theme.RED)
        canvas.text(state, x, y, tint)


def draw_party(canvas: Canvas, view: View, but: set[int]) -> Rect:
    """Of too many, the fallen and most hurt of the same room are listed."""
    shown = view.party, view.room, but
    return canvas.keep("party", shown, lambda: _draw_party(canvas, view, but))


def _draw_party(canvas: Canvas, view: View, but: set[int]) -> Rect:
    top, marks = TOP, marks_of(view.party)
    others = [each for each in _others(view) if each.entity not in but]
    rows, here = min(len(others), MOST_LISTED), view.room.place if view.room else None
    if len(others) > MOST_LISTED:
        others.sort(key=lambda m: (m.away or (m.x, m.y) != here, m.health / max(1, m.max_health)))
        others, unlisted = others[: MOST_LISTED - 1], others[MOST_LISTED - 1 :]
        fallen = sum(not (member.health or member.away) for member in unlisted)
        more = tr("and {count} more", count=len(unlisted))
        more += (", " + tr("{count} fallen", count=fallen)) * bool(fallen)
        canvas.text(more, 9, top + len(others) * STEP, theme.DIM)
    for index, member in enumerate(others):
        y = top + index * STEP
        _draw_name(canvas, member, marks[member.entity], y)
        canvas.bar(Rect(8, y + 9, 72, 7), member.health / max(1, member.max_health), theme.HEALTH)
    return Rect(8, 0, WIDTH, top + rows * STEP)


def draw_spectating(canvas: Canvas, view: View, keys: str, revival_hint: str) -> None:
    living = {member.entity: member.name for member in view.party if member.health}
    if not (view.own and living):
        return
    card = canvas.centred(250, 44, canvas.height // 2 - (66 if view.own.entity else 30))
    revival_hint = revival_hint if view.own.entity else ""
    canvas.panel(card)
    watched = living.get(view.own.watching)
    heading = tr("Watching {watched}", watched=plain(watched)) if watched else tr("You have fallen")
    hint = tr("{keys}: watch another", keys=keys) if len(living) > 1 else plain(revival_hint)
    canvas.label(heading, Rect(card.x + 8, card.y + 10, card.width - 16, 10), theme.GOLD)
    canvas.label(hint, Rect(card.x + 8, card.y + 24, card.width - 16, 10), theme.PALE)
