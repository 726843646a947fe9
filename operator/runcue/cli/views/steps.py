"""The steps of a chain, planned and started, and the causes of its failure."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text

from runcue.cli.views.screen import Row, paragraph, state, table
from runcue.cli.views.times import elapsed
from runcue.queries.steps import StepSummary, failed_steps
from runcue.queries.wording import reference

_MAX_CAUSES = 3


def step_table(steps: Sequence[StepSummary], now: datetime) -> list[Text]:
    def row(step: StepSummary) -> Row:
        status = step.run.status if step.run else None
        took = elapsed(status.start_time, status.completion_time, now) if status else ""
        tries = str(len(status.attempts)) if status and len(status.attempts) > 1 else ""
        return Row(
            [step.name, state(step.state), took, tries, step.run_name], f"{step.note}\n{step.warning}".strip()
        )

    return table(("STEP", "STATE", "TIME", "ATTEMPTS", "RUN"), [row(step) for step in steps])


def causes(steps: Sequence[StepSummary]) -> list[Text]:
    """The whole message of the first runs that failed, which ends in their last lines of log."""
    lines = []
    for step in failed_steps(steps)[:_MAX_CAUSES]:
        if step.run and "\n" in step.run.status.message:  # else the table has said it all
            lines += [Text(), Text.assemble(f"{reference(step.run)} ", state(step.state))]
            lines += paragraph(step.run.status.message, indent=2)
    return lines[1:]
