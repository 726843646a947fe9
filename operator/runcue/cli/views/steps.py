"""The steps of a chain, planned and started, and the causes of its failure."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from rich.text import Text

from runcue.actions.follow import Progress, note_on
from runcue.actions.namespace import reference
from runcue.actions.start import ignored_warning
from runcue.api.chain import Firing, StepProgress
from runcue.api.run import Run
from runcue.cli.views.screen import Row, paragraph, state, table
from runcue.cli.views.times import elapsed

_MAX_CAUSES = 3


class Step(NamedTuple):
    trigger: str
    name: str
    state: str | None
    note: str = ""
    run_name: str = ""
    run: Run | None = None

    @property
    def warning(self) -> str:
        ignored = self.run.status.ignored_arguments if self.run else ()
        return ignored_warning(self.name, ignored) if ignored else ""


def shown_state(step: StepProgress) -> str:
    """A retry records what it keeps or skips as SUCCEEDED, which would read as if it had run."""
    return ("KEPT" if step.run else "SKIPPED") if step.kept else step.state


def _started(step: StepProgress, run: Run | None) -> Step:
    if step.kept:
        note = "" if step.run else "On request. It counts as done."
        return Step(step.trigger, step.name, shown_state(step), note, step.run)
    # The chain's record decides. Its Run has the fresher words while the two agree.
    if run and run.uid != step.run_uid:
        run = None
    note = note_on(run) if run and run.status.state == step.state else step.message
    return Step(step.trigger, step.name, step.state, note, step.run, run)


def steps_of(progress: Progress) -> list[Step]:
    """In the order of the plan. A run outside a chain is its own one step."""
    request = progress.request
    if isinstance(request, Run):
        name = request.spec.target.name
        return [Step("", name, request.status.state, note_on(request), request.name, request)]
    steps = {(s.trigger, s.name): _started(s, progress.runs.get(s.run)) for s in request.status.steps}
    firings = {trigger.name: trigger for trigger in request.status.triggers}
    planned = []
    for trigger in request.status.plan.triggers if request.status.plan else ():
        firing = firings.get(trigger.name)
        skipped = firing is not None and firing.state == Firing.SKIPPED
        for action in trigger.steps:
            unstarted = Step(
                trigger.name,
                action.step,
                Firing.SKIPPED if skipped else Firing.PENDING,
                firing.message if firing else "",
            )
            planned.append(steps.pop((trigger.name, action.step), unstarted))
    return [*planned, *steps.values()]


def step_table(steps: Sequence[Step], now: datetime) -> list[Text]:
    def row(step: Step) -> Row:
        status = step.run.status if step.run else None
        took = elapsed(status.start_time, status.completion_time, now) if status else ""
        tries = str(len(status.attempts)) if status and len(status.attempts) > 1 else ""
        return Row(
            [step.name, state(step.state), took, tries, step.run_name], f"{step.note}\n{step.warning}".strip()
        )

    return table(("STEP", "STATE", "TIME", "ATTEMPTS", "RUN"), [row(step) for step in steps])


def failed_steps(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.state in ("FAILED", "TIMEOUT")]


def causes(steps: Sequence[Step]) -> list[Text]:
    """The whole message of the first runs that failed, which ends in their last lines of log."""
    lines = []
    for step in failed_steps(steps)[:_MAX_CAUSES]:
        if step.run and "\n" in step.run.status.message:  # else the table has said it all
            lines += [Text(), Text.assemble(f"{reference(step.run)} ", state(step.state))]
            lines += paragraph(step.run.status.message, indent=2)
    return lines[1:]
