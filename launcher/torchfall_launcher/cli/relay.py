"""`torchfall relay`. It loads neither Panda3D nor the game."""

import contextlib
import logging

import click

from torchfall.errors import Mistake
from torchfall_launcher.cli.hosting import log_format_option

log = logging.getLogger("torchfall.relay")


@click.command()
@click.option("--bind", metavar="ADDR", default="", help="The address to listen on. [default: all]")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="UDP. [default: 27461]")
@click.option(
    "--max-servers", type=click.IntRange(1, 20_000), default=500, metavar="N", show_default=True
)
@click.option(
    "--max-guests", type=click.IntRange(1, 100_000), default=1000, metavar="N", show_default=True
)
@click.option(
    "--max-megabits", type=click.FloatRange(0.1, 100_000), default=100, metavar="N",
    help="Of carried traffic in a second, for all together. [default: 100]",
)  # fmt: skip
@click.option("--no-list", is_flag=True, help="Show nobody the servers that ask to be listed.")
@log_format_option
def relay(
    bind: str, port: int | None, max_servers: int, max_guests: int, max_megabits: float,
    no_list: bool, log_format: str | None,
) -> None:  # fmt: skip
    """Bring guests to games that are behind routers. Run it on a public machine."""
    from torchfall.logs import log_to_terminal
    from torchfall.net.addresses import checked_ip, listening_address, own_addresses, written
    from torchfall.net.relay import Relay, RelayLimits
    from torchfall.net.relay_packets import DEFAULT_RELAY_PORT
    from torchfall.net.udp import UdpSocket
    from torchfall.signals import stop_requests

    host = listening_address(bind and checked_ip(bind, "--bind"))
    address = host, DEFAULT_RELAY_PORT if port is None else port
    try:
        socket = UdpSocket(address, serves=True)
    except OSError as error:
        raise Mistake(f"cannot listen on {written(address)}: {error.strerror}") from None
    log_to_terminal(everything=True, as_json=log_format == "json")
    with contextlib.closing(socket), stop_requests() as stop:
        where = ", ".join(written((each, socket.address[1])) for each in own_addresses(host))
        log.info("The relay is listening on %s (UDP).", where)
        running = Relay(RelayLimits(max_servers, max_guests, max_megabits, not no_list))
        running.serve(socket, stop.is_set)
        log.info("Stopped, having carried %d bytes", running.carried_bytes)
