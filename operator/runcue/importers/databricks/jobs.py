"""A continuous Databricks job as a ContinuousJob; any other as a Job for each task, with Triggers."""

from datetime import timedelta

from runcue.api.base import Json
from runcue.importers.databricks.dynamic_values import DynamicValues
from runcue.importers.databricks.schedule import start_of, was_running
from runcue.importers.databricks.tasks import TaskConverter, type_of
from runcue.importers.draft import NO_TIMEOUT, ORIGINAL_NAME, Draft
from runcue.importers.names import PendingName, numbered, valid_names
from runcue.importers.options import Options
from runcue.importers.values import Value
from runcue.manifests.gaps import gap

_SECOND = timedelta(seconds=1)
_MAX_RETRIES = 10
_SCOPE = "databricks"
_FAILED = ["FAILED", "TIMEOUT"]
_RUN_IF = {
    "ALL_SUCCESS": ("all", ["SUCCEEDED"]),
    "NONE_FAILED": ("all", ["SUCCEEDED"]),
    "AT_LEAST_ONE_SUCCESS": ("any", ["SUCCEEDED"]),
    "ALL_DONE": ("all", ["SUCCEEDED", *_FAILED, "STOPPED"]),
    "AT_LEAST_ONE_FAILED": ("any", _FAILED),
    "ALL_FAILED": ("all", _FAILED),
}
# In the old single-task format, these fields of the task are on the job.
_OF_THE_ONLY_TASK = ("new_cluster", "max_retries", "min_retry_interval_millis", "retry_on_timeout")


def job_in(content: Value) -> Value | None:
    """The settings, from an answer or a request of the Jobs API."""
    for key in ("settings", "new_settings"):
        if key in content and isinstance(content[key].data, dict) and "job_id" in content:
            return content[key].with_data({"job_id": content["job_id"], **_entries(content[key])})
        if key in content and "tasks" in content[key]:
            return content[key]
    return content if "tasks" in content or type_of(content) else None


def _entries(mapping: Value) -> dict[str, Value]:
    return mapping.data if isinstance(mapping.data, dict) else {}


def databricks_drafts(jobs: list[Value], options: Options) -> list[Draft]:
    drafts, taken, seen = [], set[str](), list[object]()
    for job in jobs:
        if job.plain() in seen:
            continue
        seen.append(job.plain())
        original = job["name"].text() or "Untitled"
        name = numbered(original, taken)  # Databricks lets two jobs have one name
        job.discard("format", "edit_mode", "deployment", "queue")
        constants = dict.fromkeys(("job_id", "job.id"), job["job_id"].text().removesuffix(".0") or name) | {
            "job.name": original
        }
        if job["continuous"].data is None:
            made = _pipeline(name, job, constants, options)
        else:
            made = [_continuous(name, job, DynamicValues(constants, None), options)]
        for draft in made:
            draft.annotations[ORIGINAL_NAME] = original + draft.name.original.removeprefix(name)
        drafts += made
    return drafts


def _tasks(job: Value) -> dict[str, Value]:
    if not job["tasks"] and (type_ := type_of(job)):
        entries = _entries(job)
        only = {key: entries.pop(key) for key in (type_, *_OF_THE_ONLY_TASK) if key in entries}
        entries["tasks"] = job.with_data([{"task_key": "main", **only}])
    if not job["tasks"]:
        raise job.error("it has no tasks. `databricks jobs list` prints them with --expand-tasks")
    tasks: dict[str, Value] = {}
    for task in job["tasks"].mappings():
        if tasks.setdefault(key := task.required("task_key").text(), task) is not task:
            raise task.error(f"two tasks have the task_key {key}")
        _discard_no_timeout(task)
    return tasks


def _discard_no_timeout(owner: Value) -> None:
    if (timeout := _entries(owner).get("timeout_seconds")) and timeout.number() == 0:
        owner.discard("timeout_seconds")


def _note_if_disabled(draft: Draft, task: Value) -> None:
    if task["disabled"].flag():
        draft.gaps.append(gap(f"the task {task['task_key'].text()} is disabled: remove it, or this gap"))


def _continuous(name: str, job: Value, dynamic_values: DynamicValues, options: Options) -> Draft:
    draft, start = Draft(PendingName("ContinuousJob", name), job), job["continuous"]
    draft.annotate("description", job["description"])
    _discard_no_timeout(job)
    job.discard("max_concurrent_runs")  # always 1
    tasks = _tasks(job)
    names, specs = valid_names(PendingName("Task", key) for key in tasks), []
    for key, task in tasks.items():
        task.discard_if("run_if", "ALL_SUCCESS")
        _note_if_disabled(draft, task)
        if task.take("depends_on"):
            draft.gaps.append(gap(f"the task {key} waits for another, but here all run side by side"))
        converter, task_name = (
            TaskConverter(draft, task, job, dynamic_values, options),
            names[PendingName("Task", key)],
        )
        specs.append({"name": task_name, **converter.fields()})
        draft.annotate(f"script.{task_name[-56:].lstrip('-')}", converter.code())
    on = draft.initial_switch(start, was_running(start), options.activate)
    draft.spec = {
        "paused": on if isinstance(on, str) else None if on else True,
        "taskRetryMode": start["task_retry_mode"].choice(
            {"NEVER": "Never", "ON_FAILURE": "OnFailure"}, "NEVER"
        ),
        "tasks": specs,
    }
    return draft


