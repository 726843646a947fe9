"""The pod of a run's first attempt, made by the same functions as the operator's, with no cluster."""

from runcue.api.base import Json
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.rules.attempts.batch_job import batch_job_of, next_attempt
from runcue.rules.runs.definition import RunInputs, with_definition


def first_pod(run: Run, job: Job, inputs: RunInputs) -> Json:
    """Raises CannotRunError."""
    status = with_definition(run, job, inputs)
    assert status.definition
    attempt = next_attempt(run, status.definition, "", inputs.scheduled_time)
    template = batch_job_of(run, status, attempt, job.spec.pool)["spec"]["template"]
    metadata = {"generateName": f"{attempt.batch_job}-", **template["metadata"]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}
