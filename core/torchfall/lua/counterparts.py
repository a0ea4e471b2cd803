"""Says which function in the new text of a script each one in the old text has become."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

MOST_COMPARED_LINES, MOST_COMPARED_PAIRS, MOST_COMPARED_WORDS = 2000, 400, 200
ALIKE = 0.8
Spans = Sequence[Sequence[int]]
"""The first and last line of each function, in the order of the text. The first is the file."""
Pairs = Iterator[tuple[int, int]]


class _Version:
    """One text, and its functions by the line on which they begin, counted from 0."""

    def __init__(self, text: str, spans: Spans) -> None:
        self.lines, self._spans = [line.strip() for line in text.split("\n")], spans
        self.unmatched: dict[int, list[int]] = {}
        for index, (first, _) in enumerate(spans[1:], 1):
            self.unmatched.setdefault(first - 1, []).append(index)

    def heading(self, line: int) -> str:
        return self.lines[line]

    def whole(self, line: int) -> str:
        end = max(self._spans[index][1] for index in self.unmatched[line])
        return "\n".join(self.lines[line:end])

    def purpose(self, line: int) -> list[str]:
        """The words up to a function's parameters, such as `game every function`."""
        return re.findall(r"[^\W\d]\w*", re.sub(r"(\bfunction\b[^(]*).*", r"\1", self.lines[line]))

    def words(self, line: int) -> list[str]:
        return re.findall(r"\w+", self.whole(line))[:MOST_COMPARED_WORDS]

    def unique(self, key: Callable[["_Version", int], str]) -> dict[str, int]:
        keys = {line: key(self, line) for line in self.unmatched}
        counts = Counter(keys.values())
        return {each: line for line, each in keys.items() if counts[each] == 1}


def _same(old: _Version, new: _Version, key: Callable[[_Version, int], str]) -> Pairs:
    """Wherever they have moved to."""
    before, after = old.unique(key), new.unique(key)
    return ((line, after[each]) for each, line in before.items() if each in after)


def _blocks(old: list[str], new: list[str]) -> Iterator[tuple[bool, range, range]]:
    """Stretches of the two texts that stand for each other, and whether they are equal."""

    def shared(pairs: Iterator[tuple[str, str]]) -> int:
        return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))

    head = shared(zip(old, new, strict=False))
    tail = shared(zip(reversed(old[head:]), reversed(new[head:]), strict=False))
    old_end, new_end = len(old) - tail, len(new) - tail
    yield True, range(head), range(head)
    yield True, range(old_end, len(old)), range(new_end, len(new))
    if max(old_end, new_end) - head > MOST_COMPARED_LINES:
        return
    for tag, *ends in SequenceMatcher(None, old[head:old_end], new[head:new_end]).get_opcodes():
        first, last, new_first, new_last = (head + each for each in ends)
        yield tag == "equal", range(first, last), range(new_first, new_last)


def _edited(old: _Version, new: _Version, blocks: list[tuple[range, range]]) -> Pairs:
    """Those whose first line was changed where it stands, the most alike first."""
    candidates = (
        pair
        for before, after in blocks
        for pair in itertools.product(
            filter(old.unmatched.__contains__, before), filter(new.unmatched.__contains__, after)
        )
    )
    scored = [
        (old.purpose(a) == new.purpose(b), SequenceMatcher(None, old.words(a), new.words(b)), a, b)
        for a, b in itertools.islice(candidates, MOST_COMPARED_PAIRS)
    ]
    ranked = sorted((not same, -words.ratio(), a, b) for same, words, a, b in scored)
    return ((a, b) for differs, ratio, a, b in ranked if not differs or -ratio >= ALIKE)


def counterparts(
    old_text: str, old_spans: Spans, new_text: str, new_spans: Spans
) -> dict[int, int]:
    """By places in the spans. A function that was deleted or replaced by another has none."""
    old, new = _Version(old_text, old_spans), _Version(new_text, new_spans)
    found = {0: 0} if new_spans else {}

    def match(pairs: Pairs) -> None:
        for before, after in pairs:
            if len(old.unmatched.get(before, ())) == len(new.unmatched.get(after, ())) > 0:
                found.update(zip(old.unmatched.pop(before), new.unmatched.pop(after), strict=True))

    blocks = list(_blocks(old.lines, new.lines))
    match(_same(old, new, _Version.whole))
    match(pair for is_equal, a, b in blocks if is_equal for pair in zip(a, b, strict=True))
    match(_same(old, new, _Version.heading))
    match(_edited(old, new, [(a, b) for is_equal, a, b in blocks if not is_equal]))
    return found
