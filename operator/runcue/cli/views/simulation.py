"""What a chain would do, as a table or as JSON."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text

from runcue.api.base import Json
from runcue.api.chain import Firing
from runcue.cli.views.listings import arguments_in_a_line
from runcue.cli.views.screen import Row, paragraph, sections, state, table
from runcue.queries.steps import previewed_state, shown_state
from runcue.queries.waits import ExpectedWait
from runcue.queries.wording import format_slot
from runcue.rules.chains.simulation import SimulatedStep, Simulation
from runcue.text import listing


def _note(step: SimulatedStep) -> str:
    ignored = f"ignores {listing(step.ignored)}" if step.ignored else ""
    message = "" if step.progress.kept else step.progress.message
    return "\n".join(filter(None, [arguments_in_a_line(step.arguments), ignored, message]))


def as_lines(simulation: Simulation, *, with_outcome: bool) -> list[Text]:
    """Without the outcome, it says which steps would run, and not that they would succeed."""

    def row(step: SimulatedStep) -> Row:
        progress = step.progress
        shown = shown_state(progress) if with_outcome else previewed_state(step)
        order = "-" if progress.kept else str(step.wave)
        return Row([order, progress.name, progress.trigger, state(shown)], _note(step))

    headings = ("ORDER", "STEP", "TRIGGER", "ENDS" if with_outcome else "WOULD BE")
    unfired = [
        line
        for trigger in simulation.status.triggers
        if trigger.state == Firing.SKIPPED
        for line in paragraph(f"Trigger {trigger.name} does not fire: {trigger.message}", style="dim")
    ]
    outcome = Text.assemble("The chain would end ", state(simulation.status.state), ".")
    return sections(
        table(headings, [row(step) for step in simulation.steps]),
        unfired,
        [outcome] if with_outcome else [],
    )


def timing_lines(waits: Sequence[ExpectedWait], deadline: datetime | None, zone: str) -> list[Text]:
    lines = [f"It first waits for {wait.describe(zone)}." for wait in waits]
    late = [f"It is late unless it has succeeded by {format_slot(deadline, zone)}."] if deadline else []
    return paragraph("\n".join([*lines, *late]))


def as_json(simulation: Simulation, waits: Sequence[ExpectedWait], deadline: datetime | None) -> Json:
    return {
        "state": simulation.status.state,
        "waitsFor": [{"trigger": w.trigger, "slots": w.slots, "from": w.first, "to": w.last} for w in waits],
        "deadline": deadline,
        "triggers": [
            {"name": trigger.name, "state": trigger.state, "message": trigger.message}
            for trigger in simulation.status.triggers
        ],
        "steps": [
            {
                "order": step.wave,
                "name": step.progress.name,
                "trigger": step.progress.trigger,
                "state": shown_state(step.progress),
                "arguments": dict(step.arguments),
                "ignoredArguments": step.ignored,
                "message": step.progress.message,
            }
            for step in simulation.steps
        ],
    }
