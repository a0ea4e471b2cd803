"""Changes one value of a TOML text, and leaves every other line as its author wrote it.

tomlkit renders values and edits within one. It is not given the whole text, since it ties a comment
to the table before it, and so would drop or misplace it when that table goes or moves. No comment
is ever lost: one whose line is gone gets a line of its own.
"""

import functools
import tomllib
from collections import Counter
from collections.abc import Sequence
from typing import Any

import tomlkit

from torchfall.toml_statements import Keys, Statement, comments_in, statements_of

WIDEST = 100


def _dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys if isinstance(key, str))


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_dotted((key,))} = {_inline(part)}" for key, part in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())


def _rendered(value: Any) -> str:
    if isinstance(value, str) and value.endswith("\n"):
        rows = "".join(_inline(row)[1:-1] + "\n" for row in value[:-1].split("\n"))
        return f'"""\n{rows}"""'
    if _is_tables(value) or (isinstance(value, list | tuple) and len(_inline(value)) > WIDEST):
        return "[\n" + "".join(f"  {_inline(part)},\n" for part in value) + "]"
    return _inline(value)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _has_headers(keys: Keys, value: Any) -> bool:
    """Whether a value reads better as tables of its own than behind an equals sign."""
    if _is_tables(value):
        return len(keys) == 1 or any(_is_tables(v) for table in value for v in table.values())
    return isinstance(value, dict) and isinstance(keys[-1], int)


def _tables(keys: Keys, value: Any) -> str:
    if isinstance(value, list):
        return "".join(_tables((*keys, number), table) for number, table in enumerate(value))
    later = {key: part for key, part in value.items() if _has_headers((*keys, key), part)}
    header = f"[[{_dotted(keys)}]]" if isinstance(keys[-1], int) else f"[{_dotted(keys)}]"
    lines = [
        f"{_dotted((k,))} = {_rendered(part)}\n" for k, part in value.items() if k not in later
    ]
    below = (_tables((*keys, key), part) for key, part in later.items())
    return "".join((f"\n{header}\n", *lines, *below))


def value_at(values: Any, keys: Keys) -> Any:
    """None if it is not there."""
    try:
        return functools.reduce(lambda part, key: part[key], keys, values)
    except (LookupError, TypeError):
        return None


def _with(values: Any, keys: Keys, value: Any) -> Any:
    if not keys:
        return value
    key, part = keys[0], _with(value_at(values, keys[:1]), keys[1:], value)
    if isinstance(key, int):
        return [*(values or [])[:key], *[part] * (part is not None), *(values or [])[key + 1 :]]
    return {k: v for k, v in ((values or {}) | {key: part}).items() if v is not None}


def _within(statement: Statement, keys: Keys, value: Any) -> str:
    head, written = statement.text[: statement.value_at], statement.text[statement.value_at :]
    old = tomllib.loads(f"v ={written}")["v"]
    new, document = _with(old, keys, value), tomlkit.parse(f"v ={written}")
    if keys and isinstance(keys[0], int) and len(new) == len(old):
        document["v"][keys[0]] = tomlkit.value(_inline(new[keys[0]]))  # its row keeps its comment
    else:
        document["v"] = tomlkit.value(_rendered(new))
    return head + tomlkit.dumps(document).removeprefix("v =")


def _inserted(statements: list[Statement], keys: Keys, value: Any) -> str:
    def last(wanted: Sequence[bool]) -> int:
        return max((at for at, each in enumerate(wanted, 1) if each), default=0)

    def end_of_table(start: int) -> int:
        beyond = (at for at, each in enumerate(statements) if at >= start and each.is_header)
        return last([bool(each.keys) for each in statements[: next(beyond, None)]])

    headers = [each.keys for each in statements if each.is_header]
    table = max((each for each in headers if keys[: len(each)] == each), key=len, default=())
    siblings = [each.is_under(keys[:-1]) for each in statements]
    is_dotted = any(each.value_at for each in statements if each.is_under(keys[:-1]))
    if _has_headers(keys, value) or (isinstance(value, dict) and not table and len(keys) < 3):
        at = end_of_table(last(siblings)) if any(siblings) else len(statements)
        new = _tables(keys, value)
    elif not table and len(keys) > 1 and not is_dotted:
        at, new = len(statements), _tables(keys[:-1], {keys[-1]: value})
    else:
        at = end_of_table(last([each.is_header and each.keys == table for each in statements]))
        new = f"{_dotted(keys[len(table) :])} = {_rendered(value)}\n"
    return "".join((*(s.text for s in statements[:at]), new, *(s.text for s in statements[at:])))


