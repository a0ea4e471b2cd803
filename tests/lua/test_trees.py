"""The same trees, in Python and in Lua."""

import pytest

from torchfall import api

TREE = "forever(selector(interrupt(hurt, sequence(a, interrupt(never, long), b)), sequence(condition(never), a), c))"
LUA = """
local forever, selector, interrupt = game.forever, game.selector, game.interrupt
local sequence, condition = game.sequence, game.condition
local function leaf(name, seconds)
  return function(self) storage.trail = (storage.trail or "") .. name; self:wait(seconds) end
end
local a, b, c, long = leaf("a", 0.1), leaf("b", 0.1), leaf("c", 0.5), leaf("L", 1)
local function hurt(self) return self.health < self.max_health end
local function never() storage.asked = game.time end
game.enemy("thinker", { sprite = "base:bat", behaviour = %s })
"""


def in_python(storage):
    def leaf(name, seconds):
        def run(self):
            storage["trail"] = storage.get("trail", "") + name
            yield self.wait(seconds)

        return run

    names = {name: leaf(name, seconds) for name, seconds in (("a", 0.1), ("b", 0.1), ("c", 0.5))}
    names |= {
        "long": leaf("L", 1),
        "hurt": lambda self: self.health < self.max_health,
        "never": lambda self: storage.update(asked=self.game.time),
    }
    return eval(TREE, vars(api) | names)


@pytest.mark.parametrize("language", ["python", "lua"])
def test_a_tree_runs_its_branches_and_is_interrupted_in_mid_order(modded, language):
    game = modded(LUA % TREE)
    thinker, storage = game.spawn("subject:thinker", 80), game.storage()
    if language == "python":
        thinker.behave(in_python(storage))
    game.run(90)
    assert storage["trail"] == "aLbaL"
    thinker.health -= 1
    game.run(8)
    assert storage["trail"] == "aLbaLc"
    asked = storage["asked"]
    game.run(20)
    assert storage["asked"] == asked  # the dropped branch's own interrupt asks no more
    thinker.heal(1)
    game.run(20)
    assert storage["trail"] == "aLbaLcaL"
    thinker.remove()
    game.run(2)
    asked = storage["asked"]
    game.run(20)
    assert (storage["asked"], game.faults) == (asked, [])


def test_an_error_in_a_leaf_names_the_leaf(modded):
    game = modded("""
        local function leaf(self)
          self:steer(0, 5)
          self:heal("lots")
        end
        game.enemy("e", { sprite = "", behaviour = game.interrupt(function() end, game.sequence(leaf)) })
    """)
    game.spawn("subject:e", 80)
    game.run(3)
    assert game.faults == [
        'subject, subject.lua:3: heal\'s amount must be a number, not the text "lots"'
    ]
