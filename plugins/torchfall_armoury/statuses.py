"""What weapons and items leave on those they hit."""

from torchfall.api import Light, Prop, StatusEffect

STATUSES = (
    StatusEffect("burning", seconds=2.5, prop="flames", damage_per_second=4, damage_type="fire"),
    StatusEffect("chilled", seconds=3, prop="rime", speed_factor=0.4),
    StatusEffect("dazed", seconds=1.2, prop="stars", speed_factor=0.1),
)

PROPS = (
    Prop("flames", sprite="burning", components=(Light(radius=36, colour="#904818", flicker=0.2),)),
    Prop("rime", sprite="chilled"),
    Prop("stars", sprite="dazed"),
)
