"""Reconciles a Run."""

from datetime import datetime

from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.controllers.context import Context
from runcue.controllers.runs.attempts import enforce
from runcue.controllers.runs.progress import reconcile_attempts
from runcue.controllers.runs.report import report
from runcue.controllers.runs.run_constraints import standing_of
from runcue.controllers.runs.start import start_run, take_request, unrecorded_start
from runcue.rules.attempts.startup import STARTING
from runcue.rules.origin import RESTORED, is_copy, maker_uid
from runcue.rules.status_conditions import CannotRunError


async def reconcile_run(context: Context, run: Run) -> datetime | None:
    context.claims.discard(run.uid)
    if run.being_deleted:
        return None
    if run.ended:
        await enforce(context, run)
        return None
    if is_copy(run):
        await report(context, run, run.status.replace(attempts=()), RunState.STOPPED, RESTORED)
        return None
    if not maker_uid(run) and not run.status.definition:
        run = await take_request(context, run)
    standing = await standing_of(context, run)
    if run.status.definition:
        return await reconcile_attempts(context, run, run.status.definition, standing)
    if status := unrecorded_start(context, run):
        await report(context, run, status, RunState.STARTING, STARTING)
        return None
    if standing.bar:
        await report(context, run, run.status, *standing.bar)
        return None
    try:
        return await start_run(context, run, standing)
    except CannotRunError as error:
        await report(context, run, run.status, RunState.FAILED, error.why)
        return None
