"""The party as clients know it, and the patches that bring them up to date."""

from collections.abc import Iterable

from msgspec.structs import replace

from torchfall.engine.state import Player
from torchfall.protocol import messages
from torchfall.protocol.messages import Member, encode
from torchfall.server import observe


def patch(old: list[Member], new: list[Member]) -> messages.Party:
    members, news = [], []
    for place, now in enumerate(new):
        if place < len(old) and old[place] == now:
            continue
        if place < len(old) and replace(old[place], health=now.health, x=now.x, y=now.y) == now:
            news.append((place, now.health, now.x, now.y))
        else:
            members.append((place, now))
    return messages.Party(len(new), members, news)


class Roster:
    """`members` is replaced when it changes, and a patch is encoded once for all who need it."""

    def __init__(self) -> None:
        self.members: list[Member] = []
        self._motes: dict[Player, tuple[object, list[int]]] = {}
        self._patches: dict[int, tuple[list[Member], bytes]] = {}

    def update(self, players: Iterable[Player]) -> None:
        known, self._motes = self._motes, {}
        for player in players:
            lasting, motes = known.get(player, (None, []))
            is_same = lasting is player.lasting
            self._motes[player] = player.lasting, motes if is_same else observe.motes(player)
        members = [observe.member(player, motes) for player, (_, motes) in self._motes.items()]
        if members != self.members:
            self.members, self._patches = members, {}

    def patch_from(self, old: list[Member]) -> bytes:
        if id(old) not in self._patches:
            self._patches[id(old)] = old, encode(patch(old, self.members))
        return self._patches[id(old)][1]
