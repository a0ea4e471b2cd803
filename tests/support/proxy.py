"""A bad link on loopback, for one client. It delays, shuffles and loses packets both ways."""

import contextlib
import heapq
import random
import socket

HEADER_BYTES = 48  # of IPv6 and UDP, which is the most that a tunnel leaves room for


class Proxy:
    """Each packet takes half the `round_trip`, give or take `jitter`, so some overtake others."""

    def __init__(self, server, round_trip=0.0, jitter=0.0, loss=0.0, seed=1, mtu=1500):
        self.loss, self._largest = loss, mtu - HEADER_BYTES
        self.passed = self.lost = self.overtaken = 0
        self._server, self._client = server, None
        self._delay, self._jitter, self._random = round_trip / 2, jitter, random.Random(seed)
        self._flying, self._newest = [], {}
        self._near, self._far = self._open(), self._open()
        self.address = self._near.getsockname()

    @staticmethod
    def _open(host="127.0.0.1"):
        end = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        end.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2 << 20)
        end.bind((host, 0))
        end.setblocking(False)
        return end

    def move(self, host="127.0.0.1"):
        """The server hears the client from another address."""
        self._far.close()
        self._far = self._open(host)

    def _take(self, end, now):
        with contextlib.suppress(BlockingIOError, ConnectionError):
            while True:
                data, sender = end.recvfrom(2048)
                if end is self._near and sender != self._client:
                    self._far.close()  # a new call comes from a new port, as through a router
                    self._client, self._far = sender, self._open()
                    self._flying.clear()  # or the old call's packets would pass for the new one's
                if self._random.random() < self.loss or len(data) > self._largest:
                    self.lost += 1
                    continue
                self.passed += 1
                due = now + self._delay + self._random.uniform(-self._jitter, self._jitter)
                heapq.heappush(self._flying, (due, self.passed, end is self._near, data))

    def relay(self, now):
        self._take(self._near, now)
        self._take(self._far, now)
        while self._flying and self._flying[0][0] <= now:
            _, number, upward, data = heapq.heappop(self._flying)
            self.overtaken += number < self._newest.get(upward, 0)
            self._newest[upward] = max(number, self._newest.get(upward, 0))
            end, to = (self._far, self._server) if upward else (self._near, self._client)
            end.sendto(data, to)

    def close(self):
        self._near.close()
        self._far.close()
