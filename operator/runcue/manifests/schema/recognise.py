"""Recognizes Runcue's documents, including those with a misspelt kind or apiVersion."""

from collections.abc import Iterator

from runcue.api.base import Resource
from runcue.api.kinds import MANIFEST_KINDS
from runcue.api.names import API_VERSION, GROUP
from runcue.manifests.schema.field_sets import field_sets
from runcue.manifests.schema.schema_check import closest
from runcue.manifests.yaml.nodes import Node

_BY_NAME = {name: kind for kind in MANIFEST_KINDS for name in (kind.short_name, kind.kind)}
# The fields that a Runcue Job and a batch/v1 Job both have.
_BATCH_JOB_FIELDS = {"template"}


def objects_in(document: Node) -> Iterator[Node]:
    """The document, or the items of a list, which kubectl knows by its `items` rather than by its kind."""
    items = document.child("items")
    if items and isinstance(items.value, list) and not document.child("spec"):
        for item in items.value:
            yield from objects_in(item)
    elif document.value is not None:
        yield document


def is_meant_for_runcue(node: Node) -> bool:
    api_version, kind = header(node, "apiVersion"), header(node, "kind")
    group = api_version.partition("/")[0]
    if group.lower().startswith("runcue") or closest(group, [GROUP], cutoff=0.8):
        return True
    if kind not in _BY_NAME or "." in group:  # Tekton and Crossplane have kinds of the same names
        return False
    if (api_version, kind) != ("batch/v1", "Job"):
        return True
    spec, ours = node.child("spec"), field_sets()[field_sets()[kind]["spec"]].keys() - _BATCH_JOB_FIELDS
    return bool(spec and isinstance(spec.value, dict) and ours & spec.value.keys())


def intended_kind(node: Node) -> type[Resource] | None:
    near = closest(header(node, "kind"), _BY_NAME, cutoff=0.66)
    return _BY_NAME[near[0]] if near else None


def header_errors(node: Node, kind: type[Resource] | None) -> Iterator[tuple[str, str]]:
    """Each wrong field, and how to correct it."""
    if (written := header(node, "apiVersion")) != API_VERSION:
        yield "apiVersion", f"write {API_VERSION}, not {written}" if written else f"add it, as {API_VERSION}"
    written = header(node, "kind")
    if kind is None:
        failure = f"Runcue has no kind {written}" if written else "it is missing"
        yield "kind", f"{failure}: use one of {', '.join(known.kind for known in MANIFEST_KINDS)}"
    elif written != kind.kind:
        yield "kind", f"Runcue has no kind {written}. Did you mean {kind.kind}?"


def header(node: Node, key: str) -> str:
    """The value of `kind` or `apiVersion`, even where the key is misspelt."""
    if not isinstance(node.value, dict) or key in node.value:
        return node.text_at(key)
    return next((node.text_at(near) for near in closest(key, list(node.value)[:20], cutoff=0.75)), "")
