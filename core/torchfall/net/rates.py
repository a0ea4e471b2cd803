"""Limits how often something may happen."""

from collections import OrderedDict


class TokenBucket:
    """A token bucket: it holds up to `burst`, and gains `per_second` of one monotonic clock."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._left, self._counted_at = burst, 0.0

    def left(self, now: float) -> float:
        self._left = min(self._burst, self._left + max(0.0, now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left

    def take(self, now: float, turns: float = 1) -> bool:
        allowed = self.left(now) >= turns
        self._left -= allowed * turns
        return allowed

    def spend(self, turns: float) -> None:
        """Whether or not it has them."""
        self._left -= turns

    def give_back(self, turns: float) -> None:
        self._left = min(self._burst, self._left + turns)


class TokenBuckets:
    """One for each sender. Past `most` of them, the one that was heard longest ago is forgotten."""

    def __init__(self, burst: float, per_second: float, most: int) -> None:
        self._rates, self._most = (burst, per_second), most
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def __getitem__(self, sender: str) -> TokenBucket:
        if sender not in self._buckets:
            self._buckets[sender] = TokenBucket(*self._rates)
            if len(self._buckets) > self._most:
                self._buckets.popitem(last=False)
        self._buckets.move_to_end(sender)
        return self._buckets[sender]
