"""Checks a request's arguments before the request is created."""

from collections.abc import Iterable, Mapping

from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import Namespace
from runcue.actions.pipelines import definitions_in
from runcue.errors import UserError
from runcue.queries.wording import ignored_warning
from runcue.rules.chains.plan import make_plan
from runcue.rules.runs.arguments import given_by, merged_with_job, variable


def require_distinct(keys: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for key in keys:
        if (earlier := seen.setdefault(variable(key), key)) != key:
            raise UserError(f"The arguments {earlier} and {key} both set {variable(key)}. Give it once.")


async def ignored_in_chain(namespace: Namespace, trigger: str, arguments: Mapping[str, str]) -> list[str]:
    """A warning for each job that would ignore one of them. Refuses arguments that would fail the plan."""
    if not arguments:
        return []
    with if_permitted():
        defined, given = await definitions_in(namespace), {variable(key) for key in arguments}
        defined.require_first(trigger)
        plan = make_plan(defined.graph, trigger, arguments, defined.jobs.get)
        if plan.problem:
            raise UserError(plan.problem)
        ignored = {
            step.job: keys
            for planned in plan.triggers
            for step in planned.steps
            if step.job and (job := defined.jobs.get(step.job))
            if (keys := [k for k in merged_with_job(job, given_by(step)).ignored if variable(k) in given])
        }
        return [ignored_warning(job, keys) for job, keys in ignored.items()]
    return []
