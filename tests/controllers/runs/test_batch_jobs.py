import asyncio

from runcue.api.builtin import Pod
from runcue.api.run import Run
from tests.model.world import NAMESPACE, modelled


@modelled
async def test_a_second_pod_of_a_finished_attempt_is_deleted_and_the_first_is_kept(world):
    world.job("a")
    run = await world.ended(Run, world.run("a"))
    (first,) = world.server.all(Pod)
    metadata = {key: first["metadata"][key] for key in ("generateName", "labels", "ownerReferences")}
    world.server.add(Pod, NAMESPACE, {"metadata": metadata, "spec": first["spec"] | {"nodeName": ""}})
    await asyncio.sleep(1)
    assert [pod.name for pod in world.all(Pod)] == [run.status.attempts[0].pod]
