"""The whole import. It reads and classifies the files, makes drafts, and writes manifests and a report."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from runcue.errors import UserError
from runcue.importers.cloudformation.stacks import Stacks, is_template
from runcue.importers.databricks.bundle import bundle_jobs, is_bundle
from runcue.importers.databricks.jobs import databricks_drafts, job_in
from runcue.importers.documents import read_file, read_text
from runcue.importers.draft import Draft, Note
from runcue.importers.glue.cli_output import read_cli_output
from runcue.importers.glue.crawlers import crawler_drafts
from runcue.importers.glue.definitions import GlueDefinitions
from runcue.importers.glue.jobs import job_draft
from runcue.importers.glue.triggers import trigger_drafts
from runcue.importers.manifest import manifests_of
from runcue.importers.options import Options
from runcue.importers.report import note_what_check_refuses, redacted, report
from runcue.importers.terraform import is_terraform, read_terraform
from runcue.importers.unused_fields import note_unused_fields
from runcue.importers.values import Value
from runcue.importers.writing import as_yaml, document
from runcue.text import listing

_UNKNOWN = (
    "this is not a CloudFormation template, the output of `aws glue get-...` or `terraform show -json`,"
    " or a Databricks job or bundle"
)


class ImportResult(NamedTuple):
    manifests: str
    report: list[str]


@dataclass
class _Sources:
    options: Options
    notes: list[Note] = field(default_factory=list)
    glue: GlueDefinitions = field(default_factory=GlueDefinitions)
    templates: list[Value] = field(default_factory=list)
    bundles: list[Value] = field(default_factory=list)
    databricks_jobs: list[Value] = field(default_factory=list)

    def add(self, content: Value) -> None:
        for key in ("NextToken", "next_page_token"):
            if isinstance(content.data, dict) and content[key]:
                self.notes.append(Note(content[key], "this is one page of a longer answer: add the others"))
        if parts := list(_unwrapped(content)):
            for part in parts:
                self.add(part)
        elif is_terraform(content):
            self.databricks_jobs += read_terraform(content, self.options, self.glue, self.notes)
        elif is_template(content):
            self.templates.append(content)
        elif (job := job_in(content)) is not None:
            self.databricks_jobs.append(job)
        elif is_bundle(content):
            self.bundles.append(content)
        elif not read_cli_output(content, self.glue):
            raise content.error(_UNKNOWN)


def _unwrapped(content: Value) -> Iterator[Value]:
    if isinstance(content.data, list):
        yield from content.items()
    elif "jobs" in content and isinstance(content["jobs"].data, list):
        yield content["jobs"]
    elif "TemplateBody" in content:  # from `aws cloudformation get-template`
        body = content["TemplateBody"]
        yield from (
            read_text(body.data, f"{body.file} (TemplateBody)") if isinstance(body.data, str) else [body]
        )


def convert(files: list[str], options: Options) -> ImportResult:
    sources = _Sources(options)
    for file in {os.path.realpath(file): file for file in files}.values():
        for content in read_file(file):
            sources.add(content)
    Stacks(sources.templates, options).collect(sources.glue, sources.notes)
    drafts = [
        *_glue_drafts(sources.glue, options, sources.notes),
        *databricks_drafts(
            [*sources.databricks_jobs, *bundle_jobs(sources.bundles, options, sources.notes)], options
        ),
    ]
    if not drafts:
        why = "".join(f" {at.place}: {message}." for at, message in sources.notes[:3])
        raise UserError(f"There is no job, crawler or trigger to import in {listing(files)}.{why}")
    for draft in drafts:
        note_unused_fields(draft, draft.source)
    manifests = manifests_of(drafts)
    texts = [as_yaml(manifest) for manifest in manifests]
    note_what_check_refuses(drafts, texts)
    comments = (dict.fromkeys(redacted(note.message) for note in draft.notes) for draft in drafts)
    documents = map(document, texts, comments)
    return ImportResult("".join(documents), report(drafts, manifests, sources.notes, options.unused()))


def _glue_drafts(glue: GlueDefinitions, options: Options, notes: list[Note]) -> list[Draft]:
    jobs = {name: job_draft(job, options) for name, job in glue.of("Job").items()}
    crawlers = [
        draft for each in glue.of("Crawler").values() for draft in crawler_drafts(each, glue, options)
    ]
    return [*jobs.values(), *crawlers, *trigger_drafts(glue, jobs, options, notes)]
