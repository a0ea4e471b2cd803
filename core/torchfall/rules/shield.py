"""Shield: a `RechargingShield` soaks hits before the health does, and refills when left alone."""

from torchfall import api
from torchfall.engine.components import having
from torchfall.engine.state import World
from torchfall.kernels.tables import STEP, Rows
from torchfall.protocol.cues import HitStrength

OPTIONAL = True


def on_hits(world: World, hits: Rows) -> None:
    if not (shielded := world.population.by_component.get(api.RechargingShield)):
        return
    spared = set()  # by the moment of mercy that follows a player's first hit
    for index, id in enumerate(hits["target_id"].tolist()):
        entity, hit = shielded.get(id), hits[index]
        if entity is None or (not hit["lingers"] and (entity.row.safe_ticks or id in spared)):
            continue
        if entity.row.mercy_ticks and not hit["lingers"]:
            spared.add(id)
        if hit["dealt"] > 0 and (shield := entity.get(api.RechargingShield)):
            soaked = min(float(hit["dealt"]), max(0, shield.strength - shield.soaked))
            shield.soaked, shield.wait = shield.soaked + soaked, shield.delay
            hit["dealt"] -= soaked
            hit["effect"] = HitStrength.RESISTED if soaked else hit["effect"]


def on_tick(world: World) -> None:
    for entity, shield in having(world, api.RechargingShield):
        if shield.wait > STEP / 2:
            shield.wait = max(0, shield.wait - STEP)
        elif entity.alive:
            shield.soaked = max(0, shield.soaked - shield.rate * STEP)
