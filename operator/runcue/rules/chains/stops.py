"""A chain that is cut short, by a stop or by its chainTimeout."""

from datetime import datetime

from runcue.api.chain import Chain, ChainStatus, Plan, PlannedTrigger
from runcue.api.reasons import Reason
from runcue.api.times import format_duration
from runcue.rules.status_conditions import Why


def timeout_time(chain: Chain, plan: Plan) -> datetime | None:
    return chain.status.start_time + plan.timeout if chain.status.start_time and plan.timeout else None


def reason_to_cut_short(chain: Chain, plan: Plan, now: datetime) -> str:
    if chain.spec.stop:
        return Reason.STOP_REQUESTED
    return Reason.CHAIN_TIMEOUT if (deadline := timeout_time(chain, plan)) and now >= deadline else ""


def why_cut_short(cut_short: str, plan: Plan) -> Why:
    if cut_short == Reason.CHAIN_TIMEOUT and plan.timeout:
        return Why(cut_short, f"The chain ran past its chainTimeout of {format_duration(plan.timeout)}.")
    return Why(cut_short, "The chain was stopped.")


def is_cut_off(status: ChainStatus, trigger: PlannedTrigger) -> bool:
    """A stop spares final triggers, because they are there to alert and clean up after it."""
    return bool(status.cut_short) and not trigger.is_final
