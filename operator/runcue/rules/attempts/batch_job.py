"""The batch/v1 Job of one attempt."""

import copy
import re
from datetime import datetime

from runcue.api.base import Json
from runcue.api.builtin import BatchJob
from runcue.api.fields import BatchJobMetadata
from runcue.api.names import Annotation, Label, batch_job_name, is_ours
from runcue.api.run import Attempt, CodeDefinition, Definition, Run, RunStatus
from runcue.api.states import RunState
from runcue.rules.attempts.startup import STARTING
from runcue.rules.continuous.tasks import failures_in_a_row
from runcue.rules.installation import ANY_INSTALLATION, Installation
from runcue.rules.runs.code_pod import add_code
from runcue.rules.runs.definition import all_containers, pass_arguments, set_environment
from runcue.rules.runs.outputs import outputs_prefix
from runcue.rules.runs.spark_pod import add_spark

# Kubernetes would run a restored batch Job or pod again.
_NOT_BACKED_UP = {"velero.io/exclude-from-backup": "true"}
_NOT_EVICTED = {
    "karpenter.sh/do-not-disrupt": "true",
    "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
}


def _name(run: Run, task: str, number: int) -> str:
    return batch_job_name("-".join(filter(None, (run.spec.target.name, task))), run.uid, task, number)


def first_batch_job_name(run: Run) -> str:
    return _name(run, "", 1)


def next_attempt(run: Run, definition: Definition, task: str, now: datetime) -> Attempt:
    """The attempt that follows those in the run's status."""
    last = next((attempt for attempt in reversed(run.status.attempts) if attempt.task == task), None)
    number = last.number + 1 if last else 1
    return Attempt(
        number=number,
        task=task,
        failures_before=failures_in_a_row(last, definition.continuous, now)
        if last and definition.continuous
        else 0,
        batch_job=_name(run, task, number),
        revision=definition.task(task).revision,
        state=RunState.STARTING,
        reason=STARTING.reason,
        message=STARTING.message,
        start_time=now,
    )


def attempt_template(run: Run, status: RunStatus, attempt: Attempt) -> Json:
    """The template with the attempt's arguments and variables, but without what runs its code.

    `status` holds the run's definition and arguments. It may not have been written yet.
    """
    assert status.definition
    task = status.definition.task(attempt.task)
    template = copy.deepcopy(task.template)
    if task.pass_arguments_as:
        pass_arguments(template, task.arguments or status.arguments, task.pass_arguments_as)
    for container in all_containers(template):
        set_environment(container, {"RUNCUE_ATTEMPT": str(attempt.number)})
    if task.log_outputs_limit:
        prefix = outputs_prefix(run.uid, attempt.number)
        set_environment(template["spec"]["containers"][0], {"RUNCUE_OUTPUTS_PREFIX": prefix})
    return template


def batch_job_of(
    run: Run,
    status: RunStatus,
    attempt: Attempt,
    pool: str | None = None,
    installation: Installation = ANY_INSTALLATION,
) -> Json:
    assert status.definition
    definition, task = status.definition, status.definition.task(attempt.task)
    template = attempt_template(run, status, attempt)
    if attempt.revision:
        template["metadata"]["annotations"][Annotation.REVISION] = attempt.revision
    if task.timeout:  # on the pod: the batch Job's own deadline would delete it, and its log
        template["spec"]["activeDeadlineSeconds"] = int(task.timeout.total_seconds())
    if pool:
        template["metadata"]["labels"][Label.POOL] = pool
    body = batch_job_around(template, attempt.batch_job, task.code, definition.batch_job, installation)
    body["metadata"] |= {"name": attempt.batch_job, "ownerReferences": [run.as_owner().to_wire()]}
    return body


def batch_job_around(
    template: Json,
    name: str,
    code: CodeDefinition | None,
    extra: BatchJobMetadata,
    installation: Installation,
) -> Json:
    """Finishes `template`, which has been through `prepared`. `name` is for the pod's label."""
    if code:
        add_code(template, code)
    pod = template["metadata"]
    ours = {key: value for key, value in pod["labels"].items() if is_ours(key)}
    pod["labels"] = _NOT_BACKED_UP | pod["labels"] | {Label.BATCH_JOB: name}
    # A pod that never ends would keep its node for ever.
    if installation.prevents_eviction and Label.CONTINUOUS_JOB not in ours:
        pod["annotations"] = _NOT_EVICTED | pod["annotations"]
    if code and code.spark:  # last, because the executors' template is made from the driver's
        add_spark(template, code.spark)
    return {
        "apiVersion": BatchJob.api_version,
        "kind": BatchJob.kind,
        "metadata": {"labels": _NOT_BACKED_UP | extra.labels | ours, "annotations": dict(extra.annotations)},
        # One pod and no more: by default, a pod that is being deleted is replaced at once.
        "spec": {"backoffLimit": 0, "podReplacementPolicy": "Failed", "template": template},
    }


def in_template_terms(refusal: str) -> str:
    """The API server's refusal without the batch Job's name, since the user wrote only the template."""
    cause = re.sub(
        r'^Job(\.batch "[^"]*" is invalid| in version "v1" cannot be handled as a Job): ', "", refusal
    )
    return f"The pod template is not valid: {cause.removeprefix('strict decoding error: ')}"
