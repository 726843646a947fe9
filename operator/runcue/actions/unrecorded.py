"""Reads the runs and pods that show work whose status has not been written yet."""

from collections.abc import Sequence

from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import Namespace, parse
from runcue.api.builtin import Pod
from runcue.api.chain import Chain
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.queries.unrecorded import (
    may_have_unrecorded_attempt,
    with_first_steps,
    with_started_attempt,
    with_started_steps,
)
from runcue.rules.chains.plan_annotation import has_plan_only_in_annotation


async def runs_as_started(namespace: Namespace, runs: Sequence[Run]) -> list[Run]:
    pods: dict[str, list[Pod]] = {run.name: [] for run in runs if may_have_unrecorded_attempt(run)}
    if pods:
        selector = f"{Label.RUN}={next(iter(pods))}" if len(pods) == 1 else Label.RUN
        with if_permitted():
            async for body in namespace.client.list(Pod, namespace.name, labels=selector):
                if (run_name := body["metadata"]["labels"][Label.RUN]) in pods:
                    pods[run_name].append(parse(Pod, body))
    return [with_started_attempt(run, pods.get(run.name, ())) for run in runs]


async def chains_as_started(namespace: Namespace, chains: Sequence[Chain]) -> list[Chain]:
    runs: list[Run] = []
    if names := [chain.name for chain in chains if has_plan_only_in_annotation(chain)]:
        with if_permitted():
            runs = await namespace.all(Run, f"{Label.CHAIN}={names[0]}" if len(names) == 1 else Label.CHAIN)
    return with_first_steps(chains, await runs_as_started(namespace, runs))


async def chain_as_started(namespace: Namespace, chain: Chain) -> tuple[Chain, list[Run]]:
    """The chain, and as many of its runs as may be read."""
    runs: list[Run] = []
    with if_permitted():
        runs = await runs_as_started(namespace, await namespace.all(Run, f"{Label.CHAIN}={chain.name}"))
    return with_started_steps(chain, runs), runs
