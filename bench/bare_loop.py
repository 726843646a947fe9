"""The floor: a loop that starts each batch Job when the last has ended, and records nothing."""

import secrets

from bench.stopwatch import changes, has_exited
from e2e.harness.manifests import resource
from runcue.api.builtin import BatchJob, Pod
from runcue.api.run import Run


def batch_job_spec(template):
    return {"backoffLimit": 0, "template": template | {"spec": template["spec"] | {"restartPolicy": "Never"}}}


async def run_in_a_row(client, namespace, template, count, *, at_exit=True, status=None):
    """Goes on at each container's exit, or else when its batch Job is Complete.

    Given a finished Run's `status`, it also makes the two writes that Runcue makes before each batch Job.
    """

    def has_ended(raw, name):
        if at_exit:
            return raw["metadata"]["ownerReferences"][0]["name"] == name and has_exited(raw)
        return raw["metadata"]["name"] == name and any(
            c["type"] == "Complete" for c in raw["status"].get("conditions", ())
        )

    events = changes(client, Pod if at_exit else BatchJob, namespace)
    run = None
    for _ in range(count):
        metadata = {"name": f"step-{secrets.token_hex(4)}"}
        if run:
            await client.replace_status(Run, namespace, run["metadata"]["name"], run | {"status": status})
        if status:
            run = await client.create(Run, namespace, resource("Run", metadata["name"], job="no-op"))
            del run["metadata"]["managedFields"]
        await client.create(
            BatchJob,
            namespace,
            {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": batch_job_spec(template)},
        )
        while not has_ended(await anext(events), metadata["name"]):
            pass
    await events.aclose()
