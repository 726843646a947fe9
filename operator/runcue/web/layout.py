"""Where a graph's boxes and arrows go, from left to right. The library orders them; this gives them sizes."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from fast_sugiyama import from_edges

Point = tuple[float, float]
Edge = tuple[int, int]

ROW = 64
_GAP = 30


class Layout(NamedTuple):
    centres: list[Point]
    routes: dict[Edge, list[Point]]
    """Pairs of points: an arrow curves from the first of a pair to the second, and then runs level."""
    width: float
    height: float


@lru_cache(maxsize=32)  # states change every second, and shapes hardly ever
def lay_out(widths: tuple[int, ...], edges: tuple[Edge, ...]) -> Layout:
    """For a connected graph, whose nodes are the indexes of `widths`."""
    if not edges:
        return Layout([(widths[0] / 2, ROW / 2)], {}, widths[0], ROW)
    ((positions, _, _, segments),) = from_edges(
        edges, vertex_spacing=ROW, dummy_vertices=True, ranking_type="up"
    )
    # The library draws downwards and from the right, and adds a node wherever an arrow crosses a layer.
    across = {int(node): -x for node, (x, _) in positions}
    layer = {int(node): -y for node, (_, y) in positions}
    layer_widths: dict[float, float] = defaultdict(float)
    for node, width in enumerate(widths):
        layer_widths[layer[node]] = max(layer_widths[layer[node]], width)
    middles, left = dict[float, float](), 0.0
    for each in sorted(set(layer.values())):
        middles[each] = left + layer_widths[each] / 2
        left += layer_widths[each] + _GAP
    top = min(across.values()) - ROW / 2

    def point(node: int, side: int) -> Point:
        width = widths[node] if node < len(widths) else layer_widths[layer[node]]
        return middles[layer[node]] + side * width / 2, across[node] - top

    routes = {edge: [point(edge[0], 1), point(edge[1], -1)] for edge in edges}
    onward = {int(start): int(end) for start, end in segments or () if int(start) >= len(widths)}
    for start, first in [(int(start), int(end)) for start, end in segments or ()]:
        if start < len(widths) <= first:
            node, crossings = first, list[Point]()
            while node in onward:
                crossings += [point(node, -1), point(node, 1)]
                node = onward[node]
            if (start, node) in routes:  # the library turns an arrow of a loop round
                routes[start, node][1:1] = crossings
    centres = [point(node, 0) for node in range(len(widths))]
    return Layout(centres, routes, left - _GAP, max(across.values()) - top + ROW / 2)
