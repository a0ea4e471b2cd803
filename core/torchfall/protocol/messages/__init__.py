"""Every message, declared once with its bounds. On the wire each is a msgpack array, tag first.

Messages go on the reliable stream, but for `Inputs`, the pieces of files and the requests for
them, and all `Snapshot`s that are not keyframes. A visit opens like this, with the two
`Confirm`s only where there is a passcode:

    Hello  ->  Challenge  ->  Join  ->  (Offer  ->  Confirm  ->  Confirm)  ->  Admitted

`Hello`, `Ask` and `Status` only ever gain fields at their end, so any two versions can tell each
other what they are.
"""

from torchfall.protocol.messages.base import *
from torchfall.protocol.messages.builds import *
from torchfall.protocol.messages.files import *
from torchfall.protocol.messages.from_client import *
from torchfall.protocol.messages.hosting import *
from torchfall.protocol.messages.interface import Node as Node
from torchfall.protocol.messages.interface import UseWidget as UseWidget
from torchfall.protocol.messages.interface import WindowPatch as WindowPatch
from torchfall.protocol.messages.lobby import *
from torchfall.protocol.messages.revision import Revision as Revision
from torchfall.protocol.messages.run import *
from torchfall.protocol.messages.seats import *

FromClient = (
    Hello | Ask | Join | Confirm | WantPieces | Choose | ChooseMode | ChooseSeed | Active
    | Start | Kick | Watch | Pause | Say | Act | Pick | PointAt | Inputs | ChooseDifficulty
    | Travel | Resume | Unlocks | AskRecords | AskBuild | ChooseConditions | GiveUp | UseWidget
    | ForSeat | Sit | Stand | OpenUp | CallVote | CastVote | Mute | Spectate
)  # fmt: skip
FromServer = (
    Status | Challenge | Offer | Confirm | Admitted | Answer | Piece | Lobby | RoomData
    | Snapshot | Kit | Minimap | Party | Notice | Summary | Revision | ModStates | Menu
    | Earnings | Records | WindowPatch | Build | Relics | ForSeat | Seated | Unseated | SameRoom
    | Access | NewPasscode | Standing | Dismissed
)  # fmt: skip
