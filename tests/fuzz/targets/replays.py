"""A replay, changed as a file or inside its blocks: read through, and sought in."""

import contextlib

import msgspec

from fuzz.cases import Case, Target, clear
from fuzz.mutation import packed
from support.programs import ROOT
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.replays import format
from torchfall.replays.format import Kind
from torchfall.replays.playback import Playback, read_through
from torchfall.replays.reader import Replay

SAMPLE = ROOT / "tests" / "samples" / "replay-1.replay"
KEPT_MESSAGES = 30


class Replays(Target):
    """In the setting `heads` the parts are those of stretches, and in `messages` a keyframe's."""

    most_piled = 6

    def __init__(self, registry, folder):
        self._path, self._decode = folder / "case.replay", messages.Decoder(messages.FromServer)
        with contextlib.closing(Replay(SAMPLE)) as sample:
            catalog, heads = sample._catalog, sample.stretches
            self._start = SAMPLE.read_bytes()[: catalog.start + catalog.length]
            keyframe, records = sample.records(1)
        self._head, self._body = heads[1], (keyframe, records[:KEPT_MESSAGES])
        self.seeds = [
            Case("file", [self._stretch(self._head, self._body)]),
            Case("heads", [packed(msgspec.to_builtins(heads[1]))]),
            Case("messages", [data for part in self._body for *_, data in part]),
        ]

    @staticmethod
    def _stretch(head, body):
        return format.block(Kind.STRETCH, head, msgspec.msgpack.encode(body))

    def form_of(self, case):
        return None if case.setting == "file" else "msgpack"

    def screen(self, case, part):
        if case.setting == "heads":
            msgspec.msgpack.decode(part, type=format.Stretch)
        else:
            self._decode(part)

    def use(self, case):
        blocks = case.parts
        if case.setting == "heads":
            blocks = [self._stretch(msgspec.Raw(part), self._body) for part in case.parts]
        elif case.setting == "messages":
            records = [(self._head.first_tick + n, 0, part) for n, part in enumerate(case.parts)]
            blocks = [self._stretch(self._head, ([], records))]
        self._path.write_bytes(self._start + b"".join(blocks))
        try:
            with contextlib.closing(Replay(self._path)) as replay:
                read_through(replay)
                playback = Playback(replay, None)
                playback.seek((replay.first_tick + replay.last_tick) // 2)
                for track in playback.tracks[:4]:
                    playback.follow(track)
        except Mistake as mistake:
            return clear(mistake)
