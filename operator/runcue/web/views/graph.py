"""A pipeline as boxes and arrows: a trigger leads to its steps, and a step to the triggers that watch it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from runcue.api.base import Json
from runcue.api.chain import Chain, Firing, PlannedTrigger
from runcue.api.kinds import kind_of
from runcue.api.trigger import Action, Subject, Trigger
from runcue.queries.wording import describe_outputs, describe_when
from runcue.rules.chains.plan_triggers import planned_triggers
from runcue.rules.triggers.trigger_graph import joins
from runcue.rules.triggers.trigger_types import is_off, starts_chains
from runcue.text import shorten
from runcue.web.layout import Edge
from runcue.web.snapshot import Snapshot
from runcue.web.views.drawing import box, drawing, gate
from runcue.web.views.links import link
from runcue.web.views.steps import step_progress

_LONGEST_GATE = 26


def graph_of_chain(chain: Chain, snapshot: Snapshot) -> Json | None:
    plan = chain.status.plan
    return _Drawing(snapshot, chain).of(plan.triggers) if plan and plan.triggers else None


def graph_of_trigger(trigger: Trigger, latest: Chain | None, snapshot: Snapshot) -> Json:
    """Today's definitions, in the states of the latest chain."""
    graph, first = snapshot.graph, trigger.name
    if not starts_chains(trigger.spec):
        candidates = [*([latest.spec.trigger] if latest else []), *graph.firsts_before(first)]
        leading = (
            name for name in candidates if name in graph.triggers and _reaches(name, trigger, snapshot)
        )
        first = next(leading, first)
    names = dict.fromkeys([*graph.followers(first), *graph.finals(graph.triggers[first].workflow)])
    planned = [each for name in names for each in planned_triggers(name, graph.triggers[name])]
    return _Drawing(snapshot, latest).of(planned)


def _reaches(first: str, trigger: Trigger, snapshot: Snapshot) -> bool:
    if trigger.spec.is_final:
        return joins(trigger.spec, snapshot.graph.triggers[first].workflow)
    return trigger.name in snapshot.graph.followers(first)


class _Drawing:
    def __init__(self, snapshot: Snapshot, chain: Chain | None) -> None:
        self._snapshot, self._chain = snapshot, chain
        self._firings = {each.name: each for each in chain.status.triggers} if chain else {}
        self._steps = {(each.trigger, each.name): each for each in chain.status.steps} if chain else {}

    def of(self, triggers: Sequence[PlannedTrigger]) -> Json:
        """A final trigger follows from everything, so no arrow leads to it and it is drawn below the rest."""
        nodes, edges = list[Json](), dict[Edge, bool]()  # for each edge, whether a success would not do
        entries: dict[str, int] = {}  # where the arrows to each trigger end
        starts: dict[Subject, list[int]] = defaultdict(list)
        for trigger in sorted(triggers, key=lambda each: each.is_final):
            entry = entries[trigger.name] = len(nodes)
            if not _is_only_an_order(trigger):
                nodes.append(self._trigger(trigger, is_gate=bool(nodes) and not trigger.is_final))
            for action in trigger.steps:
                edges[entry, len(nodes)] = False
                for subject in () if trigger.is_final else action.subjects:
                    starts[subject].append(len(nodes))
                nodes.append(self._step(trigger, action))
        for trigger in triggers:
            for step, on_failure in _watched(trigger, starts):
                edges[step, entries[trigger.name]] = on_failure
        return drawing(nodes, {(a, b): _classes(nodes[a], nodes[b], edges[a, b]) for a, b in edges})

    def _trigger(self, planned: PlannedTrigger, is_gate: bool) -> Json:
        firing, defined = self._firings.get(planned.name), self._snapshot.get(Trigger, planned.name)
        notes = (describe_when(planned.when) if planned.when else "", firing.message if firing else "")
        return (
            gate(planned.name, _gate_text(planned)) if is_gate else box("trigger", planned.defined_by)
        ) | {
            "state": firing.state if firing else "IDLE",
            "off": bool(defined and planned.when and is_off(defined.spec)),
            "final": planned.is_final,
            "inline": planned.is_inline,
            "note": "\n".join(filter(None, notes)),
            "link": link(Trigger, planned.defined_by),
        }

    def _step(self, trigger: PlannedTrigger, action: Action) -> Json:
        step, firing = self._steps.get((trigger.name, action.step)), self._firings.get(trigger.name)
        if step and self._chain:
            progress = step_progress(step, self._chain, self._snapshot)
        elif not firing or firing.state == Firing.FIRED:  # the step has been added since
            progress = {"state": "IDLE"}
        else:
            progress = {"state": firing.state, "note": firing.message}
        return (
            box("step", action.step, progress.get("counts", ""))
            | progress
            | {
                "link": link(kind_of(action.target), action.target.name),
                "forEach": action.for_each is not None,
            }
        )


def _is_only_an_order(trigger: PlannedTrigger) -> bool:
    """Arrows that lead straight to the step say all that there is to say of it, as for `after`."""
    if not trigger.is_inline or trigger.is_final or any(each.outputs for each in trigger.conditions):
        return False
    return bool(trigger.when and trigger.when.all) or len(trigger.conditions) == 1


def _gate_text(trigger: PlannedTrigger) -> str:
    """For a branch, the outputs that it needs. The tooltip has the whole condition."""
    mode = "all" if trigger.when and trigger.when.all else "any"
    outputs = ", ".join(filter(None, map(describe_outputs, trigger.conditions)))
    text = f"{mode}: {outputs}" if outputs and len(trigger.conditions) > 1 else outputs or mode
    return shorten(text, _LONGEST_GATE)


def _watched(trigger: PlannedTrigger, starts: dict[Subject, list[int]]) -> Iterator[tuple[int, bool]]:
    for condition in trigger.conditions:
        for step in starts.get(condition.subject, ()):
            yield step, "SUCCEEDED" not in condition.states


def _classes(start: Json, end: Json, on_failure: bool) -> list[str]:
    applies = {"taken": _is_reached(start) and _is_reached(end), "on-failure": on_failure}
    return [name for name in applies if applies[name]]


def _is_reached(node: Json) -> bool:
    return node["state"] not in ("IDLE", Firing.PENDING, Firing.SKIPPED)
