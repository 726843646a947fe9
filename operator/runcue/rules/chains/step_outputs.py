"""The outputs of a chain's steps, as later steps read them."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from runcue.api.chain import KeptStep, StepProgress
from runcue.api.fan_out import Items
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.rules.chains.plan_index import PlanIndex, StepKey
from runcue.rules.runs.arguments import StepOutputs
from runcue.rules.status_conditions import CannotRunError

RunLookup = Callable[[str], Run | None]
RUN_DELETED = "its Run was deleted"


class UnreadableOutputError(CannotRunError):
    """An argument's default does not apply then, because the step may well have given a value."""

    def __init__(self, step: str, problem: str) -> None:
        super().__init__(Reason.MISSING_OUTPUT, f"It needs an output of step {step}, but {problem}.")
        self.problem = problem


@dataclass(frozen=True)
class _GatheredOutputs:
    """Each output of a fanned-out step is a JSON list, in the order of the items."""

    step: str
    items: Items

    def get(self, key: str, default: str | None, /) -> str:
        if problem := self.items.output_problems.get(key):
            raise UnreadableOutputError(self.step, problem)
        if key not in self.items.outputs:
            raise UnreadableOutputError(self.step, f"nothing took its output {key} when the chain started")
        values = self.items.outputs[key]
        if default is None and "" in values:
            position = f"{values.index('') + 1} of {len(values)}"
            raise UnreadableOutputError(
                self.step, f"item {position} gave no output {key}, and there is no default"
            )
        return f"[{','.join(value or json.dumps(default, ensure_ascii=False) for value in values)}]"


def outputs_of_step(
    index: PlanIndex, key: StepKey, step: StepProgress | None, run_named: RunLookup
) -> StepOutputs:
    """None if the step has not ended. Raises UnreadableOutputError.

    `step` is what the chain's status says, which after a crash may be behind the step's Run.
    """
    name, kept = key[1], index.kept.get(key)
    if step and step.items is not None:
        return _GatheredOutputs(name, step.items) if step.state.ended else {}
    run, uid = run_named(index.run_names[key]), step.run_uid if step else ""
    if kept and kept.items is None and run is None and not uid:
        return _kept_outputs(kept, run_named)
    if uid and (run is None or run.uid != uid):
        raise UnreadableOutputError(name, RUN_DELETED)
    return _outputs_of_run(name, run) if run and run.ended else {}


def _kept_outputs(kept: KeptStep, run_named: RunLookup) -> StepOutputs:
    if kept.outputs_problem:
        raise UnreadableOutputError(kept.name, kept.outputs_problem)
    if kept.outputs_in is None:
        return kept.outputs
    run = run_named(kept.outputs_in.run)
    if run is None or run.uid != kept.outputs_in.uid:
        raise UnreadableOutputError(kept.name, RUN_DELETED)
    return _outputs_of_run(kept.name, run)


def _outputs_of_run(step: str, run: Run) -> StepOutputs:
    if run.status.outputs_problem:
        raise UnreadableOutputError(step, run.status.outputs_problem)
    return run.status.outputs
