"""The traits of elite enemies: lasting status effects, each with a ring of its own shape."""

from torchfall.api import Damage, Died, Entity, Layer, Prop, Script, StatusEffect
from torchfall_bestiary.moves import mark

FOR_GOOD = 1_000_000
ARMOUR, LEAST_THROUGH = 4, 0.25
MENDING_RADIUS, MENDING_HEALTH = 48, 3


def deflect(elite: Entity, hit: Damage) -> None:
    if hit.target is elite:
        hit.amount = max(hit.amount - ARMOUR, hit.amount * LEAST_THROUGH)


def go_off(elite: Entity, event: Died) -> None:
    if event.entity is elite:
        mark(elite, "base:blast_mark", elite.x, elite.y, 0.9)


def mend_all(self: Entity) -> Script:
    while True:
        yield self.wait(1)
        for enemy in self.room.near(self.x, self.y, MENDING_RADIUS, Layer.ENEMY):
            enemy.heal(MENDING_HEALTH)


TRAITS = (
    StatusEffect(
        "swift", description="Moves half again as fast.", speed_factor=1.5,
        tags=("elite",), seconds=FOR_GOOD, prop="elite_swift",
    ),
    StatusEffect(
        "ironclad", description=f"Takes {ARMOUR} less from every hit.", on={Damage: deflect},
        tags=("elite",), seconds=FOR_GOOD, prop="elite_ironclad",
    ),
    StatusEffect(
        "volatile", description="Explodes a moment after it dies.", on={Died: go_off},
        tags=("elite",), seconds=FOR_GOOD, prop="elite_volatile",
    ),
    StatusEffect(
        "mending", description="Heals itself and those near it.",
        tags=("elite",), seconds=FOR_GOOD, prop="elite_mending",
    ),
)  # fmt: skip

PROPS = (
    Prop("elite_swift", sprite="elite_swift", flat=True),
    Prop("elite_ironclad", sprite="elite_ironclad", flat=True),
    Prop("elite_volatile", sprite="elite_volatile", flat=True),
    Prop("elite_mending", sprite="elite_mending", flat=True, behaviour=mend_all),
)