def _keeping_comments(old: str, new: str) -> str:
    lost = Counter(comments_in(old)) - Counter(comments_in(new))
    return "".join(f"{comment}\n" for comment in lost.elements()) + new


def edit_toml(text: str, keys: Sequence[str | int], value: Any) -> str:
    """The text with a value set, or with None, taken out. One past a list's end adds to it."""
    keys, values, statements = tuple(keys), tomllib.loads(text), statements_of(text)
    if value_at(values, keys) == value:
        return text
    texts = [each.text for each in statements]
    for at, each in enumerate(statements):
        holds = each.value_at and keys[: len(each.keys)] == each.keys
        if holds and (keys != each.keys or value is not None):
            texts[at] = _keeping_comments(each.text, _within(each, keys[len(each.keys) :], value))
            return "".join(texts)
    old = value_at(values, keys)
    if isinstance(old, dict) and isinstance(value, dict) and value:
        for key in (*value, *(old.keys() - value.keys())):
            text = edit_toml(text, (*keys, key), value.get(key))
        return text
    if old is not None:
        for at, each in enumerate(statements):
            if each.is_under(keys):
                texts[at] = _keeping_comments(each.text, "")
                if each.is_header and at and not statements[at - 1].text.strip():
                    texts[at - 1] = ""
        return edit_toml("".join(texts), keys, value) if value is not None else "".join(texts)
    missing = next(n for n in range(len(keys) + 1) if value_at(values, keys[:n]) is None)
    for depth in range(missing, len(keys)):
        if isinstance(keys[depth], int):  # a list cannot be implied by a dotted key
            keys, value = keys[:depth], _with(None, keys[depth:], value)
            break
    return _inserted(statements, keys, value).lstrip("\n")


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    if not all(isinstance(each, dict) for each in (base or {}, ours, theirs)):
        raise ValueError("both have changed one value")
    parts = {
        key: _merged(value_at(base, (key,)), ours.get(key), theirs.get(key))
        for key in theirs | ours
    }
    return {key: part for key, part in parts.items() if part is not None}


def merged_toml(base: str, ours: str, theirs: str) -> str:
    """Their text, with the values that we have changed since `base`. A list is one value.

    Raises `ValueError` if both have changed one, or if a text is no TOML.
    """
    wanted = _merged(*map(tomllib.loads, (base, ours, theirs)))
    for key in tomllib.loads(theirs) | wanted:
        theirs = edit_toml(theirs, [key], wanted.get(key))
    if tomllib.loads(theirs) != wanted:
        raise ValueError("the values cannot be written into their text")
    return theirs


def swapped(text: str, keys: Keys, index: int) -> str:
    """With an entry of a list and the next one exchanged. A table takes its comments along."""
    statements, pair = statements_of(text), ((*keys, index), (*keys, index + 1))
    spans = [[at for at, s in enumerate(statements) if s.is_under(each)] for each in pair]
    if not spans[0]:
        first, second = (value_at(tomllib.loads(text), each) for each in pair)
        return edit_toml(edit_toml(text, pair[0], second), pair[1], first)
    for span in spans:
        while span[0] and statements[span[0] - 1].text.lstrip().startswith("#"):
            span.insert(0, span[0] - 1)
    (a, b), (c, d) = ((span[0], span[-1] + 1) for span in spans)
    order = statements[:a], statements[c:d], statements[b:c], statements[a:b], statements[d:]
    return "".join(each.text for part in order for each in part)
