"""Conditions on a step's outputs, and the outputs that no condition expects."""

from runcue.api.chain import StepProgress
from runcue.api.states import RunState
from runcue.api.trigger import MAX_CONDITION_VALUE_LENGTH
from runcue.rules.chains.plan_index import PlanIndex
from runcue.rules.chains.step_outputs import RunLookup, UnreadableOutputError, outputs_of_step
from runcue.text import listing, printable, shorten


def with_watched_outputs(step: StepProgress, index: PlanIndex, run_named: RunLookup) -> StepProgress:
    """Copies the outputs that conditions test into the step, so that they outlast its Run."""
    key = step.trigger, step.name
    if step.state != RunState.SUCCEEDED or key not in index.output_conditions:
        return step
    try:
        outputs = outputs_of_step(index, key, step, run_named)
        values = {output: outputs.get(output, None) for output in index.output_conditions[key]}
    except UnreadableOutputError as error:
        return step.replace(outputs_problem=error.problem)
    # One character more than any condition may list, so that a long value equals none of them.
    limit = MAX_CONDITION_VALUE_LENGTH + 1
    return step.replace(
        outputs={output: value[:limit] for output, value in values.items() if value is not None}
    )


def why_unexpected(step: StepProgress, index: PlanIndex) -> str:
    """A checker that wrote OK for ok would take no branch, and must not look like a quiet night."""
    if step.state != RunState.SUCCEEDED:
        return ""
    for output, conditions in index.output_conditions.get((step.trigger, step.name), {}).items():
        value = step.outputs.get(output)
        if value is None:
            cause = step.outputs_problem or (
                "it was skipped" if step.kept and not step.run else "it gave none"
            )
            return f"A condition needs the output {output} of step {step.name}, but {cause}."
        listed = dict.fromkeys(condition.outputs[output] for condition in conditions)
        if value not in listed and any(condition.otherwise != "Skip" for condition in conditions):
            return (
                f"Step {step.name} gave {output} the value {printable(shorten(value, 60))!r}, but the"
                f" conditions list only {listing(map(repr, listed))}. If other values are normal, add"
                " otherwise: Skip."
            )
    return ""
