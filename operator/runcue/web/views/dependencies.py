"""Which pipelines wait for which. Of another namespace it shows only what this one's own objects say."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from runcue.api.base import Json
from runcue.api.trigger import Trigger
from runcue.queries.history import current_of
from runcue.queries.wording import describe_wait
from runcue.rules.schedules.upstream import TriggerKey, key_of_upstream, name_of_upstream
from runcue.web.snapshot import Snapshot
from runcue.web.views.drawing import Part, box, drawing
from runcue.web.views.links import link
from runcue.web.views.row_status import health_of, request_state, status_of

MAX_ARROWS = 200


class _Dependency(NamedTuple):
    upstream: TriggerKey
    waiter: TriggerKey
    state: str
    """`blocked`, `waiting`, or empty if no chain waits for the upstream trigger now."""


def dependencies_view(snapshot: Snapshot, around: Trigger | None = None) -> Json | None:
    """All of the namespace, or else all that `around` depends on and all that depends on it."""
    arrows = [arrow for trigger in snapshot.all(Trigger) for arrow in _arrows_to(trigger, snapshot)]
    if around:
        key = around.namespace, around.name
        before = _reached(key, ((arrow.waiter, arrow.upstream) for arrow in arrows))
        after = _reached(key, ((arrow.upstream, arrow.waiter) for arrow in arrows))
        arrows = [arrow for arrow in arrows if arrow.waiter in before or arrow.upstream in after]
    if not arrows:
        return None
    arrows.sort(key=lambda arrow: (not arrow.state, arrow))
    parts = [_part(connected, snapshot) for connected in _connected(arrows[:MAX_ARROWS])]
    return drawing(parts) | {"leftOut": len(arrows[MAX_ARROWS:])}


def _arrows_to(trigger: Trigger, snapshot: Snapshot) -> Iterator[_Dependency]:
    own = trigger.namespace, trigger.name
    for key in {key_of_upstream(trigger.namespace, wait) for wait in trigger.spec.wait_for} - {own}:
        waits = [
            wait
            for chain in snapshot.chains_of(trigger)
            for wait in chain.status.waiting_for
            if not chain.ended and (wait.namespace, wait.trigger) == key
        ]
        yield _Dependency(
            key, own, "blocked" if any(w.blocker for w in waits) else "waiting" if waits else ""
        )


def _reached(start: TriggerKey, edges: Iterable[tuple[TriggerKey, TriggerKey]]) -> set[TriggerKey]:
    onward = defaultdict(list)
    for one, other in edges:
        onward[one].append(other)
    reached, pending = {start}, [start]
    while pending:
        new = set(onward[pending.pop()]) - reached
        reached |= new
        pending += new
    return reached


def _connected(arrows: list[_Dependency]) -> Iterator[list[_Dependency]]:
    while arrows:
        both_ways = (pair for a in arrows for pair in ((a.upstream, a.waiter), (a.waiter, a.upstream)))
        members = _reached(arrows[0].waiter, both_ways)
        yield sorted(arrow for arrow in arrows if arrow.waiter in members)
        arrows = [arrow for arrow in arrows if arrow.waiter not in members]


def _part(arrows: list[_Dependency], snapshot: Snapshot) -> Part:
    keys = list(dict.fromkeys(key for arrow in arrows for key in (arrow.upstream, arrow.waiter)))
    namespace = arrows[0].waiter[0]
    return Part(
        [_node(key, namespace, snapshot) for key in keys],
        {(keys.index(a.upstream), keys.index(a.waiter)): [a.state or "taken"] for a in arrows},
    )


def _node(key: TriggerKey, namespace: str, snapshot: Snapshot) -> Json:
    node = box("pipeline", name_of_upstream(namespace, key)) | {"link": link(Trigger, key[1])}
    if key[0] != namespace:
        return node | {"state": "OTHER_NAMESPACE", "link": node["link"] | {"namespace": key[0]}}
    if not (trigger := snapshot.get(Trigger, key[1])):
        return node | {"state": "MISSING"}
    status, latest = status_of(trigger, snapshot), current_of(snapshot.live_chains_of(trigger))
    shows_chain = latest and status.state == "ACTIVATED"
    state = next(iter(health_of(trigger)), request_state(latest) if latest and shows_chain else status.state)
    waits = (f"Waits for {describe_wait(wait)}" for wait in trigger.spec.wait_for)
    return node | {"state": state, "note": "\n".join(filter(None, (status.note, *waits)))}
