"""Reconciles Jobs and Crawlers. Their status says only whether the definition can work."""

from dataclasses import replace

from runcue.api.base import Json
from runcue.api.builtin import BatchJob
from runcue.api.continuous_job import Task
from runcue.api.crawler import Crawler
from runcue.api.fields import BatchJobMetadata
from runcue.api.job import Job, JobSpec
from runcue.api.kinds import Runnable, label_for, subject_of
from runcue.api.names import Label
from runcue.api.pool import Pool
from runcue.api.reasons import Reason
from runcue.controllers.context import Context
from runcue.kube.errors import ApiError
from runcue.rules.attempts.batch_job import batch_job_around, in_template_terms
from runcue.rules.installation import Installation
from runcue.rules.pass_errors import PASS_ERRORS
from runcue.rules.runs.code_pod import code_definition
from runcue.rules.runs.definition import prepared, template_of
from runcue.rules.runs.queueing import why_no_pool
from runcue.rules.runs.spark_pod import why_spark_is_not_allowed
from runcue.rules.status_conditions import Why, definition_status
from runcue.rules.validation import problems_of


async def reconcile_template(context: Context, definition: Job | Crawler) -> None:
    status, pool, fault = definition.status, definition.spec.pool, None
    is_checked = (
        status.observed_generation == definition.metadata.generation and status.reason not in PASS_ERRORS
    )
    # A stalled definition is checked again when the operator starts: the cluster may accept it by now.
    if not is_checked or status.holds("Stalled"):
        problems = problems_of(definition)
        fault = problems[0].why if problems else await _check_template(context, definition)
        if fault and is_checked:
            return
    if not fault and isinstance(definition, Job):
        fault = why_spark_is_not_allowed(definition.spec.spark, definition.namespace, context.installation)
    if not fault and pool and not await context.find(Pool, definition.namespace, pool):
        fault = Why(Reason.MISSING_REFERENCE, why_no_pool(definition).message)
    await context.write_status(definition, definition_status(status, definition, fault, context.now()))


def _with_an_image(installation: Installation) -> Installation:
    """A missing image of Runcue is the installation's fault and not a definition's. The runs report it."""
    return replace(installation, image=installation.image or "runcue")


async def _check_template(context: Context, definition: Job | Crawler) -> Why | None:
    template = template_of(definition, _with_an_image(context.installation))
    if isinstance(definition, Job):
        return await dry_run(context, definition, template, definition.spec, definition.spec.batch_job)
    return await dry_run(context, definition, template, None, BatchJobMetadata())


async def dry_run(
    context: Context,
    definition: Runnable,
    template: Json,
    spec: JobSpec | Task | None,
    extra: BatchJobMetadata,
) -> Why | None:
    """Creates a batch Job as a dry run, with real labels, since admission policies may go by them."""
    labels = {label_for(subject_of(type(definition), definition.name)): definition.name, Label.RUN: "dry-run"}
    template = prepared(template, labels, {})
    code = code_definition(spec, _with_an_image(context.installation)) if spec else None
    body = batch_job_around(template, "dry-run", code, extra, context.installation)
    body["metadata"]["generateName"] = "runcue-check-"
    try:
        await context.api.create(BatchJob, definition.namespace, body, dry_run=True)
    except ApiError as error:
        if error.is_invalid:
            return Why(Reason.INVALID_TEMPLATE, in_template_terms(error.message))
        if not error.is_denied:  # a quota or a policy says nothing of the definition; a run would report it
            raise
    return None
