"""Whether a chain that has no plan yet starts now, waits, or ends without starting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from runcue.api.chain import Cause, Chain
from runcue.api.reasons import Reason
from runcue.api.states import ChainState
from runcue.api.trigger import Trigger
from runcue.rules.chains.chain_retry import why_not_retried
from runcue.rules.concurrency import ConcurrencyLimit
from runcue.rules.origin import RESTORED, is_copy_of_fired_slot, slot_of
from runcue.rules.status_conditions import OWNER_DELETED, STOP_REQUESTED, Why
from runcue.rules.triggers.slot_turns import limit_for_requests
from runcue.rules.triggers.trigger_graph import TriggerGraph
from runcue.rules.triggers.trigger_types import refusal_to_fire
from runcue.rules.validation import problems_of
from runcue.text import count_of

# A request that was applied before its trigger gives the rest of that pipeline time to be applied too.
_QUIET, _LONGEST_APPLY = timedelta(seconds=3), timedelta(minutes=1)


@dataclass(frozen=True)
class StartFacts:
    """The callables are read-only views that take time to work out, and that few passes need."""

    now: datetime
    trigger: Trigger | None
    owner_is_gone: bool
    retried: Chain | None
    """The chain that this one retries."""
    graph: TriggerGraph
    limit: ConcurrencyLimit
    count_ahead: Callable[[], int]
    last_cause: Callable[[], Cause | None]
    all_triggers: Callable[[], Sequence[Trigger]]


class StartDecision(NamedTuple):
    state: ChainState
    """RUNNING means that the chain is planned and starts now."""
    why: Why
    wake_at: datetime | None = None


_START = StartDecision(ChainState.RUNNING, Why(Reason.RUNNING, "Its first steps are starting."))


def decide_start(chain: Chain, facts: StartFacts) -> StartDecision:
    if ending := _why_it_never_starts(chain, facts):
        return ending
    trigger, no_places = facts.trigger, facts.limit.reserve(facts.limit.free)
    if trigger is None or trigger.being_deleted:
        why = Why(Reason.NOT_FOUND, f"Waiting for trigger {chain.spec.trigger}, which does not exist.")
        return _in_queue(chain, no_places, why, facts)
    if settled_at := _still_being_applied(chain, trigger, facts):
        why = Why(Reason.NOT_FOUND, f"Trigger {trigger.name} is new; waiting for the rest of its pipeline.")
        return _in_queue(chain, no_places, why, facts)._replace(wake_at=settled_at)
    if slot_of(chain):  # the trigger waited for a place before it created this chain
        return _START
    at_once = count_of(trigger.spec.max_concurrent_chains, "chain")
    message = f"Waiting for its turn: trigger {trigger.name} has {at_once} at a time (maxConcurrentChains)."
    limit = limit_for_requests(facts.limit, facts.last_cause(), trigger, facts.now)
    return _in_queue(chain, limit, Why(Reason.QUEUED, message), facts)


def _in_queue(chain: Chain, limit: ConcurrencyLimit, why_waiting: Why, facts: StartFacts) -> StartDecision:
    turn = "wait" if slot_of(chain) else limit.turn(facts.count_ahead, is_new=chain.status.state is None)
    if turn == "queue full":
        return StartDecision(ChainState.FAILED, limit.why_full())
    return _START if turn == "go" else StartDecision(ChainState.WAITING, why_waiting)


def _why_it_never_starts(chain: Chain, facts: StartFacts) -> StartDecision | None:
    trigger = facts.trigger
    if trigger and is_copy_of_fired_slot(chain, trigger):
        return StartDecision(ChainState.STOPPED, RESTORED)
    if facts.owner_is_gone:
        return StartDecision(ChainState.STOPPED, OWNER_DELETED)
    if chain.spec.stop:
        return StartDecision(ChainState.STOPPED, STOP_REQUESTED)
    if problems := problems_of(chain):
        return StartDecision(ChainState.FAILED, problems[0].why)
    if chain.spec.retry and (why_not := why_not_retried(chain, facts.retried)):
        return StartDecision(ChainState.FAILED, Why(Reason.INVALID_RETRY, why_not))
    if trigger and (
        refusal := refusal_to_fire(trigger.name, trigger.spec, facts.graph.firsts_before(trigger.name))
    ):
        return StartDecision(ChainState.FAILED, Why(Reason.CONDITIONAL_TRIGGER, refusal))
    return None


def _still_being_applied(chain: Chain, trigger: Trigger, facts: StartFacts) -> datetime | None:
    asked, applied = chain.metadata.creation_timestamp, trigger.metadata.creation_timestamp
    if not asked or not applied or not (applied > asked or chain.status.reason == Reason.NOT_FOUND):
        return None
    newest = max(other.metadata.creation_timestamp or applied for other in facts.all_triggers())
    settled_at = min(newest + _QUIET, applied + _LONGEST_APPLY)
    return settled_at if facts.now < settled_at else None
