"""The lists: searched, filtered and cut into pages here, so that the page holds only what it shows."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from runcue.actions.catalog import full_name
from runcue.actions.follow import note_on
from runcue.actions.history import Definition
from runcue.api.base import Json
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.trigger import Trigger, TriggerType
from runcue.rules.status_conditions import first_line
from runcue.web.snapshot import Snapshot
from runcue.web.views.links import link_to, occasion_of, state_of, unmet

PAGE = 50
_RECENT = 7

Shown = Definition | Chain | Run | Table
Group = Literal["trouble", "active", "off", "quiet"]
_URGENCY: tuple[Group, ...] = ("trouble", "active", "quiet", "off")


class Standing(NamedTuple):
    state: str
    group: Group
    note: str = ""


def standing_of(found: Shown, snapshot: Snapshot) -> Standing:
    if isinstance(found, Table):
        return Standing("DEPRECATED", "off") if found.status.deprecated else Standing("CURRENT", "quiet")
    if isinstance(found, Chain | Run):
        group: Group = "trouble" if _failed(found) else "quiet" if found.ended else "active"
        return Standing(state_of(found), group, note_on(found))
    if fault := unmet(found, "Ready"):
        return Standing("NOT_READY", "trouble", fault)
    if isinstance(found, ContinuousJob):
        state = found.status.state or "NEW"
        if found.spec.paused:
            return Standing(state, "off")
        sickness = first_line(unmet(found, "Healthy"))
        return Standing(state, "trouble" if sickness else "active", sickness)
    return _by_its_history(found, _own_history(found, snapshot))


def _failed(request: Chain | Run) -> bool:
    return request.status.state in ("FAILED", "TIMEOUT")


def _own_history(definition: Definition, snapshot: Snapshot) -> Sequence[Chain | Run]:
    """A chain's failure counts against its first trigger, and not against each that follows."""
    if not isinstance(definition, Trigger):
        return snapshot.history_of(definition)
    return () if definition.spec.type == TriggerType.CONDITIONAL else snapshot.live_chains_of(definition)


def _by_its_history(definition: Definition, history: Sequence[Chain | Run]) -> Standing:
    state, off = "NEW" if definition.status.observed_generation < 0 else "READY", False
    if isinstance(definition, Trigger) and definition.spec.type != TriggerType.ON_DEMAND:
        state, off = definition.status.state or "NEW", not definition.spec.switched_on
    if history and _failed(history[0]):
        return Standing(state, "trouble", note_on(history[0]))
    if any(not request.ended for request in history):
        return Standing(state, "active")
    return Standing(state, "off" if off else "quiet")


def type_of(found: Shown) -> str:
    return found.spec.type if isinstance(found, Trigger) else found.kind


def _about(found: Shown) -> str:
    match found:
        case Trigger():
            return " · ".join(filter(None, (occasion_of(found), found.spec.workflow)))
        case Chain():
            return " · ".join(filter(None, (found.spec.trigger, found.status.cause)))
        case Run():
            return str(found.spec.target)
        case ContinuousJob():
            return ", ".join(task.name for task in found.spec.tasks)
        case Crawler():
            return found.spec.database or ""
        case Table():
            return f"{found.spec.format} · {found.spec.location}"
    return ""


def _searched_text(found: Shown, standing: Standing) -> str:
    words = [found.name, type_of(found), standing.state.replace("_", " "), standing.note, _about(found)]
    if isinstance(found, Trigger):
        words += (action.target.name for action in found.spec.actions)
    if isinstance(found, Table):
        words += (full_name(found), *(c.name for c in (*found.spec.columns, *found.spec.partition_keys)))
    return " ".join(words).lower()


def row_of(found: Shown, snapshot: Snapshot) -> Json:
    row = link_to(found) | standing_of(found, snapshot)._asdict()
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
    matches = [(each, standing_of(each, snapshot)) for each in members if type in ("", type_of(each))]
    if words:
        matches = [match for match in matches if all(map(_searched_text(*match).__contains__, words))]
    if kind not in ("chain", "run", "table"):
        matches.sort(key=lambda match: _URGENCY.index(match[1].group))
    chosen = [each for each, standing in matches if group in ("", standing.group)]
    page = max(0, min(page, (len(chosen) - 1) // PAGE))
    return {
        "rows": [row_of(each, snapshot) for each in chosen[page * PAGE : (page + 1) * PAGE]],
        "groups": {"": len(matches), **Counter(standing.group for _, standing in matches)},
        "empty": not members,
        "matches": len(chosen),
        "page": page,
        "pageSize": PAGE,
    }
