"""A mod's rooms, level sets and definitions, as TOML and from Tiled: read, built and played."""

import re
from pathlib import Path

from fuzz.cases import Case, Target, clear
from fuzz.hosting import Hosted
from support.programs import ROOT
from torchfall import api
from torchfall.content.assembly import assemble
from torchfall.content.data import formats_of
from torchfall.errors import Mistake
from torchfall.lua.mods import Mods
from torchfall.lua.sources import files_of_mod, source_of

FORMS = {".toml": "toml", ".tmx": "xml", ".tsx": "xml", ".tx": "xml", ".tmj": "json"}
FEW = 2


class Rooms(Target):
    """A setting is the path of the one file that differs from the sample's."""

    is_a_series, sample = False, "levels-1"

    def __init__(self, registry, folder):
        self._base, self._formats = registry, formats_of(registry.packs)
        _, files = files_of_mod(ROOT / "tests" / "samples" / self.sample, self._formats)
        self._files = {path: data for path, data in files.items() if "puzzles/" not in path}
        self.seeds = [Case(path, [data]) for path, data in self._files.items()] + self.more_seeds()
        self.words = [*registry["things"].ids, *registry["tiles"].ids]

    def more_seeds(self):
        rooms = sorted((ROOT / "plugins" / "torchfall_dungeon" / "assets" / "rooms").iterdir())
        texts = [re.sub(rb'thing = "(?!base:)', rb"\g<0>base:", p.read_bytes()) for p in rooms[::3]]
        return [Case("rooms/more.toml", [text]) for text in texts]

    def form_of(self, case):
        return FORMS.get(Path(case.setting).suffix)

    def use(self, case):
        files = self._files | {case.setting: case.parts[0]}
        if (source := source_of("m", Path("m"), files, self._formats)).error:
            return clear(source.error)
        try:
            registry = assemble([*self._base.packs, source.data], self._base)
        except Mistake as mistake:
            return clear(mistake)
        own = [each for each, _ in source.data.definitions]
        mode = next((each.id for each in own if isinstance(each, api.Mode)), "sandbox")
        with Mods(registry) as mods, Hosted(mods, mode=mode) as hosted:
            caller = hosted.join()
            if not (world := hosted.start()):
                return clear(caller.session.notices[-1].text)
            hosted.play(6)
            for room in [each for each in own if isinstance(each, api.RoomGenerator)][:FEW]:
                plans = [
                    api.RoomPlan(0, 0, "fight", api.Side.EAST, generator=room.id),
                    api.RoomPlan(1, 0, "fight", api.Side.WEST),
                ]
                try:
                    world.open_floor(1, plans)
                except Mistake as mistake:
                    return clear(mistake)
                hosted.play(2)
            return "".join(map(clear, world.faults.all))
