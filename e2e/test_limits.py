"""What is past a limit in docs/reference/limits.md is refused with the limit named, and other work goes on.

The limits on outputs, missed slots and attempts kept refuse nothing, and are tested with those features.
"""

import pytest

from e2e.harness.api import ApiError
from e2e.harness.manifests import all_of, conditional, continuous, held_job, job, on_demand, resource, task
from e2e.harness.objects import label_of, message_of, outcome_of, state_of


def many(kind, count):
    return [{kind: f"{kind}-{number}"} for number in range(count)]


def arguments(count, value="v", stem="key"):
    return {f"{stem}{number}": value for number in range(count)}


# name: (the limit, a manifest of a given size, words that the refusal must have)
AT_APPLY_TIME = {
    "name": (63, lambda n: job("j" * n), "63 characters"),
    "jobs": (50, lambda n: on_demand("t", *many("job", n)), "at most 50 jobs"),
    "crawlers": (2, lambda n: on_demand("t", *many("crawler", n)), "at most 2 crawlers"),
    "conditions": (500, lambda n: conditional("t", all_of(*many("job", n)), "j"), "at most 500"),
    "arguments": (200, lambda n: job("j", defaultArguments=arguments(n)), "at most 200"),
    "argument": (32_000, lambda n: resource("Run", "r", job="j", arguments={"a": "v" * n}), "32000"),
    "tasks": (20, lambda n: continuous("c", *(task(f"t{each}") for each in range(n))), "at most 20"),
    "retries": (10, lambda n: job("j", maxRetries=n), "less than or equal to 10"),
}


def steps(stem, count):
    return [{"name": f"{stem}-{number}", "job": "work"} for number in range(count)]


def following(first, trigger, *actions, **spec):
    return conditional(trigger, all_of({"step": f"{first}-0"}), *actions, workflow=first, **spec)


# name of the first trigger: (the triggers, words that the failed chain must have)
IN_THE_PLAN = {
    "wide": (
        [
            on_demand("wide", *steps("wide", 1), workflow="wide"),
            *(following("wide", f"wide-then-{n}", *steps(f"then-{n}", 50)) for n in range(20)),
        ],
        "1,001 steps, and the limit is 1,000",
    ),
    "heavy": (
        [
            on_demand("heavy", *steps("heavy", 1), workflow="heavy"),
            *(
                following(
                    "heavy", f"heavy-then-{n}", *steps(f"then-{n}", 1), arguments=arguments(11, "v" * 32_000)
                )
                for n in range(3)
            ),
        ],
        "the limit is 1 MB",
    ),
    "wordy": (
        [
            on_demand(
                "wordy", {"job": "work", "arguments": arguments(101, stem="own")}, arguments=arguments(100)
            )
        ],
        "over 200 arguments",
    ),
}


@pytest.mark.parametrize("case", AT_APPLY_TIME)
def test_the_api_server_takes_the_most_and_refuses_one_more(shared, case):
    limit, of_size, words = AT_APPLY_TIME[case]
    shared.create(of_size(limit), dryRun="All")

    with pytest.raises(ApiError) as refusal:
        shared.create(of_size(limit + 1))

    assert refusal.value.status == 422
    assert words in refusal.value.message


def test_a_plan_past_a_limit_fails_before_its_first_step_while_another_chain_runs(shared):
    shared.apply(job("work"), job("good"), on_demand("fine", "good"))
    shared.apply(*(trigger for triggers, _ in IN_THE_PLAN.values() for trigger in triggers))

    chains = {trigger: shared.fire(trigger) for trigger in (*IN_THE_PLAN, "fine")}

    for trigger, (_, words) in IN_THE_PLAN.items():
        failed = shared.ended("Chain", chains[trigger])
        assert outcome_of(failed) == ("FAILED", "InvalidPlan")
        assert words in message_of(failed)
    assert state_of(shared.ended("Chain", chains["fine"])) == "SUCCEEDED"
    assert [label_of(batch_job, "job") for batch_job in shared.batch_jobs.seen()] == ["good"]


@pytest.mark.long
@pytest.mark.timeout(1200)
@pytest.mark.xdist_group("heavy")
@pytest.mark.parametrize("kind", ["Run", "Chain"])
def test_past_a_thousand_waiting_the_next_fails_while_other_work_runs(namespace, kind):
    namespace.apply(held_job("busy"), on_demand("busy", "busy"), job("good"), on_demand("fine", "good"))
    ask = namespace.run if kind == "Run" else namespace.fire
    ask("busy")
    namespace.wait_for_list("Pod", job="busy")
    waiting = [ask("busy") for _ in range(1000)]
    namespace.explains(kind, waiting[-1], "Queued")

    refused, other = ask("busy"), namespace.fire("fine")

    failed = namespace.ended(kind, refused)
    assert outcome_of(failed) == ("FAILED", "QueueFull")
    assert "1,000 are already waiting" in message_of(failed)
    assert state_of(namespace.ended("Chain", other)) == "SUCCEEDED"
    assert sum(state_of(found) == "FAILED" for found in namespace.list(kind)) == 1
