"""Finds the step of a chain that a Run carries out."""

from functools import partial

from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.controllers.context import Context
from runcue.rules.chains.step_inputs import ChainStep, step_of


async def find_chain(context: Context, run: Run) -> Chain | None:
    reference = run.owner(Chain)
    return await context.find_owner(Chain, run.namespace, reference) if reference else None


def step_in(context: Context, chain: Chain | None, run: Run) -> ChainStep | None:
    if chain is None or chain.status.plan is None:
        return None
    index = context.plan_indexes.of(chain, chain.status.plan)
    return step_of(chain, index, run, partial(context.store.last_seen, Run, run.namespace))
