"""What each type of trigger can do. Other code asks these questions, and does not test the type itself."""

from collections.abc import Iterable
from typing import NamedTuple

from runcue.api.event_trigger import RuncueSource
from runcue.api.trigger import TriggerSpec, TriggerType
from runcue.text import listing


class _Traits(NamedTuple):
    starts_chains: bool
    has_switch: bool
    fires: str


_TRAITS = {
    TriggerType.SCHEDULED: _Traits(starts_chains=True, has_switch=True, fires="on its schedule"),
    TriggerType.ON_DEMAND: _Traits(starts_chains=True, has_switch=False, fires="when asked"),
    TriggerType.EVENT: _Traits(starts_chains=True, has_switch=True, fires="when events arrive"),
    TriggerType.CONDITIONAL: _Traits(
        starts_chains=False, has_switch=True, fires="when its conditions are met in a chain"
    ),
}


def starts_chains(spec: TriggerSpec) -> bool:
    """A trigger either starts chains, or joins the chains that other triggers start."""
    return _TRAITS[spec.type].starts_chains


def has_switch(spec: TriggerSpec) -> bool:
    return _TRAITS[spec.type].has_switch


def is_off(spec: TriggerSpec) -> bool:
    """A trigger without a switch is never off."""
    return has_switch(spec) and not spec.switched_on


def takes_events(spec: TriggerSpec) -> bool:
    return spec.type == TriggerType.EVENT


def runcue_source_of(spec: TriggerSpec) -> RuncueSource | None:
    return spec.source.runcue if spec.source else None


def keeps_failed_batches(spec: TriggerSpec) -> bool:
    """Whether a failed chain keeps the trigger in trouble, and stays, until it is retried or waived.

    It does not for a trigger that listens to Runcue, or an outage of a chat service would end all alerts.
    """
    return takes_events(spec) and runcue_source_of(spec) is None


def when_it_fires(spec: TriggerSpec) -> str:
    """Completes the sentence "It fires …"."""
    return _TRAITS[spec.type].fires


def refusal_to_fire(name: str, spec: TriggerSpec, first_triggers: Iterable[str]) -> str:
    """Why a request can't fire this trigger, or "" if it can. `first_triggers` are those that lead to it."""
    if starts_chains(spec):
        return ""
    instead = listing(first_triggers, "or") or "the trigger that starts its pipeline"
    return f"{name} is a {spec.type} trigger, so it fires only within a chain. Fire {instead} instead."
