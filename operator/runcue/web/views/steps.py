"""The progress of a chain's steps, for its graph, its timeline and its cards of items."""

from runcue.api.base import Json
from runcue.api.chain import Chain, StepProgress
from runcue.api.run import Run
from runcue.queries.items import (
    ItemSummary,
    count_unsuccessful,
    describe_counts,
    item_counts,
    item_of,
    unsuccessful_items,
)
from runcue.queries.steps import shown_state, summarize_step
from runcue.queries.wording import note_on
from runcue.web.snapshot import Snapshot

_MOST_ITEMS = 20


def step_progress(step: StepProgress, chain: Chain, snapshot: Snapshot) -> Json:
    if step.items is not None:
        runs = snapshot.item_runs(chain, step)
        # The run to open is that of the first item that failed, else of one at work, else of the first.
        shown = min(
            runs.values(),
            default=None,
            key=lambda run: (not run.status.state or not run.status.state.failed, run.ended),
        )
        progress: Json = {"name": step.name, "state": shown_state(step), "note": step.message}
        return progress | {"run": shown and shown.name, "counts": describe_counts(step.items, most=1)}
    run = snapshot.get(Run, step.run)
    summary = summarize_step(step, run)
    progress = {"name": step.name, "state": summary.state, "note": summary.note, "run": run and run.name}
    if not summary.run:
        return progress
    return progress | {"start": summary.run.status.start_time, "end": summary.run.status.completion_time}


def timeline_step(step: StepProgress, chain: Chain, snapshot: Snapshot) -> Json:
    """A step with items has a bar for each attempt of those whose Runs have not been pruned."""
    progress = step_progress(step, chain, snapshot)
    own = [] if step.kept else [snapshot.get(Run, step.run), *snapshot.item_runs(chain, step).values()]
    if not (runs := [*filter(None, own)]):
        return progress
    progress["created"] = min(filter(None, (run.metadata.creation_timestamp for run in runs)), default=None)
    progress["attempts"] = [attempt for run in runs for attempt in attempts_of(run)]
    if step.items is not None:
        progress["items"] = len(step.items.states)
        if step.state.ended:
            progress["end"] = max(filter(None, (run.status.completion_time for run in runs)), default=None)
    return progress


def fan_out_view(step: StepProgress, chain: Chain, snapshot: Snapshot) -> Json:
    """The counts, and then by name the items that did not succeed and those at work."""
    assert step.items is not None
    items, runs = step.items, snapshot.item_runs(chain, step)
    unsuccessful = unsuccessful_items(items, runs)[:_MOST_ITEMS]
    live = [runs[each.position] for each in items.unfinished if each.position in runs][:_MOST_ITEMS]
    at_work = [ItemSummary(item_of(run), run.status.state or "WAITING", note_on(run), run) for run in live]
    return {
        "name": step.name,
        "total": len(items.states),
        "counts": [{"state": state.name, "count": count} for state, count in item_counts(items).items()],
        "items": [each._asdict() | {"run": each.run and each.run.name} for each in (*unsuccessful, *at_work)],
        "unnamed": count_unsuccessful(items) - len(unsuccessful),
    }


def attempts_of(run: Run) -> list[Json]:
    return [
        {
            "number": attempt.number,
            "task": attempt.task,
            "item": item_of(run),
            "state": attempt.state,
            "note": attempt.message,
            "pod": attempt.pod,
            "node": attempt.node,
            "exitCode": attempt.exit_code,
            "start": attempt.start_time,
            "runningSince": attempt.running_since,
            "end": attempt.completion_time,
        }
        for attempt in run.status.attempts
    ]
