import pytest

from runcue.errors import UserError
from tests.importers.importing import imported, saved


def test_a_state_with_nested_modules():
    result = imported("terraform-state.json", activate=True)
    load, arrived = result.spec("Job", "load"), result.spec("Trigger", "arrived")

    assert result.errors == []
    assert load["defaultArguments"] == {"--target_table": "orders", "--retries": "0"}
    assert (load["timeout"], load["maxConcurrentRuns"]) == ("1h30m", 3)
    assert (arrived["type"], arrived["batch"]) == ("Event", {"size": 5, "window": "5m"})
    assert arrived["startOnCreation"] is True
    assert result.spec("Trigger", "after-load")["when"] == {"all": [{"job": "load", "states": ["SUCCEEDED"]}]}
    assert result.spec("Crawler", "raw")["targets"] == [{"path": "s3://lake/raw", "exclude": ["**.tmp"]}]
    assert result.spec("Trigger", "raw-schedule")["schedule"] == "cron(0 1 * * ? *)"
    assert result.spec("Trigger", "report")["actions"] == [
        {"job": "report-a"},
        {"job": "report-b", "after": ["report-a"]},
    ]
    assert result.spec("Job", "report-b")["defaultArguments"] == {"region": "eu"}
    assert "not imported: 1 aws_s3_bucket" in result.report


def test_sensitive_values_are_read_from_secrets():
    result = imported("terraform-state.json")
    assert "hunter2" not in result.text + result.report
    assert "the key login" in result.report and "the key dsn" in result.report


def test_a_plan_asks_for_what_it_does_not_know(tmp_path):
    change = {
        "after": {"name": "load", "command": [{"name": "glueetl"}], "default_arguments": {"--pin": 4711}},
        "after_unknown": {"id": True, "timeout": True, "default_arguments": {"--out": True}},
        "after_sensitive": {"default_arguments": {"--pin": True}},
    }
    changes = [
        {"address": f"module.etl.aws_glue_job.{name}", "mode": "managed", "type": "aws_glue_job", "change": c}
        for name, c in (("load", change), ("gone", {"before": {"name": "gone"}, "after": None}))
    ]
    plan = saved(tmp_path, {"format_version": "1.2", "variables": {"a": {}}, "resource_changes": changes})
    wanted = "module.etl.aws_glue_job.load.default_arguments.--out"

    assert f"--param {wanted}=VALUE" in imported(plan).report
    whole = imported(plan, params=[f"{wanted}=s3://out"])
    assert (whole.errors, list(whole.objects)) == ([], [("Job", "load")])
    assert whole.spec("Job", "load")["defaultArguments"] == {"--out": "s3://out"}
    assert whole.spec("Job", "load")["timeout"] == "8h"  # it names no Glue version
    assert "4711" not in whole.text + whole.report


def test_terraforms_own_state_file_is_refused_with_the_command_to_run(tmp_path):
    with pytest.raises(UserError, match="terraform show -json"):
        imported(saved(tmp_path, {"version": 4, "terraform_version": "1.9.8", "resources": []}))
