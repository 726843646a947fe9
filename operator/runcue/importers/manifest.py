"""Turns drafts into manifests. It resolves names, removes passwords, and labels objects that have gaps."""

from collections.abc import Iterator
from typing import Any

from runcue.api.base import Json
from runcue.api.names import API_VERSION, GROUP, MAX_NAME_LENGTH
from runcue.importers.draft import ORIGINAL_NAME, Draft
from runcue.importers.names import PendingName, numbered, valid_names
from runcue.importers.secrets import holds_a_password
from runcue.manifests.gaps import GAP, GUARD_LABEL, GUARD_VALUE, gaps_of, secret_gap

_GAPS = f"{GROUP}/gaps"


def leaves(data: Any) -> Iterator[Any]:
    """Every key and scalar."""
    if isinstance(data, dict):
        for key, part in data.items():
            yield key
            yield from leaves(part)
    elif isinstance(data, list):
        for part in data:
            yield from leaves(part)
    else:
        yield data


def gaps_in(manifest: Json) -> list[str]:
    texts = (leaf for leaf in leaves(manifest) if isinstance(leaf, str))
    return list(dict.fromkeys(wanted for text in texts for wanted in GAP.findall(text)))


def manifests_of(drafts: list[Draft]) -> list[Json]:
    defined = {draft.name for draft in drafts}
    used = {leaf for draft in drafts for leaf in leaves(draft.spec) if isinstance(leaf, PendingName)}
    names = valid_names(defined | used)
    names |= {named: gaps for named in used - defined if (gaps := gaps_of(named.original))}
    for draft in drafts:
        for named in dict.fromkeys(leaves(draft.spec)):
            if named in used and named not in defined and named.kind in ("Job", "Crawler"):
                missing = f"{named.kind.lower()} {named.original}"
                advice = (
                    f"Import the file that has it along with these, or write a {named.kind} {names[named]}"
                )
                if not gaps_of(named.original):
                    draft.note(draft.source, f"these files do not define the {missing}. {advice}")
    manifests = [_manifest(draft, names) for draft in drafts]
    _label_unfinished(manifests)
    return manifests


def _manifest(draft: Draft, names: dict[PendingName, str]) -> Json:
    spec = _finished(draft.spec, names)
    steps: set[str] = set()
    for action in spec.get("actions", ()):
        target = action.get("job") or action["crawler"]
        if (step := numbered(target, steps, "-", MAX_NAME_LENGTH)) != target:
            action["name"] = step
    annotations = {
        ORIGINAL_NAME: draft.name.original,
        **draft.annotations,
        _GAPS: gaps_of(*draft.gaps) or None,
    }
    metadata = {"name": names[draft.name], "annotations": _finished(annotations, names)}
    return {"apiVersion": API_VERSION, "kind": draft.name.kind, "metadata": metadata, "spec": spec}


def _finished(data: Any, names: dict[PendingName, str]) -> Any:
    if isinstance(data, dict):
        # An empty mapping under a name, as a security configuration is, still defines that name.
        return {
            names.get(key, key): _finished(part, names)
            for key, part in data.items()
            if isinstance(key, PendingName) or part not in (None, {}, [])
        }
    if isinstance(data, list):
        return [_finished(part, names) for part in data]
    if isinstance(data, str) and holds_a_password(data):
        return secret_gap("that was here")
    return names[data] if isinstance(data, PendingName) else data


def _label_unfinished(manifests: list[Json]) -> None:
    """A first trigger is labelled too if a later one has a gap. Otherwise its chains would succeed early."""
    unfinished = [bool(gaps_in(manifest)) for manifest in manifests]
    incomplete_workflows = {
        manifest["spec"].get("workflow")
        for manifest, has_gaps in zip(manifests, unfinished, strict=True)
        if has_gaps and "when" in manifest["spec"]
    }
    for manifest, has_gaps in zip(manifests, unfinished, strict=True):
        is_first = manifest["kind"] == "Trigger" and "when" not in manifest["spec"]
        if has_gaps or (is_first and manifest["spec"].get("workflow") in incomplete_workflows):
            manifest["metadata"]["labels"] = {GUARD_LABEL: GUARD_VALUE}
