"""Boxes and arrows with their sizes and places, for pipelines and for the dependencies between them."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from runcue.api.base import Json
from runcue.web.layout import Edge, lay_out

_BETWEEN_PARTS = 10
# Names are set in a monospaced font, so their width is known here.
_LETTER, _CAPTION_LETTER, _PADDING = 7.3, 6.8, 42
_ONE_LINE, _SHORTEST_CAPTION, _GATE_HEIGHT = 22, 18, 32

_Node = TypeVar("_Node", bound=Hashable)


def box(shape: str, name: str, caption: str = "") -> Json:
    """A name is never shortened, because two long names can differ anywhere. It takes up to two lines."""
    width = max(_ONE_LINE, math.ceil(len(name) / 2))
    while len(lines := textwrap.wrap(name, width)) > 2:
        width += 1
    caption_width = _CAPTION_LETTER * max(len(caption), _SHORTEST_CAPTION)
    text = max(_LETTER * max(map(len, lines), default=0), caption_width)
    return {"shape": shape, "name": name, "lines": lines, "width": math.ceil(text) + _PADDING}


def gate(name: str, text: str) -> Json:
    width = _GATE_HEIGHT if len(text) <= len("all") else math.ceil(_LETTER * len(text)) + 18
    return {"shape": "gate", "name": name, "text": text, "width": width}


def reached(start: _Node, edges: Iterable[tuple[_Node, _Node]]) -> set[_Node]:
    onward = defaultdict(list)
    for one, other in edges:
        onward[one].append(other)
    found, pending = {start}, [start]
    while pending:
        new = set(onward[pending.pop()]) - found
        found |= new
        pending += new
    return found


def drawing(nodes: Sequence[Json], edges: Mapping[Edge, list[str]]) -> Json:
    """An edge joins two indexes of `nodes`, and has its arrow's CSS classes. Parts that no edge joins are
    drawn one below the other, in the order of their nodes."""
    boxes, arrows, width, top = list[Json](), list[Json](), 0.0, 0.0
    for members in _parts(len(nodes), edges):
        place = {node: at for at, node in enumerate(members)}
        own = {(place[a], place[b]): classes for (a, b), classes in edges.items() if a in place and a != b}
        part = _widened([nodes[node] for node in members], tuple(own))
        layout = lay_out(tuple(node["width"] for node in part), tuple(own))
        boxes += (node | {"x": x, "y": y + top} for node, (x, y) in zip(part, layout.centres, strict=True))
        arrows += (
            {"points": [(x, y + top) for x, y in layout.routes[edge]], "classes": classes}
            for edge, classes in own.items()
        )
        width, top = max(width, layout.width), top + layout.height + _BETWEEN_PARTS
    return {"nodes": boxes, "edges": arrows, "width": width, "height": top - _BETWEEN_PARTS}


def _parts(count: int, edges: Iterable[Edge]) -> Iterator[list[int]]:
    both_ways, left = [pair for a, b in edges for pair in ((a, b), (b, a))], set(range(count))
    while left:
        left -= (members := reached(min(left), both_ways))
        yield sorted(members)


def _widened(nodes: list[Json], edges: tuple[Edge, ...]) -> list[Json]:
    """Each box as wide as its column, so that no arrow passes behind a wider neighbour."""
    columns = [x for x, _ in lay_out(tuple(node["width"] for node in nodes), edges).centres]
    widest = dict(sorted(zip(columns, (node["width"] for node in nodes), strict=True)))
    return [
        node | {"width": widest[x]} if "lines" in node else node
        for node, x in zip(nodes, columns, strict=True)
    ]
