"""Waiving slots: recording that they will not be run, and that nobody should wait for them."""

from datetime import date, datetime
from typing import NamedTuple

from runcue.actions.namespace import Namespace
from runcue.actions.slots import past_slots
from runcue.actions.start import checked, create
from runcue.api.base import Metadata
from runcue.api.chain import Chain, ChainSpec
from runcue.api.names import request_name_prefix
from runcue.api.trigger import Trigger
from runcue.queries.slots import SlotSpan, SlotStatus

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
    spec = checked(ChainSpec, trigger=name, waive=span)
    return await create(
        namespace, Chain(metadata=Metadata(generate_name=request_name_prefix(name)), spec=spec)
    )
