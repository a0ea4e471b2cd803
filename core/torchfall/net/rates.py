"""Limits how often something may happen."""


class TokenBucket:
    """A token bucket: it holds up to `burst`, and gains `per_second` of one monotonic clock."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._left, self._counted_at = burst, 0.0

    def left(self, now: float) -> float:
        self._left = min(self._burst, self._left + max(0.0, now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left

    def take(self, now: float) -> bool:
        allowed = self.left(now) >= 1
        self._left -= allowed
        return allowed

    def spend(self, turns: float) -> None:
        """Whether or not it has them."""
        self._left -= turns

    def give_back(self, turns: float) -> None:
        self._left = min(self._burst, self._left + turns)
