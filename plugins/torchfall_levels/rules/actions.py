"""What a rule can do to a room and those in it."""

import functools
from typing import Annotated

from msgspec import Meta

from torchfall import api
from torchfall.api import TILE, Mistake, about, for_players, refers_to
from torchfall_levels.events import Answered
from torchfall_levels.mechanisms import Gate, Lever
from torchfall_levels.rule_format import Named
from torchfall_levels.rules.conditions import having
from torchfall_levels.rules.moment import Moment, is_player
from torchfall_levels.rules.steps import Action, Text, Where, Who, names

MOST_IN_A_ROOM, MOST_CHOICES = 2500, 4
_Gates = Annotated[str, names("gate"), about("Those with a name, or else all.")]
_Whom = Annotated[Who, about("To whom it is done.")]
_Line = Annotated[
    Text, about("`{player}` becomes a name, and `{score}` that counter."), for_players
]
_Gear = Annotated[str, names("gear"), refers_to("things", "A weapon, an item or a relic.")]
_Health = Annotated[float, about("Health.", 0, 1e6)]


class Say(Action, frozen=True):
    """Show players a line of text."""

    words = 'say "{text}"'
    text: _Line
    to: Annotated[Who, about("Who reads it.")] = "players"

    def run(self, moment: Moment) -> None:
        for player in moment.players(self.to):
            player.tell(moment.filled(self.text))


class Dialogue(Action, frozen=True):
    """Have somebody speak in a box. A rule for the event `answered` hears what is chosen."""

    words = '{speaker|someone} speaks: "{text}"'
    text: _Line
    speaker: Annotated[Text, about("The name over it."), for_players] = ""
    portrait: Annotated[str, refers_to("sprites", "Shown beside it.")] = ""
    choices: Annotated[
        tuple[Text, ...],
        Meta(max_length=MOST_CHOICES, description="What may be answered."),
        for_players,
    ] = ()
    to: Annotated[Who, about("Who is spoken to.")] = "player"

    def _answer(self, player: api.Player, choice: str) -> None:
        player.game.emit(Answered(player, self.speaker, choice))

    def run(self, moment: Moment) -> None:
        pages = [moment.filled(self.text)]
        for player in moment.players(self.to):
            chosen = functools.partial(self._answer, player)
            player.show_dialogue(
                self.speaker, pages, chosen, choices=self.choices, portrait=self.portrait
            )


class Banner(Action, frozen=True):
    """Show every player a banner."""

    words = 'banner "{text}"'
    text: _Line
    detail: Annotated[Text, about("A smaller line under it."), for_players] = ""

    def run(self, moment: Moment) -> None:
        moment.game.announce(moment.filled(self.text), moment.filled(self.detail))


def _set_gates(moment: Moment, who: str, *, open: bool) -> None:
    for gate in filter(None, (each.get(Gate) for each in having(moment, who, Gate))):
        gate.open = open


class Open(Action, frozen=True):
    """Open gates."""

    words = "open {gates|all gates}"
    gates: _Gates = ""

    def run(self, moment: Moment) -> None:
        _set_gates(moment, self.gates, open=True)


class Shut(Action, frozen=True):
    """Shut gates. Whoever stands in one is pushed aside."""

    words = "shut {gates|all gates}"
    gates: _Gates = ""

    def run(self, moment: Moment) -> None:
        _set_gates(moment, self.gates, open=False)


class SetLevers(Action, frozen=True):
    """Put levers up or down. That is no pull, and sets off no rule."""

    words = "put {levers|all levers} {down?down:up}"
    levers: Annotated[str, names("lever"), about("Those with a name, or else all.")] = ""
    down: Annotated[bool, about("Down, and not up.")] = False

    def run(self, moment: Moment) -> None:
        for lever in filter(None, (e.get(Lever) for e in having(moment, self.levers, Lever))):
            lever.down = self.down


class Spawn(Action, frozen=True):
    """Bring enemies, props or loot into the room."""

    words = "spawn {count} {thing} at {where}"
    thing: Annotated[str, refers_to("things", "An enemy, prop, weapon, item or relic.")]
    where: Annotated[Where, about("In a region, on tiles that are chosen at random.")] = "here"
    count: Annotated[int, about("How many.", 1, 100)] = 1
    name: Annotated[str, names("new"), about("What rules then call them.")] = ""

    def run(self, moment: Moment) -> None:
        if len(moment.room.entities()) + self.count > MOST_IN_A_ROOM:
            raise Mistake(f"rules may fill a room with at most {MOST_IN_A_ROOM:,} things")
        for x, y in moment.some_points(self.where, self.count):
            entity = moment.room.spawn(self.thing, x, y)
            if self.name:
                entity.add((Named(name=self.name),))


class Remove(Action, frozen=True):
    """Take things out of the game, with no death. Players stay."""

    words = "remove {who}"
    who: _Whom = "it"

    def run(self, moment: Moment) -> None:
        for entity in moment.entities(self.who):
            if not is_player(entity):
                entity.remove()


