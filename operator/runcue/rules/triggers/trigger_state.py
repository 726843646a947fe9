"""A trigger's state, and what its status says of it."""

from runcue.api.reasons import Reason
from runcue.api.trigger import Trigger, TriggerState
from runcue.rules.status_conditions import Why
from runcue.rules.triggers.trigger_types import has_switch, starts_chains, when_it_fires


def state_of(trigger: Trigger, lacks_something: bool, has_no_schedule: bool) -> TriggerState:
    """It stays ACTIVATED when a target goes missing: a failed run is noticed, a quiet trigger is not."""
    status = trigger.status
    if not trigger.spec.switched_on:
        was_on = status.state == TriggerState.ACTIVATING and not starts_chains(trigger.spec)
        was_active = was_on or status.activation_time or status.state == TriggerState.DEACTIVATED
        return TriggerState.DEACTIVATED if was_active and has_switch(trigger.spec) else TriggerState.CREATED
    if has_no_schedule or (lacks_something and status.state != TriggerState.ACTIVATED):
        return TriggerState.ACTIVATING
    return TriggerState.ACTIVATED


def why_in_state(trigger: Trigger, state: TriggerState) -> Why:
    name = trigger.name
    if not has_switch(trigger.spec):
        return Why(Reason.ON_DEMAND, f"It fires when asked: runcue fire {name}, or create a Chain.")
    if trigger.spec.switched_on:
        return Why(Reason.ON, f"It fires {when_it_fires(trigger.spec)}.")
    history = "It has never been active" if state == TriggerState.CREATED else "It is switched off"
    edit = "remove active: false" if trigger.spec.active is False else "set startOnCreation: true"
    if trigger.spec.active is False and not trigger.spec.start_on_creation:
        edit = "set active: true"
    return Why(Reason.OFF, f"{history}. To start it: runcue activate {name}, or {edit}.")
