"""What scripts have set for one player's screen alone: its camera, music and objective."""

from typing import Annotated

from msgspec import Meta

from torchfall import api
from torchfall.engine.marks import SAVED
from torchfall.engine.state import MechanicState, Player
from torchfall.protocol.catalog import Amount, Text
from torchfall.protocol.messages import Count


class Screen(MechanicState):
    """Entities are ids, and 0 is none."""

    camera_changes: Annotated[Count, SAVED] = 0
    camera_point: Annotated[tuple[Amount, Amount] | None, SAVED] = None
    camera_target: Annotated[Count, SAVED] = 0
    camera_zoom: Annotated[float, Meta(ge=0.5, le=4), SAVED] = 1
    camera_is_free: Annotated[bool, SAVED] = False
    own_music: Annotated[str, SAVED] = ""
    own_objective: Annotated[tuple[Text, Count, Amount | None] | None, SAVED] = None


def own_objective(player: Player) -> api.Objective | None:
    if (kept := Screen.of(player).own_objective) is None:
        return None
    return api.Objective(kept[0], player.world.entity(kept[1]), kept[2])
