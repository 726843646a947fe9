"""Words and links that several views share."""

from runcue.actions.history import Definition
from runcue.api.base import Json, Resource
from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.api.trigger import Trigger, When
from runcue.text import listing


def link(kind: type[Resource], name: str) -> Json:
    return {"kind": kind.kind.lower(), "name": name}


def link_to(resource: Resource) -> Json:
    return link(type(resource), resource.name)


def state_of(request: Chain | Run) -> str:
    return request.status.state or "NEW"


def unmet(definition: Definition, *conditions: str) -> str:
    """The message of the first of these status conditions that is false."""
    found = map(definition.status.condition, conditions)
    return next((each.message or each.reason for each in found if each and each.status == "False"), "")


def waits_for(when: When) -> str:
    if when.chain:
        return f"if the chain {listing(when.chain, 'or')}"
    awaited = (
        each.subject.name + ("" if each.states == ("SUCCEEDED",) else f" {listing(each.states, 'or')}")
        for each in when.conditions
    )
    return f"after {listing(awaited, 'and' if when.all else 'or', most=3)}"


def occasion_of(trigger: Trigger) -> str:
    spec = trigger.spec
    if spec.when:
        return waits_for(spec.when)
    return f"{spec.schedule} ({spec.time_zone})" if spec.schedule else "on demand"
