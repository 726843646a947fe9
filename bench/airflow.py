"""Airflow as a peer, on the same cluster and with a pod for each step."""

import asyncio
import time

from bench import fan_out, steps
from bench.airflow_server import airflow_server
from bench.report import Row, against, write_chart
from bench.stopwatch import last_exit
from e2e.harness.manifests import BUSYBOX

DAGS = """
from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.sdk import DAG, chain

POD = dict(
    image={image!r}, cmds=["true"], automount_service_account_token=False,
    config_file={kubeconfig!r}, in_cluster=False,
    startup_check_interval_seconds=0.2, base_container_status_polling_interval=0.2,
    get_logs=False, log_events_on_startup=False, on_finish_action="keep_pod",
)
with DAG("line"):
    chain(*(KubernetesPodOperator(task_id=f"step-{{n}}", namespace={line!r}, **POD) for n in range({steps})))
with DAG("items", max_active_tasks={at_once}):
    items = KubernetesPodOperator.partial(task_id="item", namespace={fan_out!r}, **POD)
    items.expand(arguments=[[str(n)] for n in range({items})])
"""


async def timed(airflow, dag, bed, pods):
    """From the accepted request to the last exit, which leaves out the start-up of Airflow's command."""
    await airflow.run("dags", "trigger", dag)
    began = time.time()
    return await last_exit(bed.client, bed.name, pods) - began


async def measure(new_bed):
    async with new_bed() as bed:
        await bed.define(steps.NO_OP, steps.one_trigger("line", steps.STEPS))
        our_memory = bed.mebibytes("VmRSS")
        our_line, _ = await steps.fire(bed, "line", steps.STEPS)
    our_items, *_ = await fan_out.with_runcue(new_bed)
    async with new_bed(with_operator=False) as line, new_bed(with_operator=False) as items:
        floor, _ = await steps.with_the_bare_loop(line)
        dags = DAGS.format(
            image=BUSYBOX,
            kubeconfig=str(line.api.kubeconfig),
            line=line.name,
            steps=steps.STEPS,
            fan_out=items.name,
            items=fan_out.ITEMS,
            at_once=fan_out.AT_ONCE,
        )
        async with airflow_server(dags) as airflow:
            memory = airflow.mebibytes()
            their_line = await timed(airflow, "line", line, 2 * steps.STEPS)  # with the bare loop's pods
            await asyncio.sleep(10)
            their_items = await timed(airflow, "items", items, fan_out.ITEMS)
    bars = {"Runcue": our_line, "A bare loop": floor, "Airflow": their_line}
    write_chart("ten-steps.svg", "Ten no-op steps in a row", bars, "Runcue")
    return [
        against("Ten no-op steps in a row", our_line, "Airflow", their_line),
        against(fan_out.WORK, our_items, "Airflow", their_items),
        Row(
            "Idle memory",
            f"{our_memory:.0f} MiB, **{our_memory / memory:.2f} times** the peer",
            f"Airflow, without its database: {memory:.0f} MiB",
        ),
    ]
