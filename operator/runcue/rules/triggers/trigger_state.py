"""A trigger's state, and what its status says of it."""

from runcue.api.reasons import Reason
from runcue.api.trigger import Trigger, TriggerState, TriggerType
from runcue.rules.status_conditions import Why


def state_of(trigger: Trigger, lacks_something: bool, has_no_schedule: bool) -> TriggerState:
    """It stays ACTIVATED when a target goes missing: a failed run is noticed, a quiet trigger is not."""
    status = trigger.status
    if not trigger.spec.switched_on:
        was_on = status.state == TriggerState.ACTIVATING and trigger.spec.type == TriggerType.CONDITIONAL
        was_active = was_on or status.activation_time or status.state == TriggerState.DEACTIVATED
        on_demand = trigger.spec.type == TriggerType.ON_DEMAND
        return TriggerState.DEACTIVATED if was_active and not on_demand else TriggerState.CREATED
    if has_no_schedule or (lacks_something and status.state != TriggerState.ACTIVATED):
        return TriggerState.ACTIVATING
    return TriggerState.ACTIVATED


def why_in_state(trigger: Trigger, state: TriggerState) -> Why:
    name = trigger.name
    if trigger.spec.type == TriggerType.ON_DEMAND:
        return Why(Reason.ON_DEMAND, f"It fires when asked: runcue fire {name}, or create a Chain.")
    if trigger.spec.switched_on:
        when = "on its schedule" if trigger.spec.schedule else "when its conditions are met in a chain"
        return Why(Reason.ON, f"It fires {when}.")
    history = "It has never been active" if state == TriggerState.CREATED else "It is switched off"
    edit = "remove active: false" if trigger.spec.active is False else "set startOnCreation: true"
    if trigger.spec.active is False and not trigger.spec.start_on_creation:
        edit = "set active: true"
    return Why(Reason.OFF, f"{history}. To start it: runcue activate {name}, or {edit}.")
