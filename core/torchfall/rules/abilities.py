"""Abilities: the one thing that a class can do besides using gear."""

from torchfall import api
from torchfall.api.space import ticks
from torchfall.engine import lag
from torchfall.engine.bodies import cue
from torchfall.engine.shots import Volley, fire_filtered
from torchfall.engine.state import Player
from torchfall.engine.stats import stat
from torchfall.protocol.controls import Button
from torchfall.protocol.cues import CueKind
from torchfall.rules.cooldowns import start_cooldown, ticks_left

OPTIONAL = True
ABILITY = "ability"


def volley_of(player: Player, ability: api.Ability) -> Volley | None:
    volley = Volley(ability.projectile, player.facing, ability.count, ability.spread)
    return volley if ability.projectile else None


def on_press(player: Player, buttons: int) -> None:
    if not (buttons & Button.ABILITY and (ability := player.hero.ability)):
        return
    call = player.world.bus.call_as
    with lag.as_seen_by(player):
        is_refused = (
            ticks_left(player, ABILITY)
            or call(player.hero.id, ability.use, player, failed=False) is False
        )
    if is_refused:
        cue(player, CueKind.REFUSED)
    else:
        if volley := volley_of(player, ability):
            call(player.hero.id, fire_filtered, player, volley, "", True)
        if ability.effect or ability.sound or ability.shake:
            player.effect(ability.effect, ability.sound, shake=ability.shake)
        start_cooldown(player, ABILITY, ticks(ability.cooldown * stat(player, "ability_cooldown")))
        player.world.bus.emit(api.AbilityUsed(player))
