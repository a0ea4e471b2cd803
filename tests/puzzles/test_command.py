import pytest

from support.programs import ROOT, torchfall


@pytest.mark.parametrize(
    ("written", "moves", "expected", "warns"),
    [
        (b"2 5\nLR~+.\n.....\n", "dd", "2 5\nNO CLEAR\n..L+.\n.....\n", False),
        (b"\xef\xbb\xbfLR~+.\r\n.....\r\n\r\n", "DDD", "2 5\nCLEAR\n.._L.\n.....\n", False),
        (b"9 9\nL+", "", "9 9\nNO CLEAR\nL+\n", True),
    ],
)
def test_the_outcome_is_exact(tmp_path, written, moves, expected, warns):
    (stage := tmp_path / "étape.txt").write_bytes(written)
    done = torchfall("puzzle", "-f", stage, "-m", moves, "-o", tmp_path / "out")
    assert (done.returncode, done.stdout, "warning" in done.stderr) == (0, "", warns)
    assert (tmp_path / "out").read_bytes() == expected.encode()


def test_a_bad_stage_is_one_line_and_writes_nothing(tmp_path):
    (stage := tmp_path / "s.txt").write_text("L.\n.Z\n")
    done = torchfall("puzzle", "-f", stage, "-m", "d", "-o", tmp_path / "out")
    assert done.stderr == f"torchfall: {stage}, line 2, column 2: unknown character 'Z'\n"
    assert done.returncode == 1 and not (tmp_path / "out").exists()


def test_a_stage_is_generated_recorded_and_checked(tmp_path):
    stage, case = tmp_path / "s.txt", tmp_path / "case.toml"
    solution = torchfall("puzzle", "generate", "--seed", 1, "--difficulty", 1, "-o", stage).stderr
    played = "puzzle", "-f", stage, "-m", solution.split()[2], "--record", case
    assert torchfall(*played).stdout.splitlines()[1] == "CLEAR"
    assert "left as it is" in torchfall(*played).stderr
    shipped = ROOT / "plugins/torchfall_puzzles/assets/puzzles/glade"
    done = torchfall("puzzle", "check", stage, case, shipped)
    assert done.returncode == 0 and len(done.stdout.splitlines()) == 9
    case.write_text(case.read_text().replace("\nCLEAR", "\nNO CLEAR"))
    stage.write_text("LT+")
    done = torchfall("puzzle", "check", stage, case)
    assert done.returncode == 1 and "cannot be solved" in done.stderr and "now give" in done.stderr
