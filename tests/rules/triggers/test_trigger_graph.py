import random

import pytest

from runcue.rules.triggers.trigger_graph import TriggerGraph
from tests.builders import conditional, on_demand

CASES = {
    "a join under one first trigger": (
        {"go": on_demand("a", "b"), "t": conditional("all", "a b", "c")},
        None,
        "",
    ),
    "a join across two": (
        {"go": on_demand("a"), "other": on_demand("b"), "t": conditional("all", "a b", "c")},
        "Unreachable",
        "job a follows from go and job b follows from other",
    ),
    "any across two": (
        {"go": on_demand("a"), "other": on_demand("b"), "t": conditional("any", "a b", "c")},
        None,
        "",
    ),
    "nothing starts it": (
        {"t": conditional("all", "step:x", "c")},
        "Unreachable",
        "no trigger starts step x",
    ),
    "behind an unreachable one": (
        {"go": on_demand("a"), "u": conditional("all", "a x", "b"), "t": conditional("any", "b", "c")},
        "Unreachable",
        "leads to job b",
    ),
    "another workflow": (
        {"go": on_demand("a", workflow="sales"), "t": conditional("all", "a", "c")},
        "Unreachable",
        "it has no workflow, but go, which leads to it, has the workflow sales",
    ),
    "every workflow": (
        {"go": on_demand("a", workflow="sales"), "t": conditional("all", "a", "c", workflow="*")},
        None,
        "",
    ),
    "a final trigger's step": (
        {
            "go": on_demand("a"),
            "end": conditional("chain", "FAILED", "alert"),
            "t": conditional("all", "alert", "c"),
        },
        "Unreachable",
        "no trigger starts job alert",
    ),
    "final, with no chain to end": (
        {"go": on_demand("a"), "t": conditional("chain", "FAILED", "c", workflow="sales")},
        "Unreachable",
        "has the workflow sales",
    ),
    "its own job": (
        {"go": on_demand("a"), "t": conditional("all", "a", {"name": "again", "job": "a"})},
        "Loop",
        "t -> t",
    ),
    "its own job, by step": (
        {"go": on_demand("a"), "t": conditional("all", "step:a", {"name": "again", "job": "a"})},
        None,
        "",
    ),
    "a loop of two": (
        {"t": conditional("any", "a", "b"), "u": conditional("any", "b", "a")},
        "Loop",
        "t -> u -> t",
    ),
    "after a loop, not in it": (
        {"go": on_demand("a"), "u": conditional("any", "a", "a"), "t": conditional("any", "a", "b")},
        None,
        "",
    ),
    "a loop that no one workflow holds": (
        {
            "go": on_demand("a", workflow="x"),
            "t": conditional("any", "a", "b", workflow="*"),
            "u": conditional("any", "b", "c", workflow="x"),
            "v": conditional("any", "c", "a", workflow="y"),
        },
        None,
        "",
    ),
}


@pytest.mark.parametrize(("triggers", "reason", "says"), CASES.values(), ids=CASES)
def test_faults(triggers, reason, says):
    fault = TriggerGraph(triggers).fault_of("t")
    assert (fault and fault.reason) == reason
    assert says in (fault.message if fault else "")


@pytest.mark.parametrize("seed", range(40))
def test_an_edit_wakes_every_trigger_whose_fault_it_changes(seed):
    dice, graph = random.Random(seed), TriggerGraph()
    for _ in range(40):
        name, jobs = dice.choice("tuvwxy"), dice.sample("abcde", 3)
        workflow = {"workflow": "w"} if dice.random() < 0.3 else {}
        joining = {"workflow": "*"} if dice.random() < 0.2 else workflow
        before, woken = {t: graph.fault_of(t) for t in graph.triggers}, {name, *graph.affected_by(name)}
        spec = dice.choice(
            [
                None,
                on_demand(*jobs[:2], **workflow),
                conditional(dice.choice(["all", "any"]), " ".join(jobs[:2]), dice.choice(jobs), **joining),
                conditional("all", jobs[0], jobs[1], **joining),
                conditional("chain", "FAILED", jobs[0], **joining),
            ]
        )
        graph.put(name, spec) if spec else graph.remove(name)
        woken.update(graph.affected_by(name))

        afresh = TriggerGraph(graph.triggers)
        after = {t: graph.fault_of(t) for t in graph.triggers}
        assert after == {t: afresh.fault_of(t) for t in graph.triggers}
        assert {t for t in after if after[t] != before.get(t)} <= woken
