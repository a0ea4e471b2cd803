"""The commands that call a server with no window: `status` and `bots`."""

import contextlib
import datetime
from typing import TYPE_CHECKING

import click

from torchfall.errors import Mistake
from torchfall_launcher.cli import options
from torchfall_launcher.cli.output import print_json, print_table
from torchfall_launcher.cli.passcodes import passcode_options

if TYPE_CHECKING:
    from torchfall.net.invites import Destination

DURATION = click.FloatRange(0, 86400, min_open=True)
address_argument = click.argument("address", metavar="INVITE|HOST[:PORT]")


def _located(address: str) -> tuple["Destination", str]:
    from torchfall.net.addresses import confinement
    from torchfall.net.invites import read_invite

    return read_invite(address).resolved(interface := confinement()), interface


@click.command()
@address_argument
@options.as_json
def status(address: str, as_json: bool) -> None:
    """Ask a server how it is. The exit status is 1 if it does not answer."""
    from msgspec.structs import asdict

    from torchfall.client.queries import ask_status
    from torchfall.net.addresses import written

    listing = ask_status(*_located(address))
    found, ping = listing.status, round(listing.ping * 1000, 1)
    if as_json:
        print_json(asdict(found) | {"ping_milliseconds": ping})
        return
    pace = f"{found.ticks_per_second:g} a second, {found.tick_microseconds / 1000:.2f} ms each"
    rows = [
        ("Name", found.name),
        ("Players", f"{found.players} of {found.max_players}"),
        ("Game", f"{found.mode}, " + (f"floor {found.floor}" if found.floor else "in the lobby")),
        *([("Ticks", pace)] if found.floor else []),
        ("Passcode", "needed" if found.locked else "none"),
        ("Mods", ", ".join(found.mods) or "none"),
        ("Version", found.version),
        ("Up for", datetime.timedelta(seconds=found.uptime_seconds)),
        ("Ping", f"{ping:.0f} ms"),
    ]
    print_table(written(listing.address), ("", ""), rows)


@click.command()
@address_argument
@click.option("--count", type=click.IntRange(1, 128), default=4, metavar="N", help="[default: 4]")
@click.option(
    "--seconds", type=DURATION, default=60, metavar="S", help="How long they stay. [default: 60]"
)
@options.seats("Bots on each of those connections.")
@passcode_options
@options.as_json
def bots(
    address: str, count: int, seats: int, seconds: float, passcode: str | None, as_json: bool
) -> None:
    """Load a server with real clients that ready up, start and play."""
    from torchfall.bots.network import NetworkBots
    from torchfall.client.call import NEEDS_PASSCODE
    from torchfall.client.prediction import compile_kernels

    server, interface = _located(address)
    compile_kernels()
    with contextlib.closing(NetworkBots(server, count, passcode or "", interface, seats)) as crowd:
        with contextlib.suppress(KeyboardInterrupt):
            crowd.run(seconds)
        report = crowd.report()
    if as_json:
        print_json(report)
    elif report.joined:
        rows = [
            ("Joined", f"{report.joined} of {count * seats}"),
            ("Dropped", report.dropped),
            ("Snapshots", f"{report.snapshots_per_second:.1f} a second each"),
            ("Down", f"{report.down_bytes_per_second / 1000:.1f} kB/s each"),
            *((f"Ended ({number})", why) for why, number in report.problems.items()),
        ]
        print_table("Bots", ("", ""), rows)
    if not report.joined and NEEDS_PASSCODE.text in report.problems:
        raise Mistake("this game needs a passcode: give --ask-passcode or --passcode-file")
    if not report.joined:
        raise Mistake(next(iter(report.problems), "no bot had joined when the time was up"))
