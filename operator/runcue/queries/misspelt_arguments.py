"""Warnings about a request's arguments that are probably typing mistakes."""

from collections.abc import Iterable

from runcue.api.job import JobSpec
from runcue.rules.chains.plan import make_plan
from runcue.rules.runs.arguments import given_by, merged_with_job, variable
from runcue.rules.triggers.pipelines import Pipelines
from runcue.text import did_you_mean


def misspelt_in_chain(defined: Pipelines, trigger: str, keys: Iterable[str]) -> list[str]:
    known: list[str] = []
    for planned in make_plan(defined.graph, trigger, {}, defined.jobs.get).triggers:
        for step in planned.steps:
            if job := defined.jobs.get(step.job or ""):
                known += merged_with_job(job, given_by(step)).given
    return _misspelt(keys, known)


def misspelt_in_run(job: JobSpec, keys: Iterable[str]) -> list[str]:
    return _misspelt(keys, list(merged_with_job(job, {}).given))


def _misspelt(keys: Iterable[str], known: list[str]) -> list[str]:
    """A new key is allowed, so only one that is close to a known key gets a warning."""
    variables, spellings = set(map(variable, known)), [key.removeprefix("--") for key in known]
    return [
        f"No job has the argument {key}.{advice}"
        for key in keys
        if variable(key) not in variables and (advice := did_you_mean(key.removeprefix("--"), spellings))
    ]
