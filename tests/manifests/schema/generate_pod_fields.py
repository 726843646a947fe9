"""Writes manifests/schema/pod_fields.json from the kubernetes client's models, which are slow to import.

After upgrading the client: python -m tests.manifests.schema.generate_pod_fields
"""

import json
import re

from kubernetes.client import models

from runcue.manifests.schema.field_sets import POD_FIELDS

# What the client's models don't say: which strings are quantities, and which have a fixed form.
QUANTITIES = {"limits", "requests", "overhead", "sizeLimit", "divisor"}
FORMS = {
    "labels": "{label}",
    "imagePullPolicy": "Always|IfNotPresent|Never",
    "terminationMessagePolicy": "File|FallbackToLogsOnError",
    "dnsPolicy": "ClusterFirst|ClusterFirstWithHostNet|Default|None",
    "effect": "NoSchedule|PreferNoSchedule|NoExecute|",
    "whenUnsatisfiable": "DoNotSchedule|ScheduleAnyway",
}
SCALARS = {"str": "text", "int": "integer", "bool": "boolean", "datetime": "text", "object": "any"}


def describe(type_name, table):
    if found := re.fullmatch(r"list\[(.*)\]", type_name, re.IGNORECASE):
        return f"[{describe(found[1], table)}]"
    if found := re.fullmatch(r"dict[\[(]str, (.*)[\])]", type_name, re.IGNORECASE):
        return f"{{{describe(found[1], table)}}}"
    if type_name in SCALARS or "|" in type_name:
        return SCALARS.get(type_name, "any")
    if type_name not in table:
        model, fields = getattr(models, type_name), table.setdefault(type_name, {})
        for attribute, field_type in model.openapi_types.items():
            name, shape = model.attribute_map[attribute], describe(field_type, table)
            shape = shape.replace("text", "quantity") if name in QUANTITIES else FORMS.get(name, shape)
            required = attribute in model.model_fields and model.model_fields[attribute].is_required()
            fields[name] = shape + "!" * required
    return type_name


def generate():
    table = {}
    describe("V1PodTemplateSpec", table)
    # The operator's own rules ask for these two, in better words.
    table["V1PodSpec"]["containers"], table["V1Container"]["name"] = "[V1Container]", "text"
    lines = (f"{json.dumps(name)}: {json.dumps(fields)}" for name, fields in sorted(table.items()))
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    POD_FIELDS.write_text(generate())
