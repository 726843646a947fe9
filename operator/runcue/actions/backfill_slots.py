"""Which slots a backfill would run, with which arguments, and which it would skip."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from runcue.actions.history import chains_of
from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import Namespace
from runcue.actions.pipelines import definitions_in
from runcue.actions.start import checked
from runcue.api.chain import Chain, ChainSpec
from runcue.api.fields import ArgumentSource
from runcue.api.trigger import Trigger, TriggerState
from runcue.errors import UserError
from runcue.queries.wording import reference
from runcue.rules.chains.plan import make_plan
from runcue.rules.concurrency import MAX_WAITING
from runcue.rules.runs.arguments import resolved
from runcue.rules.schedules.backfill import covering_chains, dated_arguments, ends_of_range
from runcue.rules.schedules.schedule import ScheduleError, parse_schedule, parse_zone

MAX_SLOTS = MAX_WAITING - 100  # leaves room in the queue for other requests


class Slot(NamedTuple):
    time: datetime
    arguments: dict[str, str]
    """Those that follow from its time, and those that were given."""
    skipped_because: str
    """Empty if it is to run."""


async def slots_to_fill(
    namespace: Namespace,
    trigger: Trigger,
    first: date,
    last: date,
    arguments: Mapping[str, str],
    *,
    rerun: bool,
    now: datetime | None = None,
) -> list[Slot]:
    checked(ChainSpec, trigger=trigger.name, arguments=arguments)
    times = _slots_between(trigger, first, last, now or datetime.now(UTC))
    chains, zone = await chains_of(namespace, trigger), parse_zone(trigger.spec.time_zone)
    covering, dated = covering_chains(chains, arguments), dict[str, ArgumentSource]()
    with if_permitted():
        dated = await _dated_arguments(namespace, trigger, arguments)
    slots = [
        Slot(
            time,
            resolved(dated, time, zone, lambda _: {}) | dict(arguments),
            _why_skipped(trigger, time, covering.get(time), rerun),
        )
        for time in times
    ]
    _require_room(trigger, chains, sum(not slot.skipped_because for slot in slots))
    return slots


def _why_skipped(trigger: Trigger, time: datetime, covered_by: Chain | None, rerun: bool) -> str:
    status = trigger.status
    if covered_by and not covered_by.ended:
        return "under way"
    if covered_by:
        return "" if rerun else "succeeded"
    # The schedule has yet to deal with it, and would run it a second time.
    is_due = status.state == TriggerState.ACTIVATED and status.next_slot and time >= status.next_slot
    return "due anyway" if is_due else ""


def _slots_between(trigger: Trigger, first: date, last: date, now: datetime) -> list[datetime]:
    spec = trigger.spec
    if spec.schedule is None:
        raise UserError(f"{reference(trigger)} is {spec.type}, so it has no slots. Name a Scheduled one.")
    try:
        schedule = parse_schedule(spec.schedule, spec.time_zone)
        start, end = ends_of_range(first, last, parse_zone(spec.time_zone))
    except ScheduleError as error:
        raise UserError(f"{reference(trigger)} can't work: {error}") from None
    except OverflowError:
        raise UserError("--from or --to is at the edge of the calendar. Give a nearer date.") from None
    if start > end:
        raise UserError("--from is later than --to.")
    count, times = schedule.between(start, min(end, now), MAX_SLOTS)
    if count > MAX_SLOTS:
        raise UserError(f"That range has {count:,} slots, and a backfill takes {MAX_SLOTS:,}. Split it.")
    if not times:
        raise UserError(f"{reference(trigger)} has no slot in that range that has come yet.")
    return times


async def _dated_arguments(
    namespace: Namespace, trigger: Trigger, given: Mapping[str, str]
) -> dict[str, ArgumentSource]:
    """Refuses a plan that can't work, since every slot would fail and fire the alerts."""
    defined = await definitions_in(namespace)
    defined.require_first(trigger.name)
    plan = make_plan(defined.graph, trigger.name, given, defined.jobs.get)
    if plan.problem:
        raise UserError(plan.problem)
    return dated_arguments(plan, defined.jobs.get)


def _require_room(trigger: Trigger, chains: Sequence[Chain], wanted: int) -> None:
    waiting = sum(not chain.ended and not chain.status.start_time for chain in chains)
    if wanted and waiting + wanted > MAX_SLOTS:
        raise UserError(
            f"{waiting:,} chains already wait for {reference(trigger)}, which leaves room for"
            f" {max(MAX_SLOTS - waiting, 0):,} more. Wait for them, or give a shorter range."
        )
