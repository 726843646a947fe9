"""What each button does. They read the cluster and not the cache, through the command line's own actions."""

from datetime import datetime

from runcue.actions import pause as pausing
from runcue.actions import retry, start
from runcue.actions.activate import set_active
from runcue.actions.lookup import find
from runcue.actions.namespace import Namespace
from runcue.actions.operator_liveness import why_not_observed
from runcue.actions.stop import stop
from runcue.api.base import Json, Spec
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.queries.steps import previewed_state
from runcue.queries.wording import reference
from runcue.web.views.links import link_to

_REQUESTS: tuple[type[Chain | Run], ...] = (Chain, Run)


class Form(Spec):
    arguments: dict[str, str] = {}
    scheduled_time: datetime | None = None
    again: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()


async def press(namespace: Namespace, verb: str, target: str, form: Form) -> Json:
    """`target` has its kind, as in `job/load`."""
    match verb:
        case "fire":
            return _created(*await start.fire(namespace, target, form.arguments, form.scheduled_time))
        case "run" | "restart" if verb == "restart" or target.startswith("continuousjob/"):
            return _created(*await start.run_now(namespace, target)) | {"open": None}
        case "run":
            return _created(*await start.run(namespace, target, form.arguments))
        case "activate" | "deactivate":
            trigger = await find(namespace, target, [Trigger])
            return await _changed(
                namespace, await set_active(namespace, trigger, on=verb == "activate"), verb
            )
        case "pause" | "resume":
            job = await find(namespace, target, [ContinuousJob])
            return await _changed(
                namespace, await (pausing.pause if verb == "pause" else pausing.resume)(namespace, job), verb
            )
        case "stop":
            return await _stop(namespace, await find(namespace, target, _REQUESTS))
        case "retry":
            prepared = await _prepare(namespace, target, form)
            return _created(await retry.retry(namespace, prepared), [*prepared.warnings])
        case "simulate":
            return _simulated(await _prepare(namespace, target, form))
    raise UserError(f"There is no button named {verb}.")


def _created(request: Chain | Run, warnings: list[str]) -> Json:
    return {"said": f"Created {reference(request)}.", "warnings": warnings, "open": link_to(request)}


async def _changed(namespace: Namespace, definition: Trigger | ContinuousJob, verb: str) -> Json:
    warnings = [*filter(None, [await why_not_observed(namespace, definition)])]
    return {"said": f"{verb.capitalize()}d {reference(definition)}.", "warnings": warnings}


async def _stop(namespace: Namespace, request: Chain | Run) -> Json:
    if request.ended or not await stop(namespace, [request]):
        raise UserError(f"{reference(request)} has already ended.")
    return {"said": f"Stopping {reference(request)}.", "warnings": []}


async def _prepare(namespace: Namespace, target: str, form: Form) -> retry.PreparedRetry:
    old = await find(namespace, target, [Chain])
    return await retry.prepare(namespace, old, form.again, form.skip, form.arguments)


def _simulated(prepared: retry.PreparedRetry) -> Json:
    """What a retry would do with each step. Nothing, for someone who may not read the definitions."""
    steps = prepared.simulation.steps if prepared.simulation else []
    return {
        "steps": [{"name": step.progress.name, "state": previewed_state(step)} for step in steps],
        "warnings": [*filter(None, (prepared.nothing_to_run, *prepared.warnings))],
    }
