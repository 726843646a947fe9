"""What starts when a chain or run is stopped, because it was waiting for that one to end."""

from collections.abc import Iterable

from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.queries.history import Definition, is_under_way
from runcue.queries.wording import format_slot
from runcue.text import count_of, listing


def what_starts_next(request: Chain | Run, definition: Definition, history: Iterable[Chain | Run]) -> str:
    """`history` is the chains or runs of the request's definition. Empty if nothing would start."""
    if not is_under_way(request):
        return ""
    if isinstance(definition, ContinuousJob):
        again = "Another run starts as soon as this one ends. To keep the job stopped, pause it."
        return "" if definition.spec.paused else again
    queued = [
        each.name for each in history if each.status.reason == Reason.QUEUED and not each.status.start_time
    ]
    if queued:
        noun, names = request.kind.lower(), listing(sorted(queued), most=3)
        if len(queued) == 1:
            return f"The queued {noun} {names} starts as soon as this one ends."
        return f"One of {count_of(len(queued), f'queued {noun}')} starts as soon as this one ends: {names}."
    status = definition.status
    if isinstance(definition, Trigger) and status.reason == Reason.QUEUED and definition.status.next_slot:
        slot = format_slot(definition.status.next_slot, definition.spec.time_zone)
        return f"Slots have been due since {slot}. A chain for one of them starts as soon as this one ends."
    return ""
