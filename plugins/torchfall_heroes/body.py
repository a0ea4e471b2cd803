"""What every class is built on: its hit box and its torchlight."""

from torchfall.api import Box, HitBox, Light

# The hit box is smaller than the sprite, so that a near miss is a miss.
BODY = (HitBox(box=Box(8, 10, y=2)), Light(radius=120, colour="#7c6840", flicker=0.02))
