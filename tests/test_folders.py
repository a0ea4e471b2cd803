import threading

from torchfall.folders import HELD_SECONDS, write_atomically


def test_a_file_is_replaced_though_somebody_is_reading_it(tmp_path):
    """Only Windows minds."""
    write_atomically(path := tmp_path / "mods.json", b"old")
    with path.open("rb") as reader:
        threading.Timer(HELD_SECONDS, reader.close).start()
        write_atomically(path, b"new", durable=False)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]
