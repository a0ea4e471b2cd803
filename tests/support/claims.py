"""Ties each built-in definition to a test of what its description says."""


class Claims(dict):
    """`@claims("sword")` makes a function of an arena the test of `base:sword`."""

    def __call__(self, name):
        return lambda check: self.setdefault(f"base:{name}", check)


def lost(entity):
    return entity.max_health - entity.health


def things(arena, thing):
    return [each for each in arena.room.entities() if each.definition.id == thing]
