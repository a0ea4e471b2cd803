"""Teams, the table of which are hostile, and the masks by which attacks and searches go.

A body's side is its team's bit, or with no team its layer. A mask that people write has layers
alone. In one that an entity uses, PLAYER and ENEMY stand for its foes and its friends, whichever
way round is usual for its kind. So an attack turns when its attacker changes sides.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from torchfall.api import ENEMIES, PLAYERS, Layer
from torchfall.errors import Mistake
from torchfall.kernels.tables import FIRST_TEAM_BIT, MOST_TEAMS

NO_TEAM, PLAYERS_TEAM, ENEMIES_TEAM = range(3)
LONGEST_NAME = 32
ALL_TEAMS = (1 << MOST_TEAMS) - 1 << FIRST_TEAM_BIT
_PLAYER, _ENEMY = int(Layer.PLAYER), int(Layer.ENEMY)


def team_bit(team: int) -> int:
    return 1 << FIRST_TEAM_BIT + team - 1 if team else 0


@dataclass
class Teams:
    """Teams are numbered as they are first named. Any two are hostile until a script says not."""

    names: list[str] = field(default_factory=lambda: ["", PLAYERS, ENEMIES])
    foes: list[int] = field(
        default_factory=lambda: [ALL_TEAMS & ~team_bit(team) for team in range(MOST_TEAMS + 1)]
    )
    """For each team, the bits of those that it is hostile to."""
    friendly_fire: bool = False
    are_usual: bool = True
    """While the nearest foe is the nearest player: until a team, hostility or body is changed."""

    def number(self, name: str) -> int:
        if name not in self.names:
            if not isinstance(name, str) or len(name) > LONGEST_NAME:
                raise Mistake(f"a team's name is text of at most {LONGEST_NAME} characters")
            if len(self.names) > MOST_TEAMS:
                raise Mistake(f"a run may have at most {MOST_TEAMS} teams")
            self.names.append(name)
        return self.names.index(name)

    def are_hostile(self, team: int, other: int) -> bool:
        return bool(team and self.foes[team] & team_bit(other))

    def set_hostile(self, team: int, other: int, hostile: bool) -> None:
        if not (team and other):
            raise Mistake("what has no team is nobody's foe: name two teams")
        self.are_usual = False
        for one, another in ((team, other), (other, team)):
            self.foes[one] = self.foes[one] & ~team_bit(another) | team_bit(another) * hostile

    def exceptions(self) -> list[tuple[str, str]]:
        """The pairs that are not as usual: two teams at peace, or one that fights itself."""
        pairs = ((a, b) for a in range(1, len(self.names)) for b in range(a, len(self.names)))
        unusual = (pair for pair in pairs if self.are_hostile(*pair) == (pair[0] == pair[1]))
        return [(self.names[a], self.names[b]) for a, b in unusual]

    def restore_exceptions(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.foes = Teams().foes
        for name, other in pairs:
            self.set_hostile(self.number(name), self.number(other), name == other)

    def sides(self, mask: int, team: int, *, of_an_enemy: bool) -> int:
        """The sides that a mask of layers stands for, for a member of a team."""
        foe, friend = (_PLAYER, _ENEMY) if of_an_enemy else (_ENEMY, _PLAYER)
        foes = self.foes[team]
        return mask | (foes if mask & foe else 0) | (ALL_TEAMS & ~foes if mask & friend else 0)
