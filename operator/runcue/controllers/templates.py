"""Reconciles Jobs and Crawlers: all there is to do is to say whether they can work."""

from runcue.api.base import Json
from runcue.api.builtin import BatchJob
from runcue.api.crawler import Crawler
from runcue.api.fields import BatchJobMetadata
from runcue.api.job import Job
from runcue.api.reasons import Reason
from runcue.controllers.context import Context
from runcue.kube.errors import ApiError
from runcue.rules.attempts.batch_job import batch_job_around, in_template_terms
from runcue.rules.runs.definition import prepared, template_of
from runcue.rules.status_conditions import Why, definition_status
from runcue.rules.validation import problems_of


async def reconcile_template(context: Context, definition: Job | Crawler) -> None:
    if definition.status.observed_generation == definition.metadata.generation:
        return
    if problems := problems_of(definition):
        fault: Why | None = problems[0].why
    else:
        extra = definition.spec.batch_job if isinstance(definition, Job) else BatchJobMetadata()
        # With any image: which one crawls is the operator's setting, and may change without an edit.
        fault = await dry_run(context, definition.namespace, template_of(definition, "runcue"), extra)
    await context.write_status(
        definition, definition_status(definition.status, definition, fault, context.now())
    )


async def dry_run(context: Context, namespace: str, template: Json, extra: BatchJobMetadata) -> Why | None:
    body = batch_job_around(prepared(template, {}, {}), extra)
    body["metadata"]["generateName"] = "runcue-check-"
    try:
        await context.api.create(BatchJob, namespace, body, dry_run=True)
    except ApiError as error:
        if error.is_invalid:
            return Why(Reason.INVALID_TEMPLATE, in_template_terms(error.message))
        if not error.is_denied:  # a quota or a policy says nothing of the definition; a run would report it
            raise
    return None
