"""A server's figures for Prometheus, over HTTP, from a thread of their own."""

from collections.abc import Callable

import prometheus_client

from torchfall.errors import Mistake
from torchfall.net.addresses import listening_address, parse, resolve, written
from torchfall.server.server import Server

TICK_BUCKETS = 0.0005, 0.001, 0.002, 0.004, 0.008, 0.012, 1 / 60, 0.025, 0.05, 0.1, 0.25, 1
USUAL_PORT = 9464


def _gauges(server: Server) -> dict[str, tuple[str, Callable[[], float]]]:
    lobby = server.lobby

    def slowest() -> float:
        return max((each.link.round_trip for each in list(lobby.connections)), default=0)

    return {
        "players": ("Seats that players have.", lambda: len(lobby.players)),
        "max_players": ("Seats that there are for players.", lambda: server.config.max_players),
        "spectators": (
            "Seats that spectators have.",
            lambda: sum(s.spectates for s in lobby.seats),
        ),
        "floor": ("0 in the lobby.", lambda: run.world.floor if (run := server.run) else 0),
        "entities": (
            "In the run.",
            lambda: len(run.world.population.by_id) if (run := server.run) else 0,
        ),
        "slowest_round_trip_seconds": ("Of all connections.", slowest),
    }


class Metrics:
    """Serves `/metrics` at the server's `metrics` address, until it is closed."""

    def __init__(self, server: Server) -> None:
        registry = prometheus_client.CollectorRegistry()
        prometheus_client.ProcessCollector(registry=registry)
        for name, (about, read) in _gauges(server).items():
            prometheus_client.Gauge(f"torchfall_{name}", about, registry=registry).set_function(
                read
            )
        ticks = prometheus_client.Histogram(
            "torchfall_tick_seconds", "Work for one tick.", registry=registry, buckets=TICK_BUCKETS
        )
        host, port = parse(server.config.metrics, USUAL_PORT)
        host = resolve((host, port), "")[0][0] if host.lower() == "localhost" else host
        self.address = listening_address(host), port
        try:
            self._http, _ = prometheus_client.start_http_server(port, self.address[0], registry)
        except OSError as error:
            where = written(self.address)
            raise Mistake(f"The metrics cannot be served on {where}: {error.strerror}") from None
        server.time_tick = ticks.observe

    def close(self) -> None:
        self._http.shutdown()
        self._http.server_close()