class Give(Action, frozen=True):
    """Hand players a weapon, an item or a relic."""

    words = "give {thing} to {who}"
    thing: _Gear
    who: _Whom = "player"

    def run(self, moment: Moment) -> None:
        for player in moment.players(self.who):
            player.give(self.thing)


class TakeAway(Action, frozen=True):
    """Take a weapon, an item or one copy of a relic from players."""

    words = "take {thing} from {who}"
    thing: _Gear
    who: _Whom = "player"

    def run(self, moment: Moment) -> None:
        for player in moment.players(self.who):
            player.take_away(self.thing)


class GiveCoins(Action, frozen=True):
    """Give players coins, or with a negative amount, take some."""

    words = "give {amount} coins to {who}"
    amount: Annotated[int, about("For each.", -100_000, 100_000)] = 10
    who: _Whom = "player"

    def run(self, moment: Moment) -> None:
        for player in moment.players(self.who):
            player.coins = min(max(player.coins + self.amount, 0), 1_000_000)


class Heal(Action, frozen=True):
    """Give health back."""

    words = "heal {who} by {amount}"
    amount: _Health = 20
    who: _Whom = "player"

    def run(self, moment: Moment) -> None:
        for entity in moment.entities(self.who):
            entity.heal(self.amount)


class Hurt(Action, frozen=True):
    """Deal damage."""

    words = "hurt {who} by {amount}"
    amount: _Health = 10
    who: _Whom = "player"
    damage_type: Annotated[Text, about("Any word, such as slash or fire.")] = "plain"

    def run(self, moment: Moment) -> None:
        for entity in moment.entities(self.who):
            entity.damage(self.amount, self.damage_type)


class ApplyStatus(Action, frozen=True):
    """Give a status effect, such as burning."""

    words = "put {status} on {who}"
    status: Annotated[str, refers_to("status_effects", "Which one.")]
    who: _Whom = "player"

    def run(self, moment: Moment) -> None:
        for entity in moment.entities(self.who):
            entity.apply(self.status)


class Teleport(Action, frozen=True):
    """Put someone in another place of the room."""

    words = "teleport {who} to {to}"
    to: Annotated[Where, about("In a region, a tile that is chosen at random.")]
    who: _Whom = "player"

    def run(self, moment: Moment) -> None:
        moved = [each for each in moment.entities(self.who) if each.room is moment.room]
        for entity, point in zip(moved, moment.some_points(self.to, len(moved)), strict=False):
            entity.move_to(*point)


class SetTiles(Action, frozen=True):
    """Paint a region, as when a bridge appears or a wall falls. The outer wall stays."""

    words = "paint {where} with {tile}"
    where: Annotated[Where, about("A region, or the tile under something.")] = "here"
    tile: Annotated[api.Paint, about("What it becomes.")] = "ground"

    def run(self, moment: Moment) -> None:
        room, edge = moment.room, api.BORDER * TILE
        cells = [
            (int(x // TILE), int(y // TILE))
            for x, y in moment.points(self.where)
            if edge <= x < room.width - edge and edge <= y < room.height - edge
        ]
        room.paint(self.tile, cells)
        for entity in room.entities(api.Layer.ENTITIES & ~api.Layer.PROP):
            entity.move_to(entity.x, entity.y)  # out of a new wall


class SetDarkness(Action, frozen=True):
    """Dim the room, or light it."""

    words = "set the darkness to {darkness}"
    darkness: Annotated[float, about("1 is black where nothing shines.", 0, 1)] = 0.8

    def run(self, moment: Moment) -> None:
        moment.room.darkness = self.darkness


def _middle(moment: Moment, where: str) -> list[tuple[float, float]]:
    points = moment.points(where)
    return points[len(points) // 2 :][:1]


class PlaySound(Action, frozen=True):
    """Play a sound."""

    words = "play {sound}"
    sound: Annotated[str, refers_to("sounds", "Which one.")]
    where: Annotated[Where, about("Where it comes from.")] = "here"

    def run(self, moment: Moment) -> None:
        for x, y in _middle(moment, self.where):
            moment.room.effect(x, y, sound=self.sound)


class ShowEffect(Action, frozen=True):
    """Play a sprite once, or shake the view."""

    words = "show {sprite|a shake} at {where}"
    sprite: Annotated[str, refers_to("sprites", "Which one.")] = ""
    where: Annotated[Where, about("Where it is shown.")] = "here"
    shake: Annotated[float, about("Pixels by which the view shakes.", 0, 32)] = 0

    def run(self, moment: Moment) -> None:
        for x, y in _middle(moment, self.where):
            moment.room.effect(x, y, self.sprite, shake=self.shake)


ACTIONS = tuple(each for each in Action.__subclasses__() if each.__module__ == __name__)
