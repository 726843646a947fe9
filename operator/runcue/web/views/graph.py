"""A pipeline as boxes and arrows: a trigger leads to its steps, and a step to the triggers that watch it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from runcue.api.base import Json
from runcue.api.chain import Chain, Firing, PlannedTrigger, StepProgress
from runcue.api.kinds import kind_of
from runcue.api.run import Run
from runcue.api.trigger import Action, Subject, Trigger
from runcue.queries.steps import summarize_step
from runcue.queries.wording import describe_when
from runcue.rules.triggers.trigger_graph import joins
from runcue.rules.triggers.trigger_types import is_off, starts_chains
from runcue.web.layout import Edge
from runcue.web.snapshot import Snapshot
from runcue.web.views.drawing import Part, box, drawing
from runcue.web.views.links import link

_GATE_WIDTH = 32


def step_progress(step: StepProgress, snapshot: Snapshot) -> Json:
    run = snapshot.get(Run, step.run)
    summary = summarize_step(step, run)
    progress = {"name": step.name, "state": summary.state, "note": summary.note, "run": run and run.name}
    if not summary.run:
        return progress
    return progress | {"start": summary.run.status.start_time, "end": summary.run.status.completion_time}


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
    planned = [
        PlannedTrigger.model_construct(name=name, when=spec.when, steps=spec.actions)
        for name in names
        for spec in [graph.triggers[name]]
    ]
    return _Drawing(snapshot, latest).of(planned)


def _reaches(first: str, trigger: Trigger, snapshot: Snapshot) -> bool:
    if trigger.spec.is_final:
        return joins(trigger.spec, snapshot.graph.triggers[first].workflow)
    return trigger.name in snapshot.graph.followers(first)


class _Drawing:
    def __init__(self, snapshot: Snapshot, chain: Chain | None) -> None:
        self._snapshot = snapshot
        self._firings = {each.name: each for each in chain.status.triggers} if chain else {}
        self._steps = {(each.trigger, each.name): each for each in chain.status.steps} if chain else {}

    def of(self, triggers: Sequence[PlannedTrigger]) -> Json:
        """A final trigger follows from everything, so it is drawn apart, below the rest."""
        parts = [[each for each in triggers if not each.is_final], *([t] for t in triggers if t.is_final)]
        return drawing(self._connect(part) for part in parts if part)

    def _connect(self, triggers: Sequence[PlannedTrigger]) -> Part:
        nodes, edges = list[Json](), dict[Edge, bool]()  # for each edge, whether a success would not do
        gates: dict[str, int] = {}
        starts: dict[Subject, list[int]] = defaultdict(list)
        for trigger in triggers:
            gates[trigger.name] = len(nodes)
            nodes.append(self._trigger(trigger, "gate" if nodes else "trigger"))
            for action in trigger.steps:
                edges[gates[trigger.name], len(nodes)] = False
                for subject in action.subjects:
                    starts[subject].append(len(nodes))
                nodes.append(self._step(trigger, action))
        for trigger in triggers:
            for step, on_failure in _watched(trigger, starts):
                edges[step, gates[trigger.name]] = on_failure
        return Part(nodes, {edge: _classes(nodes[edge[0]], nodes[edge[1]], edges[edge]) for edge in edges})

    def _trigger(self, planned: PlannedTrigger, shape: str) -> Json:
        firing, defined = self._firings.get(planned.name), self._snapshot.get(Trigger, planned.name)
        off = defined and planned.when and is_off(defined.spec)
        notes = (describe_when(planned.when) if planned.when else "", firing.message if firing else "")
        gate = {"shape": shape, "width": _GATE_WIDTH, "name": planned.name}
        return (gate if shape == "gate" else box(shape, planned.name)) | {
            "state": firing.state if firing else "IDLE",
            "off": bool(off),
            "mode": ""
            if not planned.when
            else "end"
            if planned.is_final
            else "all"
            if planned.when.all
            else "any",
            "note": "\n".join(filter(None, notes)),
            "link": link(Trigger, planned.name),
        }

    def _step(self, trigger: PlannedTrigger, action: Action) -> Json:
        node = box("step", action.step) | {"link": link(kind_of(action.target), action.target.name)}
        if step := self._steps.get((trigger.name, action.step)):
            return node | step_progress(step, self._snapshot)
        firing = self._firings.get(trigger.name)
        if not firing or firing.state == Firing.FIRED:  # the step has been added since
            return node | {"state": "IDLE"}
        return node | {"state": firing.state, "note": firing.message}


def _watched(trigger: PlannedTrigger, starts: dict[Subject, list[int]]) -> Iterator[tuple[int, bool]]:
    for condition in trigger.when.conditions if trigger.when else ():
        for step in starts.get(condition.subject, ()):
            yield step, "SUCCEEDED" not in condition.states


def _classes(start: Json, end: Json, on_failure: bool) -> list[str]:
    applies = {"taken": _is_reached(start) and _is_reached(end), "on-failure": on_failure}
    return [name for name in applies if applies[name]]


def _is_reached(node: Json) -> bool:
    return node["state"] not in ("IDLE", Firing.PENDING, Firing.SKIPPED)
