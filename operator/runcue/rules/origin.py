"""Where a Chain or Run came from: the operator, a user, or a backup."""

from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.names import Annotation, batch_chain_name, slot_chain_name
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.rules.status_conditions import Why

RESTORED = Why(
    Reason.RESTORED,
    "This is a copy of an earlier one, as from a backup, so it is not run again. To run it, create a new one"
    " without the runcue.dev annotations.",
)


def maker_uid(request: Chain | Run) -> str | None:
    """The parent that the operator created it for; None if a user created it."""
    return request.metadata.annotations.get(Annotation.MADE_BY)


def requester_of(request: Chain | Run) -> str | None:
    return request.metadata.annotations.get(Annotation.REQUESTED_BY)


def has_fixed_name(request: Chain | Run) -> bool:
    return not request.metadata.generate_name and not maker_uid(request)


def is_item(run: Chain | Run) -> bool:
    """Whether a step with forEach made it."""
    return Annotation.ITEM_POSITION in run.metadata.annotations


def is_copy(request: Chain | Run) -> bool:
    """A copy has a new UID, so what was written for the original does not match it."""
    if written_for := request.status.uid or request.metadata.annotations.get(Annotation.UID):
        return written_for != request.uid
    maker = maker_uid(request)
    return maker is not None and all(owner.uid != maker for owner in request.metadata.owner_references)


def slot_of(chain: Chain) -> datetime | None:
    """The slot that the operator created it for; None for a request, whatever its scheduledTime."""
    maker, slot = maker_uid(chain), chain.spec.scheduled_time
    return slot if maker and slot and chain.name == slot_chain_name(chain.spec.trigger, maker, slot) else None


def batch_of(chain: Chain) -> int | None:
    """The number of the batch of events that the operator created it for."""
    maker, number = maker_uid(chain), chain.metadata.annotations.get(Annotation.BATCH, "")
    if maker and number.isdecimal() and len(number) < 19:
        return int(number) if chain.name == batch_chain_name(chain.spec.trigger, maker, int(number)) else None
    return None


def is_fired_by_trigger(chain: Chain) -> bool:
    """It was created for a slot or a batch, and is not a request."""
    return bool(slot_of(chain) or batch_of(chain))


def is_copy_of_fired_chain(chain: Chain, trigger: Trigger) -> bool:
    """For a chain without a status. A trigger creates no further chain until its last one has a status."""
    status, slot, batch = trigger.status, slot_of(chain), batch_of(chain)
    if batch and status.events and status.events.uid == maker_uid(chain):
        return batch <= status.events.last_batch and chain.uid != status.events.last_batch_chain_uid
    return bool(
        slot and status.last_slot and slot <= status.last_slot and chain.uid != status.last_slot_chain_uid
    )