def _pipeline(name: str, job: Value, constants: dict[str, str], options: Options) -> list[Draft]:
    tasks = _tasks(job)
    if not job["tasks"].unknown:
        job.discard("tasks")  # each task's unused fields are reported on its own Job

    def job_of(key: str) -> PendingName:
        return PendingName("Job", name if list(tasks) == [key] else f"{name}/{key}", _SCOPE)

    first = Draft(PendingName("Trigger", name, _SCOPE), job)
    first.annotate("description", job["description"])
    runs = job["max_concurrent_runs"].number()
    if runs == 0:
        first.gaps.append(gap("max_concurrent_runs is 0, which skips every run: set maxConcurrentChains"))
    drafts, followers, roots = [], [], []
    for key, task in tasks.items():
        draft = Draft(job_of(key), task)
        converter = TaskConverter(draft, task, job, DynamicValues(constants, job_of), options)
        fields = converter.fields()
        draft.annotate("description", task["description"])
        draft.annotate("script", converter.code())
        _note_if_disabled(draft, task)
        draft.spec = {
            ("defaultArguments" if field == "arguments" else field): part for field, part in fields.items()
        }
        draft.spec |= _limits(draft, task) | {"maxConcurrentRuns": runs or None}
        if len(tasks) == 1:
            draft.spec["notifyAfter"] = draft.spec["notifyAfter"] or _notify_after(job)
        drafts.append(draft)
        needs, run_if = task.take("depends_on"), task.take("run_if")
        if needs:
            followers.append(_follower(name, draft.name, needs, run_if, {k: job_of(k) for k in tasks}))
        else:
            roots.append({"job": draft.name})
    first.spec = start_of(first, job, options) | {
        "workflow": _workflow(name),
        "maxConcurrentChains": runs or None,
        "chainTimeout": job["timeout_seconds"].duration(_SECOND),
        "actions": roots,
    }
    return [*drafts, first, *followers]


def _workflow(job: str) -> str:
    named = PendingName("Workflow", job)
    return valid_names([named])[named]


def _limits(draft: Draft, task: Value) -> Json:
    retries = task["max_retries"].number(lowest=-1)
    if isinstance(retries, int) and not 0 <= retries <= _MAX_RETRIES:
        draft.note(task["max_retries"], f"it is retried {_MAX_RETRIES} times, which is the most")
        retries = _MAX_RETRIES
    delay = task["min_retry_interval_millis"].duration(timedelta(milliseconds=1))
    return {
        "timeout": task["timeout_seconds"].duration(_SECOND) or NO_TIMEOUT,
        "notifyAfter": _notify_after(task),
        "maxRetries": retries,
        "retryDelay": (delay or "0s") if retries else None,
    }


def _notify_after(owner: Value) -> str | None:
    found = None
    for rule in owner["health"]["rules"].mappings():
        if rule["metric"].text() == "RUN_DURATION_SECONDS":
            rule.discard("op")  # there is only GREATER_THAN
            found = rule["value"].duration(_SECOND)
    return found


def _follower(
    job: str, starts: PendingName, needs: Value, run_if: Value, jobs: dict[str, PendingName]
) -> Draft:
    draft = Draft(PendingName("Trigger", starts.original, _SCOPE), needs)
    meaning = run_if.choice(_RUN_IF, "ALL_SUCCESS")
    logic, states = ("all", [meaning]) if isinstance(meaning, str) else meaning
    conditions = []
    for need in needs.mappings():
        if (key := need.required("task_key").text()) not in jobs:
            raise need.error(f"the job has no task {key}")
        if outcome := need["outcome"].text():
            draft.gaps.append(
                gap(f"it ran only if {key} came out {outcome}: say so in the states that it watches")
            )
        conditions.append({"job": jobs[key], "states": states})
    if logic == "any" and len(conditions) > 1:
        draft.note(
            run_if, f"under {run_if.text()} it fires at the first such end, without waiting for the rest"
        )
    if run_if.text("ALL_SUCCESS") not in ("ALL_SUCCESS", "AT_LEAST_ONE_SUCCESS"):
        draft.note(run_if, f"under {run_if.text()}, a task that never ran now meets no condition")
    draft.spec = {
        "type": "Conditional",
        "workflow": _workflow(job),
        "startOnCreation": True,
        "when": {logic: conditions},
        "actions": [{"job": starts}],
    }
    return draft
