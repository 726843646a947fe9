"""Switching a trigger on and off."""

from runcue.actions.namespace import Namespace
from runcue.actions.operator_liveness import once_observed
from runcue.api.trigger import Trigger, TriggerType
from runcue.errors import UserError


async def set_active(namespace: Namespace, trigger: Trigger, on: bool) -> Trigger:
    """Returns the trigger once an operator has described the change, or as it is if none does."""
    if trigger.spec.type == TriggerType.ON_DEMAND:
        raise UserError(
            f"{trigger.name} is an OnDemand trigger. It has no switch, and fires only when asked."
        )
    # On hands the switch back to Git where Git says on. Off is always pinned, so that no commit undoes it.
    active = None if on and trigger.spec.start_on_creation else on
    return await once_observed(namespace, await namespace.set_spec(trigger, active=active))
