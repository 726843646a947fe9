"""Which of a trigger's chains is its latest."""

from collections.abc import Iterable

from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.rules.triggers.last_chain import is_live


def creation_order(request: Chain | Run) -> tuple[float, float, str]:
    """A sort key. Creation times are whole seconds, so within one second the later start is the newer."""
    created, started = request.metadata.creation_timestamp, request.status.start_time
    return (
        created.timestamp() if created else 0,
        started.timestamp() if started else float("inf"),
        request.name,
    )


def latest_chain(chains: Iterable[Chain]) -> Chain | None:
    """The newest live chain, which may still be waiting. Other chains count only if none is live."""
    return max(chains, key=lambda chain: (is_live(chain), creation_order(chain)), default=None)
