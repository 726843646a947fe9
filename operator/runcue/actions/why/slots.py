"""What to suggest for slots that have failed or were not run."""

from collections.abc import Sequence

from runcue.actions.suggestions import to_backfill, to_waive
from runcue.actions.why.diagnosis import MAX_BRANCHES, Diagnoser
from runcue.api.chain import Chain
from runcue.api.trigger import Trigger
from runcue.queries.slots import SlotSpan


def _retries_suffice(failed: Sequence[Chain], missing: Sequence[SlotSpan]) -> bool:
    """There are few missing slots, and each still has a chain to retry."""
    return sum(span.slots for span in missing) <= len(failed) <= MAX_BRANCHES


def worth_explaining(failed: Sequence[Chain], missing: Sequence[SlotSpan]) -> Sequence[Chain]:
    """If a backfill is the repair, the newest failure is enough to show the cause."""
    return failed if _retries_suffice(failed, missing) else failed[:1]


def suggest_repairs(
    diagnoser: Diagnoser, trigger: Trigger, failed: Sequence[Chain], missing: Sequence[SlotSpan], depth: int
) -> None:
    ends = min(span.first for span in missing), max(span.last for span in missing)
    if not _retries_suffice(failed, missing):
        diagnoser.suggest(depth, to_backfill(trigger.name, *ends, "To run all the slots that are missing"))
    diagnoser.suggest(depth, to_waive(trigger.name, *ends))
