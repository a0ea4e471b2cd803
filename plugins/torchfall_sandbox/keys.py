"""The sandbox's keys: pause, a single step, and a click that kills or opens."""

from torchfall.api import Action, Interacted, Interactive, Layer, Player, tr

CLICK_RADIUS = 10


def toggle_pause(player: Player, *aim: float) -> None:
    player.game.paused = not player.game.paused


def step(player: Player, *aim: float) -> None:
    player.game.paused = True
    player.game.step()


def click(player: Player, x: float, y: float) -> None:
    for entity in player.room.near(x, y, CLICK_RADIUS, Layer.ENEMY | Layer.PROP):
        if (prompt := entity.get(Interactive)) and prompt.verb:
            player.game.emit(Interacted(player, entity))
            return
        if entity.health:
            entity.kill()
            return


def state(player: Player) -> str:
    game = player.game
    return (
        tr("Paused at {seconds} s", seconds=f"{game.time:.2f}")
        if game.paused
        else tr("God mode") * player.invulnerable
    )


ACTIONS = (
    Action("pause", run=toggle_pause, keys=("f5",), admin=True, mode="sandbox"),
    Action("step", name="Single step", run=step, keys=("f6",), admin=True, mode="sandbox"),
    Action(
        "click", name="Kill or open", run=click, keys=("mouse2", "x"), admin=True, mode="sandbox"
    ),
)
