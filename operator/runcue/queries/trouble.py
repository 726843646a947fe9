"""What "in trouble" means."""

from collections.abc import Sequence

from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.run import Run
from runcue.queries.history import Definition
from runcue.queries.wording import note_on, reference, why_false
from runcue.rules.status_conditions import first_line


def has_failed(request: Chain | Run) -> bool:
    return request.status.state in ("FAILED", "TIMEOUT")


def trouble_of(definition: Definition, history: Sequence[Chain | Run]) -> str:
    """Why it is in trouble, or "" if it is not. `history` is its own chains or runs, newest first."""
    if fault := why_false(definition, "Ready"):
        return fault
    if isinstance(definition, ContinuousJob):
        return "" if definition.spec.paused else first_line(why_false(definition, "Healthy"))
    if history and has_failed(history[0]):
        return note_on(history[0]) or f"{reference(history[0])} failed."
    return ""
