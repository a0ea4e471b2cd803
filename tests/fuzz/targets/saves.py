"""A save, changed inside its compression: resumed by a server, played on, and saved again."""

import gzip

import msgspec

from fuzz.cases import Case, Target, clear
from fuzz.hosting import Hosted
from fuzz.mutation import packed
from support.programs import ROOT
from torchfall.engine.entity_capture import FIELDS
from torchfall.errors import Mistake
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall.saves.capture import capture
from torchfall.saves.format import from_bytes, to_bytes
from torchfall.saves.references import check_references
from torchfall.server import runs

SAMPLES = ROOT / "tests" / "samples" / "saves-1"
KEPT_ENTITIES = 8


def _spelt_out(value):
    """With the fields that a save leaves out, so that they can be changed."""
    if isinstance(value, msgspec.Struct):
        value = dict(
            zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        )
    if isinstance(value, dict):
        return {key: _spelt_out(part) for key, part in value.items()}
    return list(map(_spelt_out, value)) if isinstance(value, list | tuple) else value


class Saves(Target):
    """In the setting `file`, the compression itself is what is changed."""

    is_a_series, most_piled = False, 8

    def __init__(self, registry, folder):
        self._registry, self._path = registry, folder / "case.save"
        self.words = [*registry["things"].ids, *registry["status_effects"].ids]
        files = [(SAMPLES / name).read_bytes() for name in ("crawl.save", "puzzles.save")]
        self.seeds = [Case("file", files[:1])]
        self.seeds += [Case("inside", [packed(_spelt_out(from_bytes(data)))]) for data in files]
        small = _spelt_out(from_bytes(files[0]))
        players = [each for each in small["entities"] if each["character"]]
        small["entities"] = sorted(
            {e["id"]: e for e in players + small["entities"][-KEPT_ENTITIES:]}.values(),
            key=lambda each: each["id"],
        )
        for each in small["entities"]:
            each["fields"] = dict.fromkeys((*FIELDS, "max_health", "facing"), 1.0) | each["fields"]
        small["entities"][-1]["glide"] = [99.0, 99.0, 30]
        self.seeds.append(Case("inside", [packed(small)]))

    def form_of(self, case):
        return "msgpack" if case.setting == "inside" else None

    def screen(self, case, part):
        check_references(from_bytes(gzip.compress(part, 0)))

    def use(self, case):
        (data,) = case.parts
        self._path.write_bytes(data if case.setting == "file" else gzip.compress(data, 1))
        with Mods(self._registry) as mods, Hosted(mods) as hosted:
            try:
                runs.resume(hosted.server, self._path)
            except Mistake as mistake:
                return clear(mistake)
            ada = hosted.join("Ada")
            hosted.play(6)
            hosted.join("Bob").send(messages.Choose(ada.session.seat.hero, True))
            hosted.play(6)
            if run := hosted.server.run:
                from_bytes(to_bytes(capture(run.world, run.info, [])))
                runs.finish(hosted.server, "it is tried")
                hosted.tick()
            # Lasting data is its plugin's own, so a fault that it causes there is no finding.
            return None
