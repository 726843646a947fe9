import re

from runcue.manifests.schema.field_sets import POD_FIELDS, field_sets
from tests.manifests.schema.generate_pod_fields import generate


def test_pod_fields_are_those_of_the_kubernetes_client():
    assert POD_FIELDS.read_text() == generate(), "run python -m tests.manifests.schema.generate_pod_fields"


def test_every_shape_is_one_that_the_proofreader_knows():
    used = {re.sub(r"[\[\]{}!]", "", shape) for fields in field_sets().values() for shape in fields.values()}
    unknown = used - field_sets().keys() - {"text", "integer", "boolean", "quantity", "label", "time", "any"}
    assert [shape for shape in unknown if "|" not in shape] == []
