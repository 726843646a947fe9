"""Concurrency limits, and the order of the queues behind them.

A job's maxConcurrentRuns, a trigger's maxConcurrentChains and a Pool are one mechanism with different keys.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, NamedTuple, TypeVar

from runcue.api.base import Resource
from runcue.api.reasons import Reason
from runcue.rules.status_conditions import Why

MAX_WAITING = 1000

Turn = Literal["go", "wait", "queue full"]
R = TypeVar("R", bound=Resource)


@dataclass(frozen=True)
class ConcurrencyLimit:
    """A limit and its use at one moment. The counts come from the cluster's objects on every pass."""

    key: str
    """What is limited, as messages name it: "job load", "trigger nightly"."""
    size: int
    holders: int = 0
    waiting: int = 0

    @property
    def free(self) -> int:
        """Negative after the limit was lowered: those that hold a place keep it."""
        return self.size - self.holders

    def reserve(self, places: int) -> "ConcurrencyLimit":
        """The same limit, with some places set aside for work that is not in the queue."""
        return replace(self, holders=self.holders + places)

    def turn(self, count_ahead: Callable[[], int], is_new: bool) -> Turn:
        """Whether a member of the queue may start. Only a new member can be turned away.

        `count_ahead` has to sort the queue, so it is called only when the answer depends on it.
        """
        if self.free <= 0 and not (is_new and self.waiting > MAX_WAITING):
            return "wait"
        ahead = count_ahead()
        if ahead < self.free:
            return "go"
        return "queue full" if is_new and ahead - max(self.free, 0) >= MAX_WAITING else "wait"

    def why_full(self) -> Why:
        return Why(Reason.QUEUE_FULL, f"{MAX_WAITING:,} are already waiting for {self.key}. Try again later.")


class Rank(NamedTuple):
    """What decides a request's position in a queue, apart from its age."""

    priority: int = 0
    backfill_slot: datetime | None = None
    """None for live work."""


QueueKey = tuple[bool, int, float, float]


def queue_key(request: Resource, rank: Rank) -> QueueKey:
    """Live work before backfills, then higher priority, then age. Backfills go oldest slot first."""
    (priority, slot), created = rank, request.metadata.creation_timestamp
    return bool(slot), -priority, slot.timestamp() if slot else 0, created.timestamp() if created else 0


def in_queue_order(waiting: Iterable[R], rank_of: Callable[[R], Rank] = lambda _: Rank()) -> list[R]:
    """Creation times are whole seconds. Within one second, the order of `waiting` is kept."""
    return sorted(waiting, key=lambda request: queue_key(request, rank_of(request)))
