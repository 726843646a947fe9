"""What each button does. They read the cluster and not the mirror, through the command line's own actions."""

from datetime import datetime

from runcue.actions import retry, start, steer
from runcue.actions.lookup import find
from runcue.actions.namespace import Namespace, reference
from runcue.actions.operator_liveness import is_described, no_operator
from runcue.actions.stop import stop
from runcue.actions.switch import switch
from runcue.api.base import Json, Spec
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.web.views.phrases import link_to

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
            return _changed(await switch(namespace, trigger, on=verb == "activate"), verb)
        case "pause" | "resume":
            job = await find(namespace, target, [ContinuousJob])
            return _changed(await (steer.pause if verb == "pause" else steer.resume)(namespace, job), verb)
        case "stop":
            return await _stop(namespace, await find(namespace, target, _REQUESTS))
        case "retry":
            prepared = await _prepare(namespace, target, form)
            return _created(await retry.retry(namespace, prepared), [*prepared.warnings])
        case "simulate_chain":
            return _rehearsed(await _prepare(namespace, target, form))
    raise UserError(f"There is no button named {verb}.")


def _created(request: Chain | Run, warnings: list[str]) -> Json:
    return {"said": f"Created {reference(request)}.", "warnings": warnings, "open": link_to(request)}


def _changed(definition: Trigger | ContinuousJob, verb: str) -> Json:
    warnings = [] if is_described(definition) else [no_operator(definition)]
    return {"said": f"{verb.capitalize()}d {reference(definition)}.", "warnings": warnings}


async def _stop(namespace: Namespace, request: Chain | Run) -> Json:
    if request.ended or not await stop(namespace, [request]):
        raise UserError(f"{reference(request)} has already ended.")
    return {"said": f"Stopping {reference(request)}.", "warnings": []}


async def _prepare(namespace: Namespace, target: str, form: Form) -> retry.Prepared:
    old = await find(namespace, target, [Chain])
    return await retry.prepare(namespace, old, form.again, form.skip, form.arguments)


def _rehearsed(prepared: retry.Prepared) -> Json:
    """What a retry would do with each step. Nothing, for someone who may not read the definitions."""
    steps = [step.progress for step in prepared.rehearsal.steps] if prepared.rehearsal else []
    return {
        "steps": [
            {"name": step.name, "fate": "RUNS" if not step.kept else "KEPT" if step.run else "SKIPPED"}
            for step in steps
        ],
        "warnings": [*filter(None, (prepared.pointless, *prepared.warnings))],
    }
