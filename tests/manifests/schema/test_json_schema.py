from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from runcue.api.kinds import RECONCILED
from runcue.manifests.schema.json_schema import json_schema

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="module")
def errors():
    validator = Draft7Validator(json_schema(RECONCILED))
    return lambda manifest: [error.message for error in validator.iter_errors(manifest)]


def test_it_accepts_every_example(errors):
    manifests = [each for file in EXAMPLES.rglob("*.yaml") for each in yaml.safe_load_all(file.read_text())]
    assert len(manifests) > 20
    assert [message for manifest in manifests for message in errors(manifest)] == []


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ({"template": {}, "maxRetrys": 1}, "maxRetrys"),
        ({"template": {"spec": {"containers": [{"comand": []}]}}}, "comand"),
        ({"template": {}, "passArgumentsAs": "flags"}, "Flags"),
    ],
)
def test_it_marks_a_mistake_but_only_in_runcues_own_job(errors, spec, named):
    (message,) = errors({"apiVersion": "runcue.dev/v1", "kind": "Job", "spec": spec})
    assert named in message
    assert errors({"apiVersion": "batch/v1", "kind": "Job", "spec": spec}) == []
