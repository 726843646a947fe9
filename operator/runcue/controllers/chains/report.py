"""Writes a Chain's status, and then its Event."""

from runcue.api.chain import Chain, ChainStatus
from runcue.api.states import ChainState
from runcue.controllers.context import Context
from runcue.rules.chains.status import chain_status
from runcue.rules.status_conditions import Why


async def report(context: Context, chain: Chain, status: ChainStatus, why: Why) -> None:
    await context.write_status(chain, chain_status(chain, status, why, context.now()))
    if status.state == ChainState.FAILED:
        context.events.post(chain, why, warning=True)
