"""What a chain would do, as a Mermaid flowchart: triggers are hexagons, and steps are boxes."""

import re
from collections.abc import Sequence

from runcue.api.chain import PlannedTrigger
from runcue.api.trigger import Action
from runcue.queries.items import describe_counts
from runcue.queries.waits import ExpectedWait
from runcue.queries.wording import describe_outputs
from runcue.rules.chains.simulation import SimulatedStep, Simulation
from runcue.text import count_of, printable, shorten

_STYLES = {
    "succeeded": "stroke:#1a7f37",
    "failed": "stroke:#cf222e,stroke-width:3px",
    "skipped": "stroke-dasharray:4",
}
_VALUE_LENGTH = 40


def _label(*lines: str) -> str:
    """Anything that Mermaid or HTML could take for syntax becomes an entity."""
    escaped = (re.sub(r"[^\w ./=-]", lambda found: f"#{ord(found[0])};", printable(line)) for line in lines)
    return '"' + "<br>".join(escaped) + '"'


def _heading(trigger: PlannedTrigger) -> str:
    conditions = trigger.when.conditions if trigger.when else ()
    if not trigger.when or len(conditions) < 2:
        return _label(trigger.name)
    return _label(trigger.name, "all" if trigger.when.all else "any")


def _box(name: str, step: SimulatedStep | None) -> str:
    if step is None:
        return f"[{_label(name, 'SKIPPED')}]:::skipped"
    arguments = (f"{key}={shorten(value, _VALUE_LENGTH)}" for key, value in step.arguments.items())
    details = [*arguments] if step.progress.items is None else [describe_counts(step.progress.items)]
    style = "succeeded" if step.progress.state == "SUCCEEDED" else "failed"
    return f"[{_label(name, step.progress.state, *details)}]:::{style}"


def as_mermaid(simulation: Simulation, waits: Sequence[ExpectedWait]) -> str:
    played = {(step.progress.trigger, step.progress.name): step for step in simulation.steps}
    lines, boxes = ["flowchart LR"], list[tuple[str, Action]]()
    if any(trigger.is_final for trigger in simulation.plan.triggers):
        lines.append(f"  over([{_label('all other steps are over')}])")
    for index, trigger in enumerate(simulation.plan.triggers):
        # The arrows of an action with `after` or `when` lead straight to its box.
        node, when = f"s{index}_0" if trigger.is_inline else f"t{index}", trigger.when
        either = "any: " if trigger.is_inline and when and len(when.any or ()) > 1 else ""
        if not trigger.is_inline:
            lines.append(f"  {node}" + "{{" + _heading(trigger) + "}}")
        if when and when.chain:
            lines.append(f"  over -.->|{_label(' or '.join(when.chain))}| {node}")
        for condition in when.conditions if when else ():
            watched = (box for box, step in boxes if condition.subject in step.subjects)
            label = _label(either + (describe_outputs(condition) or " or ".join(condition.states)))
            lines += [f"  {box} -->|{label}| {node}" for box in watched]
        for number, step in enumerate(trigger.steps):
            box = f"s{index}_{number}"
            arrow = "" if trigger.is_inline else f"{node} --> "
            lines.append(f"  {arrow}{box}{_box(step.step, played.get((trigger.name, step.step)))}")
            boxes.append((box, step))
    for index, wait in enumerate(waits):
        needed = "its slots" if wait.slots is None else count_of(wait.slots, "slot")
        lines.append(f"  w{index}[[{_label(wait.trigger)}]] -.->|{_label(needed)}| t0")
    return "\n".join([*lines, *(f"  classDef {name} {style}" for name, style in _STYLES.items())])
