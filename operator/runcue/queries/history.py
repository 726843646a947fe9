"""Questions about the chains and runs that have come of a definition."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from runcue.api.chain import Chain
from runcue.api.kinds import Runnable
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.queries.latest_chain import creation_order
from runcue.rules.chains.chain_retry import is_void_retry

Definition = Trigger | Runnable | Pool
Request = TypeVar("Request", bound=Chain | Run)


def newest_first(requests: Iterable[Request]) -> list[Request]:
    return sorted(requests, key=creation_order, reverse=True)


def is_under_way(request: Chain | Run) -> bool:
    """It has started and not ended, so it holds a place under a concurrency limit."""
    return request.status.start_time is not None and not request.ended


def runs_in(pool: Pool, runs: Iterable[Run]) -> list[Run]:
    """Those that hold its places, and then those that get the next."""
    by_name = {run.name: run for run in runs}
    return [by_name[name] for name in (*pool.status.holders, *pool.status.next_in_queue) if name in by_name]


def current_of(history: Sequence[Request]) -> Request | None:
    """The newest of a history that is newest first, unless that only waits behind one that is under way."""
    if history and history[0].status.state in (None, "WAITING"):
        return next(filter(is_under_way, history), history[0])
    return history[0] if history else None


def retries_of(chain: Chain, chains: Iterable[Chain]) -> list[Chain]:
    """Newest first. A retry that never began is left out."""
    retries = (other for other in chains if other.spec.retry and other.spec.retry.of == chain.name)
    return newest_first(retry for retry in retries if not is_void_retry(retry))


def last_retry_of(chain: Chain, chains: Sequence[Chain]) -> Chain | None:
    """The last of its retries, and of their retries."""
    visited = [chain]
    while (retries := retries_of(visited[-1], chains)) and retries[0] not in visited:
        visited.append(retries[0])
    return visited[-1] if len(visited) > 1 else None
