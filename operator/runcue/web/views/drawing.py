"""Boxes and arrows with their sizes and places, for pipelines and for the dependencies between them."""

import math
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from runcue.api.base import Json
from runcue.web.layout import Edge, lay_out

_BETWEEN_PARTS = 10
# Names are set in a monospaced font, so their width is known here.
_LETTER, _CAPTION_LETTER, _PADDING = 7.3, 6.8, 42
_ONE_LINE = 22


class Part(NamedTuple):
    """A connected graph. An edge joins two indexes of `nodes`, and has the CSS classes of its arrow."""

    nodes: list[Json]
    edges: dict[Edge, list[str]]


def box(shape: str, name: str, caption_length: int = 18) -> Json:
    """A name is never shortened, because two long names can differ anywhere. It takes up to two lines."""
    width = max(_ONE_LINE, math.ceil(len(name) / 2))
    while len(lines := textwrap.wrap(name, width)) > 2:
        width += 1
    text = max(_LETTER * max(map(len, lines), default=0), _CAPTION_LETTER * caption_length)
    return {"shape": shape, "name": name, "lines": lines, "width": math.ceil(text) + _PADDING}


def _widened(nodes: list[Json], edges: tuple[Edge, ...]) -> list[Json]:
    """Each box as wide as its column, so that no arrow passes behind a wider neighbour."""
    columns = [x for x, _ in lay_out(tuple(node["width"] for node in nodes), edges).centres]
    widest = dict(sorted(zip(columns, (node["width"] for node in nodes), strict=True)))
    return [
        node | {"width": widest[x]} if "lines" in node else node
        for node, x in zip(nodes, columns, strict=True)
    ]


def drawing(parts: Iterable[Part]) -> Json:
    """The parts one below the other."""
    boxes, arrows, width, top = list[Json](), list[Json](), 0.0, 0.0
    for nodes, edges in parts:
        nodes = _widened(nodes, tuple(edges))
        layout = lay_out(tuple(node["width"] for node in nodes), tuple(edges))
        boxes += (node | {"x": x, "y": y + top} for node, (x, y) in zip(nodes, layout.centres, strict=True))
        arrows += (
            {"points": [(x, y + top) for x, y in layout.routes[edge]], "classes": classes}
            for edge, classes in edges.items()
        )
        width, top = max(width, layout.width), top + layout.height + _BETWEEN_PARTS
    return {"nodes": boxes, "edges": arrows, "width": width, "height": top - _BETWEEN_PARTS}
