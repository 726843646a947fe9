from datetime import UTC, datetime

import pytest

from runcue.manifests.check import findings_in
from runcue.manifests.load import load
from tests.cli.test_simulate import POD, manifest


@pytest.fixture
def found(tmp_path):
    def check(*manifests):
        (tmp_path / "all.yaml").write_text("\n---\n".join(manifests))
        findings = findings_in(load([str(tmp_path)], "default"), datetime.now(UTC))
        return [(finding.severity, finding.field.rpartition(".")[2]) for finding in findings]

    return check


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"scheduledTime": "yyyy-MM-dd"}, [("error", "scheduledTime")]),
        ({"scheduledTime": "{{ ds }}"}, [("error", "scheduledTime")]),
        ({"scheduledTime": "%Y-%m", "offset": "-1m"}, [("warning", "offset")]),
        ({"scheduledTime": "%Y-%m", "offset": "-1mo"}, []),
        ({"scheduledTime": "%H:%M", "offset": "-1m"}, []),
        ({"scheduledTime": "%H", "offset": "-90m"}, []),
    ],
)
def test_time_formats(found, source, expected):
    given = {"argumentsFrom": {"day": source}}
    assert found(manifest("Job", "a", **POD, **given)) == expected
    start = manifest("Trigger", "t", type="OnDemand", actions=[{"job": "a", **given}])
    assert found(manifest("Job", "a", **POD), start) == expected


@pytest.mark.parametrize(
    ("workflows", "expected"), [([None], [("warning", "when")]), (["*"], []), ([None, "sales"], [])]
)
def test_an_alert_that_misses_a_workflow(found, workflows, expected):
    actions = [{"job": "a"}]
    alert = {"type": "Conditional", "startOnCreation": True, "when": {"chain": ["FAILED"]}}
    manifests = [
        manifest("Job", "a", **POD),
        manifest("Trigger", "plain", type="OnDemand", actions=actions),
        manifest("Trigger", "sales", type="OnDemand", workflow="sales", actions=actions),
        *(
            manifest(
                "Trigger", f"alert-{n}", **alert, workflow=name, actions=[{"job": "a", "name": f"tell-{n}"}]
            )
            for n, name in enumerate(workflows)
        ),
    ]
    assert found(*manifests) == expected
