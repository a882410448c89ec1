"""Draws planar links as arcs over a line of words."""

from collections.abc import Sequence

from rich.cells import cell_len

from gale.analysis.links.parsing import Link


def arcs(words: Sequence[str], links: Sequence[Link]) -> str:
    """
    >>> print(arcs(["a", "dog", "ran"], [(0, 1), (1, 2)]))
    ╭─╮╭──╮
    a dog ran
    """
    columns, line = dict[tuple[Link, int], int](), ""
    for at, word in enumerate(words):
        # The nearest on the left and the farthest on the right come first, so that none cross.
        ends = sorted(
            (link for link in links if at in link),
            key=lambda link: (-link[0] if link[1] == at else 1, -link[1]),
        )
        width = max(cell_len(word), len(ends))
        first = cell_len(line) + (width - len(ends)) // 2
        columns |= {(link, at): first + offset for offset, link in enumerate(ends)}
        line += word + " " * (1 + width - cell_len(word))
    heights: dict[Link, int] = {}
    for left, right in sorted(links, key=lambda link: link[1] - link[0]):
        inside = (height for (a, b), height in heights.items() if left <= a and b <= right)
        heights[left, right] = 1 + max(inside, default=-1)
    rows = [[" "] * cell_len(line) for _ in range(1 + max(heights.values(), default=-1))]
    for link, height in heights.items():
        start, end = (columns[link, at] for at in link)
        rows[height][start : end + 1] = "╭" + "─" * (end - start - 1) + "╮"
        for row in rows[:height]:
            row[start] = row[end] = "│"
    return "\n".join(row.rstrip() for row in [*map("".join, reversed(rows)), line])
