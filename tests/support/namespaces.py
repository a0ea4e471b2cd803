"""Machines that are network namespaces, joined by cables to each other and to nothing else."""

import contextlib
import os
import subprocess

from support.programs import need, unavailable

ROUTER = """
flush ruleset
table inet router {{
    chain out {{ type nat hook postrouting priority 100;
        oifname "{wan}" meta nfproto ipv4 masquerade {ports}; }}
    chain in {{ type filter hook input priority 0; iifname "{wan}" meta l4proto udp drop; }}
}}
"""


class Namespaces(contextlib.ExitStack):
    """A machine is made when first named. Its end of a cable is called as the other machine."""

    def __init__(self):
        super().__init__()
        need("ip")
        self._names = {}

    def _name(self, machine):
        if machine not in self._names:
            self._names[machine] = name = f"torchfall-{os.getpid()}-{machine}"
            made = subprocess.run(["ip", "netns", "add", name], capture_output=True, text=True)
            if made.returncode:
                unavailable(f"needs the right to make network namespaces: {made.stderr}")
            self.callback(subprocess.run, ["ip", "netns", "delete", name], check=True)
            self.run(machine, "ip link set lo up")
        return self._names[machine]

    def on(self, machine):
        """What to put before a command so that it runs there."""
        return f"ip netns exec {self._name(machine)} env -u TORCHFALL_INTERFACE".split()

    def run(self, machine, *lines, input=None):
        for line in lines:
            subprocess.run([*self.on(machine), *line.split()], check=True, input=input, text=True)

    def cable(self, one, addresses, other, other_addresses):
        self.run(
            one, f"ip link add to-{other} type veth peer name to-{one} netns {self._name(other)}"
        )
        for here, there, given in ((one, other, addresses), (other, one, other_addresses)):
            self.run(here, f"ip link set to-{there} up")
            for address in given.split():
                self.run(
                    here, f"ip address add {address} dev to-{there}" + " nodad" * (":" in address)
                )

    def forward(self, machine):
        for family in ("ipv4", "ipv6"):
            self.run(machine, f"tee /proc/sys/net/{family}/conf/all/forwarding", input="1")

    def translate(self, router, wan, *, is_symmetric):
        """A cone keeps one outer port for an inner one. A symmetric NAT takes one for each peer."""
        need("nft")
        rules = ROUTER.format(wan=f"to-{wan}", ports="fully-random" * is_symmetric)
        self.run(router, "nft -f -", input=rules)
