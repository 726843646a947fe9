"""How a chain moves through its plan: which triggers fire, which are skipped, and how it ends."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from runcue.api.chain import ChainStatus, Firing, Plan, PlannedTrigger, StepProgress, TriggerProgress
from runcue.api.names import step_run_name
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.states import ChainState, RunState
from runcue.api.times import format_duration
from runcue.api.trigger import Action, Subject
from runcue.rules.chains.conditions import Matches, Verdict, all_of, any_of
from runcue.rules.status_conditions import Why, first_line
from runcue.text import listing, shorten

_NOTE_LENGTH = 160  # of each trigger's and step's message: a status may hold 1,000 of both

Switch = Literal["on", "off", "deleted"]


class Live(NamedTuple):
    """What is read of a planned trigger as things stand, rather than from the plan."""

    switch: Callable[[PlannedTrigger], Switch]
    has_a_run: Callable[[PlannedTrigger], bool]
    """It has fired already, and the record of that was lost."""


class Ending(NamedTuple):
    state: ChainState
    why: Why
    causes: tuple[StepProgress, ...] = ()


@dataclass(frozen=True)
class Advanced:
    status: ChainStatus
    why: Why
    causes: dict[str, Ending | Verdict]
    """What fired each trigger that has a step without a Run."""


def following(step: StepProgress, run: Run) -> StepProgress:
    state = run.status.state or RunState.STARTING
    plain = run.status.reason in (Reason.STARTING, Reason.RUNNING, Reason.SUCCEEDED)
    message = "" if plain else first_line(run.status.message, _NOTE_LENGTH)
    if (step.run_uid, step.state, step.message) == (run.uid, state, message):
        return step
    return step.replace(run_uid=run.uid, state=state, message=message)


def without_run(step: StepProgress, state: RunState, message: str) -> StepProgress:
    return step.replace(
        state=state.for_crawler() if step.crawler else state, message=first_line(message, _NOTE_LENGTH)
    )


def why_cut_short(cut_short: str, plan: Plan) -> Why:
    if cut_short == Reason.CHAIN_TIMEOUT and plan.timeout:
        return Why(cut_short, f"The chain ran past its chainTimeout of {format_duration(plan.timeout)}.")
    return Why(cut_short, "The chain was stopped.")


def is_cut_off(status: ChainStatus, trigger: PlannedTrigger) -> bool:
    """A stop spares final triggers, since they are there to alert and clean up after it."""
    return bool(status.cut_short) and not trigger.is_final


def advance(
    chain_uid: str,
    plan: Plan,
    status: ChainStatus,
    cut_short: str,
    live: Live,
) -> Advanced:
    """Decide every trigger that can be decided. `cut_short` is a stop or a timeout that has come.

    The steps of a trigger that fires are added without a Run, for the caller to create.
    """
    course = ChainEvaluator(chain_uid, plan, status, live)
    if cut_short and not status.cut_short:
        natural = ChainEvaluator(chain_uid, plan, status, live)
        natural.decide(final=False)
        if not natural.is_over():  # a stop that comes after the last step changes nothing
            course.status = status.replace(cut_short=cut_short)
    course.decide(final=False)
    course.decide(final=True)
    return course.advanced()


class ChainEvaluator:
    def __init__(self, chain_uid: str, plan: Plan, status: ChainStatus, live: Live) -> None:
        self.status = status
        self._chain_uid, self._plan, self._live = chain_uid, plan, live
        self._triggers = {trigger.name: trigger for trigger in status.triggers}
        self._steps = {(step.trigger, step.name): step for step in status.steps}
        self._causes: dict[str, Ending | Verdict] = {}
        self._named: dict[Subject, list[tuple[str, str]]] = {}
        for trigger in plan.triggers:
            for step in () if trigger.is_final else trigger.steps:
                for subject in step.subjects:
                    self._named.setdefault(subject, []).append((trigger.name, step.step))

    def _state_of(self, trigger: str) -> Firing:
        return self._triggers[trigger].state if trigger in self._triggers else Firing.PENDING

    def _matching(self, subject: Subject) -> Matches:
        ended, more_to_come = [], False
        for key in self._named.get(subject, ()):
            step = self._steps.get(key)
            if step and step.state.ended:
                ended.append(step)
            elif step or self._state_of(key[0]) == Firing.PENDING:
                more_to_come = True
        return Matches(ended, more_to_come, subject in self._named)

    def is_over(self) -> bool:
        """No trigger that has been looked at can still fire, and no step is going on."""
        decided = all(self._state_of(t.name) != Firing.PENDING for t in self._plan.triggers if not t.is_final)
        return decided and all(step.state.ended for step in self._steps_of(final=False))

    def _steps_of(self, final: bool) -> list[StepProgress]:
        finals = {trigger.name for trigger in self._plan.triggers if trigger.is_final}
        return [step for step in self._steps.values() if (step.trigger in finals) == final]

    def decide(self, final: bool) -> None:
        ending = self._ending(self._steps_of(final=False)) if final and self.is_over() else None
        lacking = {step.trigger for step in self._steps.values() if not step.run_uid and not step.state.ended}
        for trigger in self._plan.triggers:
            if trigger.is_final != final:
                continue
            if self._state_of(trigger.name) == Firing.PENDING:
                self._decide(trigger, self._verdict(trigger, ending))
                lacking.add(trigger.name)
            if trigger.name in lacking and self._state_of(trigger.name) == Firing.FIRED:
                self._causes[trigger.name] = ending or self._verdict(trigger, ending)

    def _verdict(self, trigger: PlannedTrigger, ending: Ending | None) -> Verdict:
        if trigger.when is None:
            return Verdict("met")
        if trigger.when.all:
            return all_of(trigger.when.all, self._matching)
        if trigger.when.any:
            return any_of(trigger.when.any, self._matching)
        outcomes = trigger.when.chain or ()
        if ending is None:
            return Verdict("not yet", "waits for the chain's other steps to end")
        if ending.state in outcomes:
            return Verdict("met", f"the chain {ending.state}")
        return Verdict("never", f"needs the chain {listing(outcomes, 'or')}; it {ending.state}")

    def _decide(self, trigger: PlannedTrigger, verdict: Verdict) -> None:
        cut_off, is_met = is_cut_off(self.status, trigger), verdict.answer == "met"
        if (is_met or cut_off) and self._live.has_a_run(trigger):
            self._fire(trigger, verdict if is_met else Verdict("met"))
        elif cut_off:
            self._record(trigger, Firing.SKIPPED, *why_cut_short(self.status.cut_short, self._plan))
        elif verdict.answer == "not yet":
            self._record(trigger, Firing.PENDING, "", verdict.message)
        elif verdict.answer == "never":
            self._record(trigger, Firing.SKIPPED, Reason.CONDITIONS_NOT_MET, verdict.message)
        elif (switch := self._live.switch(trigger)) != "on":
            was = "switched off" if switch == "off" else "deleted"
            self._record(trigger, Firing.SKIPPED, Reason.OFF, f"it was {was} when its conditions were met")
        else:
            self._fire(trigger, verdict)

    def _fire(self, trigger: PlannedTrigger, verdict: Verdict) -> None:
        self._record(trigger, Firing.FIRED, Reason.CONDITIONS_MET if trigger.when else "", verdict.message)
        for action in trigger.steps:
            step, kept = self._new_step(trigger.name, action), self._plan.kept_step(trigger.name, action.step)
            # A success stands only on what it was made from. A step that has run anew may have changed that.
            if kept and (not kept.run or all(cause.kept for cause in verdict.causes)):
                message = "Kept from the earlier chain." if kept.run else "Skipped on request."
                step = step.replace(run=kept.run, kept=True, state=RunState.SUCCEEDED, message=message)
            self._steps[trigger.name, action.step] = step

    def _record(self, trigger: PlannedTrigger, state: Firing, reason: str, message: str) -> None:
        message, was = shorten(message, _NOTE_LENGTH), self._triggers.get(trigger.name)
        if was is None or (was.state, was.message) != (state, message):
            progress = TriggerProgress(name=trigger.name, state=state, reason=reason, message=message)
            self._triggers[trigger.name] = progress

    def _new_step(self, trigger: str, step: Action) -> StepProgress:
        run = step_run_name(self._chain_uid, trigger, step.step)
        return StepProgress(
            name=step.step,
            trigger=trigger,
            job=step.job,
            crawler=step.crawler,
            run=run,
            state=RunState.WAITING,
        )

    def _ending(self, steps: Iterable[StepProgress]) -> Ending:
        steps, cut_short = list(steps), self.status.cut_short
        failed = tuple(step for step in steps if step.state.failed)
        stopped = tuple(step for step in steps if step.state in (RunState.STOPPED, RunState.CANCELLED))
        if self._plan.problem:
            return Ending(ChainState.FAILED, Why(Reason.INVALID_PLAN, self._plan.problem))
        if cut_short == Reason.CHAIN_TIMEOUT:
            return Ending(ChainState.FAILED, why_cut_short(cut_short, self._plan), failed + stopped)
        if failed:
            return Ending(ChainState.FAILED, Why(Reason.STEP_FAILED, _about(failed)), failed)
        if cut_short:
            return Ending(ChainState.STOPPED, why_cut_short(cut_short, self._plan), stopped)
        if stopped:
            return Ending(ChainState.STOPPED, Why(Reason.STEP_STOPPED, _about(stopped)), stopped)
        for trigger in self._plan.triggers:
            if not trigger.is_final and (progress := self._triggers[trigger.name]).reason == Reason.OFF:
                message = f"Trigger {trigger.name} was skipped: {progress.message}."
                return Ending(ChainState.STOPPED, Why(Reason.OFF, message))
        return Ending(ChainState.SUCCEEDED, Why(Reason.SUCCEEDED, "Every step that ran succeeded."))

    def advanced(self) -> Advanced:
        steps = tuple(self._steps.values())
        status = self.status.replace(
            triggers=tuple(self._triggers.values()), steps=steps, state=ChainState.RUNNING
        )
        if self.is_over() and all(step.state.ended for step in steps):
            ending = self._ending(steps)
            return Advanced(status.replace(state=ending.state), ending.why, {})
        return Advanced(status, why_running(steps), self._causes)


def why_running(steps: Iterable[StepProgress]) -> Why:
    going = [step for step in steps if not step.state.ended]
    held_up = next((f" Step {step.name}: {step.message}" for step in going if step.message), "")
    return Why(Reason.RUNNING, f"Now at {listing(step.name for step in going) or 'its next step'}.{held_up}")


def _about(steps: tuple[StepProgress, ...]) -> str:
    first, others = steps[0], listing(step.name for step in steps[1:])
    return f"Step {first.name} {first.state}: {first.message}" + (f" (Also {others}.)" if others else "")
