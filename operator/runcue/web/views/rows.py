"""The lists: searched, filtered and cut into pages here, so that the page holds only what it shows."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from runcue.actions.catalog import full_name
from runcue.api.base import Json
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.trigger import Trigger
from runcue.queries.history import Definition
from runcue.queries.trouble import has_failed, trouble_of
from runcue.queries.wording import fires_when, note_on, state_of, why_false
from runcue.rules.triggers.trigger_types import has_switch, is_off, starts_chains
from runcue.web.snapshot import Snapshot
from runcue.web.views.links import link_to

PAGE = 50
_RECENT = 7

Shown = Definition | Chain | Run | Table
Group = Literal["trouble", "active", "off", "quiet"]
_URGENCY: tuple[Group, ...] = ("trouble", "active", "quiet", "off")


class RowStatus(NamedTuple):
    state: str
    group: Group
    note: str = ""


def status_of(found: Shown, snapshot: Snapshot) -> RowStatus:
    if isinstance(found, Table):
        return RowStatus("DEPRECATED", "off") if found.status.deprecated else RowStatus("CURRENT", "quiet")
    if isinstance(found, Chain | Run):
        group: Group = "trouble" if has_failed(found) else "quiet" if found.ended else "active"
        return RowStatus(state_of(found), group, note_on(found))
    history = _own_history(found, snapshot)
    if trouble := trouble_of(found, history):
        return RowStatus(_state(found), "trouble", trouble)
    if isinstance(found, ContinuousJob):
        return RowStatus(_state(found), "off" if found.spec.paused else "active")
    if any(not request.ended for request in history):
        return RowStatus(_state(found), "active")
    return RowStatus(_state(found), "off" if isinstance(found, Trigger) and is_off(found.spec) else "quiet")


def _state(definition: Definition) -> str:
    if why_false(definition, "Ready"):
        return "NOT_READY"
    if isinstance(definition, ContinuousJob) or (
        isinstance(definition, Trigger) and has_switch(definition.spec)
    ):
        return definition.status.state or "NEW"
    return "NEW" if definition.status.observed_generation < 0 else "READY"


def _own_history(definition: Definition, snapshot: Snapshot) -> Sequence[Chain | Run]:
    """A chain's failure counts against its first trigger, and not against each that follows."""
    if not isinstance(definition, Trigger):
        return snapshot.history_of(definition)
    return snapshot.live_chains_of(definition) if starts_chains(definition.spec) else ()


def type_of(found: Shown) -> str:
    return found.spec.type if isinstance(found, Trigger) else found.kind


def _about(found: Shown) -> str:
    match found:
        case Trigger():
            return " · ".join(filter(None, (fires_when(found.spec), found.spec.workflow)))
        case Chain():
            return " · ".join(filter(None, (found.spec.trigger, found.status.cause)))
        case Run():
            return str(found.spec.target)
        case ContinuousJob():
            return ", ".join(task.name for task in found.spec.tasks)
        case Crawler():
            return found.spec.database or ""
        case Pool():
            return found.status.message
        case Table():
            return f"{found.spec.format} · {found.spec.location}"
    return ""


def _searched_text(found: Shown, status: RowStatus) -> str:
    words = [found.name, type_of(found), status.state.replace("_", " "), status.note, _about(found)]
    if isinstance(found, Trigger):
        words += (action.target.name for action in found.spec.actions)
    if isinstance(found, Table):
        words += (full_name(found), *(c.name for c in (*found.spec.columns, *found.spec.partition_keys)))
    return " ".join(words).lower()


def row_of(found: Shown, snapshot: Snapshot) -> Json:
    row = link_to(found) | status_of(found, snapshot)._asdict()
    row |= {"type": type_of(found), "about": _about(found)}
    if isinstance(found, Table):
        sizes = {"columns": len(found.spec.columns), "files": found.status.files, "bytes": found.status.bytes}
        return row | sizes | {"title": full_name(found)}
    if isinstance(found, Chain | Run):
        times = {"start": found.status.start_time, "end": found.status.completion_time}
        return row | times | {"created": found.metadata.creation_timestamp}
    row["recent"] = [
        link_to(each) | {"state": state_of(each), "created": each.metadata.creation_timestamp}
        for each in _own_history(found, snapshot)[:_RECENT]
    ]
    if isinstance(found, Trigger):
        row["next"] = found.status.next_slot
    if isinstance(found, ContinuousJob):
        row["next"] = found.status.next_try_time
    return row


def _members(snapshot: Snapshot, kind: str) -> Sequence[Shown]:
    if kind == "table":
        return sorted(snapshot.all(Table), key=full_name)
    if kind in ("chain", "run"):
        return snapshot.chains if kind == "chain" else snapshot.runs
    return [each for each in snapshot.definitions if kind in ("", each.kind.lower())]


def list_view(snapshot: Snapshot, kind: str, search: str, type: str, group: str, page: int) -> Json:
    """Without a kind, of all definitions. Among definitions, what needs a look comes first."""
    members, words = _members(snapshot, kind), search.lower().split()
    matches = [(each, status_of(each, snapshot)) for each in members if type in ("", type_of(each))]
    if words:
        matches = [match for match in matches if all(map(_searched_text(*match).__contains__, words))]
    if kind not in ("chain", "run", "table"):
        matches.sort(key=lambda match: _URGENCY.index(match[1].group))
    chosen = [each for each, status in matches if group in ("", status.group)]
    page = max(0, min(page, (len(chosen) - 1) // PAGE))
    return {
        "rows": [row_of(each, snapshot) for each in chosen[page * PAGE : (page + 1) * PAGE]],
        "groups": {"": len(matches), **Counter(status.group for _, status in matches)},
        "empty": not members,
        "matches": len(chosen),
        "page": page,
        "pageSize": PAGE,
    }
