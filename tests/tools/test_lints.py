"""`torchfall mod check` warns of what raises no error and does not work."""

from click.testing import CliRunner

from support.mods import write
from torchfall_launcher import cli


def warnings(folder, files):
    words = ["mod", "check", "--mods", str(write(folder, files))]
    result = CliRunner().invoke(cli.torchfall, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    lines = result.stdout.splitlines()
    return sorted(line.removeprefix("warning: ") for line in lines if line.startswith("warning"))


def test_an_animation_that_the_sprite_lacks(tmp_path):
    script = """
        game.enemy("imp", { sprite = "base:bat", behaviour = function(self)
          self:telegraph(0.1)
          self:wait(0.1, { animation = "move" })
          self:wait(0.1, { animation = "atack" })
          self:animate("guarding")
        end, components = { hit_box = { states = { guarding = { width = 4, height = 4 } } } } })
    """
    (warning,) = warnings(tmp_path, {"m": script})
    assert warning.startswith("m:imp: its sprite base:bat has no animation 'atack', but idle")


def test_keys_and_commands_that_clash(tmp_path):
    first = """
        local function nothing() end
        game.action("wave", { keys = { "e", "g" }, run = nothing })
        game.action("row", { keys = { "w" }, run = nothing, when = nothing })
        game.action("cheer", { keys = { "h" }, run = nothing, mode = "base:crawl" })
        game.chat_command("dance", { run = nothing })
    """
    second = """
        game.action("bow", { keys = { "g" }, run = print })
        game.action("sing", { keys = { "h" }, run = print, mode = "base:sandbox" })
        game.chat_command("dance", { run = function() end, mode = "base:crawl" })
    """
    assert warnings(tmp_path, {"a": first, "b": second}) == [
        "a:dance: /dance is also b:dance, and reaches only one of them",
        "a:wave: its key 'e' also works the control 'Take, open, buy'",
        "a:wave: its key 'g' also works b:bow",
        "b:bow: its key 'g' also works a:wave",
        "b:dance: /dance is also a:dance, and reaches only one of them",
    ]
