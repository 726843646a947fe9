"""What to suggest for a chain that did not succeed: a retry, or a look at the outputs that failed it."""

from collections.abc import Sequence

from runcue.actions.history import chains_of
from runcue.actions.lookup import if_permitted
from runcue.actions.suggestions import (
    Suggestion,
    to_enlarge_outputs,
    to_retry,
)
from runcue.actions.why.diagnosis import Diagnoser
from runcue.api.chain import Chain, StepProgress
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.queries.events import waiver_of
from runcue.queries.history import last_retry_of
from runcue.queries.slots import slots_of
from runcue.queries.trouble import superseded_as
from runcue.queries.wording import reference, state_of
from runcue.rules.chains.plan_index import PlanIndex


async def since_it_ended(diagnoser: Diagnoser, chain: Chain) -> tuple[str, Suggestion | None]:
    """What has been done about a chain that did not succeed, and the retry if one is still needed."""
    with if_permitted():
        if to_retry(chain) and (trigger := await diagnoser.namespace.get(Trigger, chain.spec.trigger)):
            chains = await chains_of(diagnoser.namespace, trigger)
            if waiver := waiver_of(last_retry_of(chain, chains) or chain, chains):
                return f" Its events have been waived by {reference(waiver)}.", None
            status = superseded_as(chain, slots_of(trigger, chains, diagnoser.now))
            if retry := last_retry_of(chain, chains):
                text = f" It has been retried: {reference(retry)} ({state_of(retry)})."
                return text, None if status else _retry(retry)
            if status:
                return f" Its slot needs no retry, because it is now: {status}.", None
    return "", _retry(chain)


async def retry_suggestion(diagnoser: Diagnoser, chain: Chain) -> Suggestion | None:
    return (await since_it_ended(diagnoser, chain))[1]


def _retry(chain: Chain) -> Suggestion | None:
    """A retry keeps the step that wrote a bad list, and would fail on the same list again."""
    if not (retry := to_retry(chain)):
        return None
    without_list = (
        step for step in chain.status.steps if step.state.failed and not step.run and not step.items
    )
    sources = dict.fromkeys(source.name for step in without_list for source in source_of_list(chain, step))
    return retry._replace(words=(*retry.words, *(word for name in sources for word in ("--from", name))))


def source_of_list(chain: Chain, step: StepProgress) -> list[StepProgress]:
    planned = PlanIndex(chain.status.plan).steps.get((step.trigger, step.name)) if chain.status.plan else None
    each = planned.action.for_each if planned else None
    return [other for other in chain.status.steps if each and other.name == each.step]


async def suggest_outputs_of(
    diagnoser: Diagnoser, steps: Sequence[StepProgress], problem: str, depth: int
) -> None:
    """For a problem with the outputs of steps that have succeeded, and so are not explained otherwise."""
    if enlarge := to_enlarge_outputs(problem):
        diagnoser.suggest(depth, enlarge)
    for step in steps[:1]:
        if run := await diagnoser.namespace.get(Run, step.run):
            diagnoser.suggest(
                depth,
                Suggestion(f"To see the outputs of step {step.name}", ("runcue", "status", reference(run))),
            )
