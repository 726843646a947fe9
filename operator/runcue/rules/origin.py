"""Where a Chain or Run came from: the operator, a user, or a backup."""

from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.names import Annotation, slot_chain_name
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


def has_fixed_name(request: Chain | Run) -> bool:
    return not request.metadata.generate_name and not maker_uid(request)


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


def is_copy_of_fired_slot(chain: Chain, trigger: Trigger) -> bool:
    """For a slot's chain that has not started. A trigger fires no further slot until the last one's has."""
    slot, last = slot_of(chain), trigger.status.last_slot
    return bool(slot and last and slot <= last and chain.uid != trigger.status.last_slot_chain_uid)
