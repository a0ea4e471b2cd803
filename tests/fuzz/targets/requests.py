"""A client's messages, handled by a server: at its door, in its lobby, and in runs."""

from fuzz.cases import Case, Target, clear
from fuzz.hosting import BUSY, Hosted
from fuzz.windows_plugin import with_windows
from support.network import identity
from torchfall.lua.mods import Mods
from torchfall.net.passcode import Exchange
from torchfall.net.transport import FROM_CLIENT
from torchfall.protocol import messages
from torchfall.protocol.messages import encode
from torchfall.protocol.messages.interface import keys_of
from torchfall.server import commands

PROOF = b"proof".ljust(64)
"""Stands for the right one, which differs with each challenge."""
SANDBOX_LINES = (
    "spawn slime 3", "give whip", "give 50", "god", "kill", "floor 2", "room chapel", "pause",
    "step", "help",
)  # fmt: skip


class Requests(Target):
    """A setting is who sends, and the mode that is being played, if any."""

    most_piled = 20

    def __init__(self, registry, folder):
        registry = with_windows(registry)
        self._registry, self.words = registry, [f"/{name}" for name in commands.COMMANDS]
        hero, digest = registry["things"].number("base:ranger"), registry["sprites"].by_number[0]
        hello = messages.Hello(messages.PROTOCOL, "1.0")
        offer = Exchange("secret", b"", as_server=False).offer
        join = messages.Join("Bob", identity("Bob").public, PROOF, offer)
        lobby = [
            messages.WantPieces([messages.Wanted(bytes.fromhex(digest.digest), 1, 0, 2)]),
            messages.CallVote("mode", mode=1), messages.CastVote(True),
            messages.Mute(2, True, True),
            messages.OpenUp("code", False, "", False), messages.Say("/vote kick Bob"),
            messages.Spectate(True), messages.Spectate(False),
            messages.Unlocks([0, 1]), messages.Active(),
            messages.ChooseMode(0), messages.ChooseDifficulty("hard"), messages.ChooseSeed(7),
            messages.AskRecords(), messages.Resume(), messages.Say("/ban 192.0.2.7"),
            messages.Say("/status"), messages.Choose(hero, True), messages.Say("/start"),
        ]  # fmt: skip
        play = [
            messages.Inputs(0, [BUSY] * 3, 0), messages.Say("Hello"), messages.Watch(1),
            messages.Travel(0, 0), messages.Pause(True), messages.Pause(False),
            messages.Pick(1, 0), messages.PointAt(1, (3, 4)), messages.Inputs(3, [BUSY], 4),
            messages.Kick(9), messages.Start(),
        ]  # fmt: skip
        acts = [messages.Act(number, 20, 0) for number in range(len(registry["actions"].ids))]
        series = [
            ("stranger", [messages.Ask()]),
            ("stranger", [hello, join, messages.Active()]),
            ("guesser", [hello, join]),
            ("console", [messages.Say("status"), messages.Say("say Hello")]),
            ("Ada", lobby),
            ("Bob", lobby),
            ("Bob crawl", play),
            ("Ada crawl", play),
            ("Ada puzzles", [*(messages.Pick(n, 0) for n in (1, 2, 3)), *acts]),
            ("Ada sandbox", [*acts, *play]),
            *(("Ada sandbox", self._answers(f"/windows {kind}")) for kind in ("modal", "beside")),
            *(("Ada sandbox", [messages.Say(f"/{line}")]) for line in SANDBOX_LINES),
        ]
        self.seeds = [Case(setting, list(map(encode, each))) for setting, each in series]

    def _answers(self, line):
        """The line, and then a use of each control that it shows, and a drag."""
        with Mods(self._registry) as mods, Hosted(mods, mode="sandbox") as hosted:
            ada, _ = hosted.join("Ada"), hosted.join("Bob")
            hosted.start()
            ada.send(messages.Say(line))
            hosted.play(8)
            values = {"button": "0", "toggle": True, "slider": 7.0, "text_field": "Bob"}
            answers = [
                messages.UseWidget(number, key, values[node.kind])
                for number, nodes in ada.session.view.windows.items()
                for node, key in zip(nodes, keys_of(nodes), strict=True)
                if node.kind in values
            ]
        box = self._registry["actions"].number("fuzz:box")
        dragged = messages.Act(box, 9, 9, (1, 1)), messages.Act(box, 9, 9, is_release=True)
        return [messages.Say(line), *answers, messages.UseWidget(answers[-1].window), *dragged]

    def screen(self, case, part):
        messages.Decoder(messages.FromClient)(part)

    def use(self, case):
        who, _, mode = case.setting.partition(" ")
        passcode = "secret" * (who == "guesser")
        with Mods(self._registry) as mods, Hosted(mods, mode=mode, passcode=passcode) as hosted:
            if who in ("stranger", "guesser"):
                caller = hosted.call()
            else:
                seated = {name: hosted.join(name) for name in dict.fromkeys(("Ada", "Bob", who))}
                caller = seated[who]
            assert not mode or hosted.start()
            for part in case.parts:
                if PROOF in part and caller.heard and b"Challenge" in caller.heard[0]:
                    part = part.replace(PROOF, hosted.proof_for(caller, "Bob"))
                if caller.link.ending is None:
                    caller.send(part[: FROM_CLIENT.message_bytes])
                    hosted.tick()
            hosted.tick(6)
            faults = hosted.world.faults.all if hosted.world else []
            assert not faults, faults[0]
            return caller.link.ending and clear(caller.link.ending.text)
