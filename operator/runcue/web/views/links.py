"""Links from one page to another."""

from runcue.api.base import Json, Resource


def link(kind: type[Resource], name: str) -> Json:
    return {"kind": kind.kind.lower(), "name": name}


def link_to(resource: Resource) -> Json:
    return link(type(resource), resource.name)
