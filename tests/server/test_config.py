import pytest

from support.network import key
from support.programs import torchfall
from torchfall.errors import Mistake
from torchfall.server.config import Config, read_config


def test_the_written_file_has_the_flags_and_is_never_overwritten(tmp_path):
    file = tmp_path / "новый.toml"
    done = torchfall("serve", "--write-config", file, "--name", 'A "b" \\', "--max-players", 3)
    assert done.returncode == 0
    assert read_config(file) == Config(name='A "b" \\', max_players=3)
    assert "# The message of the day" in (text := file.read_text("utf-8"))
    assert "exists already" in torchfall("serve", "--write-config", file).stderr
    assert file.read_text("utf-8") == text


def test_a_file_reads_the_same_however_it_was_saved(tmp_path):
    file = tmp_path / "server.toml"
    text = f'\ufeffName = "Кузня"\r\n\r\nMAX-PLAYERS = 3\r\nadmins = [" {key("Ada").upper()}"]\r\n'
    file.write_bytes(text.encode())
    assert read_config(file) == Config(name="Кузня", max_players=3, admins=(key("Ada"),))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("prot = 1", "unknown setting 'prot'; did you mean 'port'"),
        ("port = 70000", "port must be at most 65535"),
        ("max_players = 0", "max_players must be at least 1"),
        (f'passcode = "{"x" * 999}"', r"passcode must have at most \d+ characters"),
        ("passcode = 1234", "passcode must be text in quotes, not a whole number"),
        ('admins = "Ada"', r"admins must be a list in \[ \], not text"),
        ("mods = { bounty = true }", "mods's entry must be a table"),
        ('admins = ["Ada"]', "key"),
        ('bind = "home"', "IP address"),
        ("version = 2", "only version 1"),
        ("motd = hello", "text goes in quotes"),
        ("port =\u00a01", "there is a no-break space there"),
        ("motd = \u201chello\u201d", "left double quotation mark"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, message):
    (file := tmp_path / "server.toml").write_text(f'# ours\nname = "A"\n{line}\nseed = 1\n')
    with pytest.raises(Mistake, match=message) as caught:
        read_config(file)
    assert str(file) in str(caught.value) and "line 3" in str(caught.value)


def test_a_wrong_flag_is_named_as_it_was_typed():
    assert "--name must not be empty" in torchfall("serve", "--name", "").stderr
