import re

import pytest

from runcue.errors import UserError
from tests.importers.importing import DEFINITIONS, imported, saved

BUNDLE = "bundle/databricks.yml"
NOTEBOOK = {"task_key": "a", "notebook_task": {"notebook_path": "/a"}}


def main_of(spec):
    return spec["template"]["spec"]["containers"][0]


def test_a_continuous_job_with_several_tasks():
    result = imported("continuous-job.json", images=["etl:1", "click-stream-archive=archive:2"])
    spec = result.spec("ContinuousJob", "click-stream")
    notebook, wheel, script = spec["tasks"]

    assert result.errors == []
    assert (spec["paused"], spec["taskRetryMode"]) == (True, "Never")
    assert [(task["name"], main_of(task)["image"]) for task in spec["tasks"]] == [
        ("read-clicks", "etl:1"),
        ("sessions", "etl:1"),
        ("archive", "archive:2"),
    ]
    assert notebook["arguments"] == {"topic": "clicks", "task": "Read_Clicks"}
    assert main_of(notebook)["env"][1:] == [
        {"name": "LEVEL", "value": "info"},
        {"name": "LOGIN", "value": "$(SECRET_KAFKA_LOGIN)"},
    ]
    assert (wheel["passArgumentsAs"], main_of(wheel)["args"]) == (
        "Env",
        ["--topic=$(ARG_TOPIC)", "--run=$(ARG_RUN)"],
    )
    assert main_of(wheel)["env"] == [{"name": "ARG_RUN", "value": "$(RUNCUE_RUN)"}]
    assert (script["passArgumentsAs"], main_of(script)["args"]) == (
        "Env",
        ["--from", "$(ARG_TOPIC)", "$$(HOME)"],
    )
    assert "notebooks" in result.report
    assert "not carried over: job_clusters" in result.report


@pytest.mark.parametrize(
    ("continuous", "activate", "paused", "mode"),
    [
        ({}, False, True, "Never"),
        ({}, True, None, "Never"),
        ({"pause_status": "PAUSED", "task_retry_mode": "ON_FAILURE"}, True, True, "OnFailure"),
    ],
)
def test_pause_and_retry_mode(tmp_path, continuous, activate, paused, mode):
    file = saved(tmp_path, {"name": "j", "continuous": continuous, "tasks": [NOTEBOOK]})
    spec = imported(file, activate=activate).spec("ContinuousJob", "j")
    assert (spec.get("paused"), spec["taskRetryMode"]) == (paused, mode)


def test_whole_numbers_may_have_a_point(tmp_path):
    text = re.sub(r"(: \d+),", r"\1.0,", (DEFINITIONS / "continuous-job.json").read_text())
    assert imported(saved(tmp_path, text)).text == imported("continuous-job.json").text


def test_a_bundles_tasks_become_jobs_and_their_dependencies_one_trigger():
    result = imported(BUNDLE, activate=True)
    extract, load = result.spec("Job", "shop-report-extract"), result.spec("Job", "shop-report-load")
    failed = [
        {"step": f"shop-report-{task}", "states": ["FAILED", "TIMEOUT"]} for task in ("extract", "load")
    ]

    assert result.errors == []
    assert result.spec("Trigger", "shop-report") == {
        "type": "Scheduled",
        "schedule": "cron(37 8 * * ? *)",
        "timeZone": "Europe/Amsterdam",
        "startOnCreation": False,  # development mode pauses it
        "chainTimeout": "2h",
        "actions": [
            {"job": "shop-report-extract"},
            {"job": "shop-report-load", "after": ["shop-report-extract"]},
            {"job": "shop-report-alert", "when": {"any": failed}},
        ],
    }
    assert (extract["maxRetries"], extract["retryDelay"], load["timeout"]) == (2, "2s", "10m")
    assert extract["defaultArguments"] == {"table": "scratch.dev.orders"}
    assert extract["argumentsFrom"] == {"day": {"scheduledTime": "100%% of %Y-%m-%d"}}
    assert list(load["argumentsFrom"].values()) == [{"step": "shop-report-extract", "output": "rows"}]
    assert main_of(load)["args"] == ["$(ARG_TASKS_EXTRACT_VALUES_ROWS)"]
    assert "warehouse" not in result.report
    assert imported("bundle/resources/report.yml", BUNDLE, activate=True).objects == result.objects


def test_a_target_overrides_and_param_beats_it():
    result = imported(BUNDLE, target="prod", activate=True)
    extract = result.spec("Job", "shop-report-extract")
    assert (extract["defaultArguments"]["table"], extract["maxRetries"]) == ("main.prod.orders", 10)
    assert result.spec("Trigger", "shop-report")["startOnCreation"] is True
    assert "mine.prod.orders" in imported(BUNDLE, target="prod", params=["catalog=mine"]).text
    with pytest.raises(UserError, match=r"--target: dev or prod\. Did you mean prod"):
        imported(BUNDLE, target="prd")


def quartz(expression):
    return {"schedule": {"quartz_cron_expression": expression}}


@pytest.mark.parametrize(
    ("start", "schedule"),
    [
        (quartz("0 0 9 ? * 6L 2030"), "cron(0 9 ? * 6L 2030)"),
        (quartz("0/15 * * * * ?"), "@every 15s"),
        ({"trigger": {"periodic": {"interval": 2, "unit": "WEEKS"}}}, "@every 14d"),
        ({"trigger": {"file_arrival": {"url": "s3://landing"}}}, None),
        ({}, None),
    ],
)
def test_schedules(tmp_path, start, schedule):
    result = imported(
        saved(tmp_path, {"jobs": [{"job_id": 1, "settings": {"name": "j", "tasks": [NOTEBOOK], **start}}]})
    )
    assert result.spec("Trigger", "j").get("schedule") == schedule
    assert result.errors == []


def test_the_format_before_tasks_and_two_jobs_of_one_name(tmp_path):
    jobs = [
        {"name": "j", "max_retries": retries, "spark_jar_task": {"parameters": [1]}} for retries in (1, 2)
    ]
    result = imported(saved(tmp_path, jobs))
    assert [result.spec("Job", name)["maxRetries"] for name in ("j", "j-2")] == [1, 2]
    assert result.errors == []


@pytest.mark.parametrize(
    ("second", "job", "words"),
    [
        ({"depends_on": [{"task_key": "a", "outcome": "true"}]}, {}, "only if a came out true"),
        ({"depends_on": [{"task_key": "a"}]}, {"continuous": {}}, "side by side"),
        ({"notebook_task": None, "run_job_task": {"job_id": 9}}, {}, "--image j-b=IMAGE"),
        ({"disabled": True}, {}, "is disabled"),
        ({}, quartz("10,40 0 * * * ?"), "several seconds"),
    ],
)
def test_what_would_run_wrongly_is_a_gap(tmp_path, second, job, words):
    tasks = [NOTEBOOK, {**NOTEBOOK, "task_key": "b", **second}]
    assert any(
        words in error for error in imported(saved(tmp_path, {"name": "j", "tasks": tasks, **job})).errors
    )
