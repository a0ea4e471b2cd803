"""Tables for the manual's generated pages."""

from collections.abc import Iterable


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> list[str]:
    """Its lines, with a blank one before and after."""
    headings = list(headings)
    lines = [
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
        for row in (headings, *rows)
    ]
    return ["", lines[0], "|" + "---|" * len(headings), *lines[1:], ""]
