"""A host and a guest, each behind a router that translates IPv4, and a relay between the two.

    host -- hrouter -- net (the relay) -- grouter -- guest

IPv6 is routed, and is not translated. The relay has an address on either side, and is called by
one.
"""

import json
import subprocess
from types import SimpleNamespace

import pytest

from support.namespaces import Namespaces
from support.programs import COMMAND, serving, wait_for
from torchfall.net.invites import read_invite

RELAY = "203.0.113.1"


def lay_out(world):
    for home, router, number in (("host", "hrouter", 1), ("guest", "grouter", 2)):
        outer, six = f"203.0.113.{4 * number - 4}", f"2001:db8:{number}"
        near, far = (f"{outer.rpartition('.')[0]}.{4 * number - 4 + n}" for n in (1, 2))
        world.cable("net", f"{near}/30 {six}:f::1/64", router, f"{far}/30 {six}:f::2/64")
        world.cable(
            router, f"192.168.{number}.1/24 {six}::1/64", home, f"192.168.{number}.7/24 {six}::7/64"
        )
        world.run(
            home,
            f"ip route add default via 192.168.{number}.1",
            f"ip -6 route add default via {six}::1",
        )
        world.run(
            router, f"ip route add default via {near}", f"ip -6 route add default via {six}:f::1"
        )
        world.run("net", f"ip -6 route add {six}::/64 via {six}:f::2")
        world.translate(router, "net", is_symmetric=False)
        world.forward(router)
    world.forward("net")


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homes")
    with Namespaces() as world:
        lay_out(world)
        relay = world.enter_context(serving(folder, verb="relay", prefix=world.on("net")))
        arguments = "--relay", f"{RELAY}:{relay.address[1]}"
        server = world.enter_context(serving(folder, *arguments, prefix=world.on("host")))
        wait_for(lambda: "The relay knows this server" in server.said(), "the relay")

        def output(machine, *words):
            done = subprocess.run(
                [*world.on(machine), *COMMAND, *words], capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
            return done.stdout

        invite = output("host", "admin", f"--port={server.address[1]}", "invite")

        def play():
            """How the server says that the guest has come."""
            report = json.loads(
                output("guest", "bots", invite, "--count=1", "--seconds=3", "--json")
            )
            assert (report["joined"], report["dropped"]) == (1, 0) and report[
                "snapshots_per_second"
            ]
            return server.said().rpartition(", from ")[2].partition(" with key")[0]

        yield SimpleNamespace(world=world, invite=invite, play=play)


def test_the_invite_is_one_word_with_every_way_in(homes):
    assert homes.invite.strip().isalnum()
    invite = read_invite(homes.invite)
    assert [host for host, _ in invite.addresses] == ["192.168.1.7", "2001:db8:1::7"]
    assert invite.relay[0] == RELAY


def test_by_ipv6_alone(homes):
    homes.world.run("guest", "ip route delete default")
    assert homes.play() == "2001:db8:2::7"
    homes.world.run("guest", "ip route add default via 192.168.2.1")


@pytest.mark.parametrize(
    ("is_symmetric", "way"), [(False, "203.0.113.6"), (True, "203.0.113.6 by the relay")]
)
def test_through_cones_directly_and_through_symmetric_ones_by_the_relay(homes, is_symmetric, way):
    homes.world.run("guest", "ip -6 route flush default")
    for router in ("hrouter", "grouter"):
        homes.world.translate(router, "net", is_symmetric=is_symmetric)
    assert homes.play() == way
