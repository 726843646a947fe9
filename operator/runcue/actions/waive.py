"""Waiving slots, or the events of a failed chain: recording that they will not be run."""

from datetime import date, datetime
from typing import NamedTuple

from runcue.actions.history import chains_of
from runcue.actions.namespace import Namespace
from runcue.actions.slots import past_slots
from runcue.actions.start import checked, create
from runcue.api.base import Metadata
from runcue.api.chain import Chain, ChainSpec
from runcue.api.names import request_name_prefix
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.queries.history import last_retry_of
from runcue.queries.slots import SlotSpan, SlotStatus
from runcue.queries.wording import reference
from runcue.rules.events.batch_reading import events_of
from runcue.rules.events.failed_batches import failed_batches

_LEFT_ALONE = (SlotStatus.SUCCEEDED, SlotStatus.RUNNING, SlotStatus.WAIVED)


class PreparedWaiver(NamedTuple):
    trigger: Trigger
    spans: list[SlotSpan]
    """Every slot of the range that has come, including those that the waiver leaves alone."""

    @property
    def waived(self) -> list[SlotSpan]:
        return [span for span in self.spans if span.status not in _LEFT_ALONE]


async def prepare(
    namespace: Namespace, trigger: Trigger, first: date, last: date, now: datetime | None = None
) -> PreparedWaiver:
    past = await past_slots(namespace, trigger, first, last, now)
    return PreparedWaiver(trigger, past.slots.spans(past.first, past.last))


async def waive(namespace: Namespace, prepared: PreparedWaiver) -> Chain:
    """Creates the one Chain that stands for the waiver. `prepared` must have a slot to waive."""
    name, span = prepared.trigger.name, {"from": prepared.waived[0].first, "to": prepared.waived[-1].last}
    return await _create(namespace, checked(ChainSpec, trigger=name, waive=span))


async def require_waivable(namespace: Namespace, chain: Chain) -> None:
    """Refuses at once what the operator would fail."""
    if not events_of(chain):
        raise UserError(f"{reference(chain)} has no events. To waive a slot, name its trigger and its time.")
    trigger = await namespace.get(Trigger, chain.spec.trigger)
    chains = await chains_of(namespace, trigger) if trigger else []
    if retry := last_retry_of(chain, chains):
        raise UserError(
            f"{reference(chain)} has been retried. Its events are now those of {reference(retry)}."
        )
    if all(failed.uid != chain.uid for failed in failed_batches(chains)):
        raise UserError(f"{reference(chain)} has not failed, or its events have been waived already.")


async def waive_chain(namespace: Namespace, chain: Chain) -> Chain:
    return await _create(namespace, checked(ChainSpec, trigger=chain.spec.trigger, waive_chain=chain.name))


async def _create(namespace: Namespace, spec: ChainSpec) -> Chain:
    metadata = Metadata(generate_name=request_name_prefix(spec.trigger))
    return await create(namespace, Chain(metadata=metadata, spec=spec))
