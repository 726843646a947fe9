"""Links from one page to another, and buttons."""

from runcue.api.base import Json, Resource


def link(kind: type[Resource], name: str) -> Json:
    return {"kind": kind.kind.lower(), "name": name}


def link_to(resource: Resource) -> Json:
    return link(type(resource), resource.name)


def button(verb: str, target: Resource, **form: object) -> Json:
    """`form` is what the button's dialog starts with."""
    return link_to(target) | {"verb": verb, "form": form}
