"""Switching a trigger on and off."""

from runcue.actions.namespace import Namespace
from runcue.actions.operator_liveness import once_observed
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.rules.triggers.trigger_types import has_switch


async def set_active(namespace: Namespace, trigger: Trigger, on: bool) -> Trigger:
    """Returns the trigger once an operator has seen the change, or as it is if none does."""
    if not has_switch(trigger.spec):
        raise UserError(
            f"{trigger.name} is an OnDemand trigger. It has no switch, and fires only when asked."
        )
    # If Git says on, switching on removes the override. Off is always an override, so no commit undoes it.
    active = None if on and trigger.spec.start_on_creation else on
    return await once_observed(namespace, await namespace.set_spec(trigger, active=active))
