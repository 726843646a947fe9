"""Real Spark, with its executors in pods of their own, in a namespace that enforces the restricted level."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import duckdb
import pytest
import yaml

from e2e.harness.accounts import rights_of, spelt_out
from e2e.harness.cli import RUNCUE
from e2e.harness.host_server import host_address
from e2e.harness.manifests import core, resource
from e2e.harness.objects import has_ended, message_of, name_of, outcome_of, reason_of
from e2e.harness.spark import DRIVER_RIGHTS, IMAGE, SMALL_EXECUTORS, allow_spark, load_spark_image
from e2e.harness.tools import CHECKOUT
from e2e.harness.volumes import add_volumes
from e2e.harness.waiting import wait_until
from e2e.harness.wheels import serving_wheels
from e2e.test_install import CHART, install, new_release
from tests.code.sources import script
from tests.servers import only_local_aws, s3_server

pytestmark = pytest.mark.xdist_group("heavy")

SECONDS = 600  # three JVMs start on two cores
ON_BOTH_EXECUTORS = script(
    "six==1.17.0",
    "pyspark==1.0",  # no such release exists, so the job fails unless the image's pyspark is used
    body="""
import json, os, pathlib, sys
from pyspark.sql import SparkSession, functions
from prices import describe

spark = SparkSession.builder.getOrCreate()
seen = set()
while len(seen) < 2:
    rows = spark.range(4, numPartitions=4).select(functions.udf(describe)(functions.lit(21))).collect()
    seen |= {row[0] for row in rows}
outputs = {"seen": sorted(seen), "argv": sys.argv[1:], "note": spark.conf.get("spark.acme.note")}
pathlib.Path(os.environ["RUNCUE_OUTPUTS_FILE"]).write_text(json.dumps(outputs))
""",
)
PRICES = """
import os, pathlib, six

def describe(price):
    currency = (pathlib.Path(__file__).parent / "currency.txt").read_text()
    given = [os.environ[name] for name in ("SPARK_EXECUTOR_ID", "ARG_DAY", "TOKEN")]
    return " ".join([*given, six.__version__, f"{price * 2} {currency}"])
"""
# It exits with 0 when it is told to stop, as many programs do.
IDLE = """
import signal, sys, time
from pyspark.sql import SparkSession
signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
SparkSession.builder.getOrCreate()
time.sleep(3600)
"""
PIPELINE = """
from pathlib import Path
from runcue import pipeline, step

def double(number):
    return number * 2

@step(spark={"executors": EXECUTORS, "executor_memory": "512m", "conf": CONF}, env=VARIABLES)
def total(limit: int = 10) -> int:
    from pyspark.sql import SparkSession
    return SparkSession.builder.getOrCreate().sparkContext.range(limit, numSlices=2).map(double).sum()

@step
def report(total: int) -> None:
    print(f"The total is {total}.")

@pipeline(workspace={"size": "1Gi"})
def sums() -> None:
    report(total())
"""


@pytest.fixture(scope="module")
def spark(unattended, api, local_cluster):
    load_spark_image(local_cluster)
    unattended.enforce_restricted_pods()
    allow_spark(unattended)
    with serving_wheels(api, "six==1.17.0") as index:
        unattended.operator.options += ["--package-index", index]
        unattended.operator.start()
        yield unattended


def spark_job(name, code=None, conf=(), **spec):
    settings = {"executors": 2, "executorMemory": "512m", "conf": SMALL_EXECUTORS | dict(conf)}
    return resource("Job", name, **{"code": code or {"configMap": name}, "spark": settings, **spec})


def start(namespace, name, source, **options):
    namespace.apply(core("ConfigMap", name, data={"main.py": source}), spark_job(name, **options))
    return namespace.run(name)


def until(namespace, kind, name, holds):
    def found():
        current = namespace.get(kind, name)
        return current if "status" in current and (holds(current) or has_ended(current)) else None

    return wait_until(found, f"{kind} {name}", seconds=SECONDS)


def executors_of(namespace, **labels):
    pods = namespace.list("Pod", **labels)
    return [pod for pod in pods if "runcue.dev/executor-of" in pod["metadata"]["labels"]]


def driver_with_executors(namespace, run):
    def both_run():
        assert not has_ended(found := namespace.get("Run", run)), message_of(found)
        return [pod["status"]["phase"] for pod in executors_of(namespace, run=run)] == ["Running"] * 2

    wait_until(both_run, f"two executors of {run}", seconds=SECONDS)
    return namespace.get("Run", run)["status"]["attempts"][-1]["pod"]


def kill(namespace, pod):
    """kill -9 of all that runs in the pod's main container."""
    container = namespace.get("Pod", pod)["status"]["containerStatuses"][0]["containerID"].split("/")[-1]
    killed = 0
    for groups in Path("/proc").glob("[0-9]*/cgroup"):
        try:
            if container in groups.read_text():
                os.kill(int(groups.parent.name), signal.SIGKILL)
                killed += 1
        except (FileNotFoundError, ProcessLookupError):
            pass
    assert killed


def test_a_job_with_executors_is_not_ready_where_spark_is_not_allowed(namespace):
    task = {"name": "ingest", "code": {"configMap": "any"}, "spark": {}}
    namespace.apply(
        spark_job("many"),
        spark_job("one", spark={"executors": 0}),
        resource("ContinuousJob", "stream", tasks=[task]),
    )
    for kind, name in (("Job", "many"), ("ContinuousJob", "stream"), ("Run", namespace.run("many"))):
        assert "spark.namespaces" in message_of(namespace.explains(kind, name, "SparkNotAllowed"))
    assert reason_of(namespace.observed("Job", "one")) == "Valid"  # the API server accepts its pod


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_a_udf_from_a_bucket_has_the_code_packages_and_variables_on_both_executors(spark, api):
    note = "a=b # ü\\n\n$(HOME) x"
    with s3_server(host_address(api)) as aws:
        files = {"app/main.py": ON_BOTH_EXECUTORS, "app/prices.py": PRICES, "app/currency.txt": "EUR"}
        aws.fill("jobs", {key: text.encode() for key, text in files.items()})
        secrets = aws.environment | only_local_aws(aws, "/tmp") | {"TOKEN": "hush"}
        spark.apply(
            core("Secret", "aws", stringData=secrets),
            spark_job(
                "udf",
                {"url": "s3://jobs/app/", "run": "main.py"},
                {"spark.acme.note": note},
                defaultArguments={"day": "$(HOME)"},
                template={"spec": {"containers": [{"envFrom": [{"secretRef": {"name": "aws"}}]}]}},
            ),
        )
        run = spark.run("udf")
        until(spark, "Run", run, lambda found: found["status"].get("state") == "RUNNING")
    ended = until(spark, "Run", run, has_ended)  # the bucket has gone, so executors can't fetch from it

    assert outcome_of(ended) == ("SUCCEEDED", "Succeeded"), message_of(ended)
    outputs = ended["status"]["outputs"]
    assert json.loads(outputs["seen"]) == [f"{n} $(HOME) hush 1.17.0 42 EUR" for n in (1, 2)]
    assert (json.loads(outputs["argv"]), outputs["note"]) == (["--day", "$(HOME)"], note)
    assert not executors_of(spark, run=run)
    assert "Forbidden" not in spark.log(run)


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_no_executor_outlives_its_attempt(spark):
    def ends_as(run, *outcome):
        assert outcome_of(until(spark, "Run", run, has_ended)) == outcome
        assert not executors_of(spark, run=run)

    driver = driver_with_executors(spark, timed_out := start(spark, "timed-out", IDLE, timeout="1h"))
    spark.edit("Pod", driver, activeDeadlineSeconds=1)
    ends_as(timed_out, "TIMEOUT", "Timeout")

    driver_with_executors(spark, stopped := start(spark, "stopped", IDLE))
    spark.stop("Run", stopped)
    ends_as(stopped, "STOPPED", "StopRequested")

    driver = driver_with_executors(spark, evicted := start(spark, "evicted", IDLE))
    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": driver}}
    spark.api.send("POST", spark.path("Pod", driver) + "/eviction", eviction)
    ends_as(evicted, "FAILED", "Evicted")

    kill(spark, driver_with_executors(spark, killed := start(spark, "killed", IDLE)))
    ends_as(killed, "FAILED", "ExitCode")


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_why_names_executors_that_have_no_node_or_keep_failing(spark):
    nowhere = start(spark, "nowhere", IDLE, conf={"spark.kubernetes.executor.node.selector.disk": "none"})
    until(spark, "Run", nowhere, lambda found: "no node" in message_of(found))
    assert "2 executors can't start. Its pod has no node" in spark.cli("why", f"run/{nowhere}").stdout
    spark.stop("Run", nowhere)
    spark.ended("Run", nowhere)
    assert not executors_of(spark, run=nowhere)

    conf = {
        "spark.executor.extraJavaOptions": "-javaagent:/absent.jar",
        "spark.executor.maxNumFailures": "1000",
    }
    failing = start(spark, "failing", IDLE, conf=conf)
    until(spark, "Run", failing, lambda found: reason_of(found) == "ExecutorsFailing")
    why = spark.cli("why", f"run/{failing}").stdout
    assert "absent.jar" in why and "kubectl logs" in why
    kill(spark, spark.get("Run", failing)["status"]["attempts"][0]["pod"])
    assert "absent.jar" in message_of(spark.ended("Run", failing))
    assert not executors_of(spark, run=failing)


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_an_image_without_spark_is_named(spark, image):
    run = start(spark, "no-spark", IDLE, template={"spec": {"containers": [{"image": image}]}})
    assert outcome_of(spark.ended("Run", run)) == ("FAILED", "SparkNotFound")


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_a_python_step_runs_spark_inside_its_pod_from_an_installed_package(spark, tmp_path):
    assert_sums(spark, tmp_path, executors=0, SPARK_HOME="", PYTHONPATH="/opt/packages")


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_the_chart_lets_a_python_step_use_executors(api, crds, image, local_cluster, tmp_path_factory):
    load_spark_image(local_cluster)
    with new_release(api, tmp_path_factory) as release:
        there = release.elsewhere
        values = f"namespaces={{{there.name}}},spark.namespaces={{{there.name}}},spark.image={IMAGE}"
        install(release, CHART, image, f"--set=crds.install=false,replicas=1,{values}")
        assert_sums(there, tmp_path_factory.mktemp("sums"), executors=1)
        assert rights_of(api, f"{there.name}:runcue-spark", there.name) == spelt_out(DRIVER_RIGHTS)
        assert not rights_of(api, f"{there.name}:default", there.name)


@pytest.mark.long
def test_spark_at_its_limits_is_ready(spark):
    def largest(name, value_length):
        conf = {f"spark.acme.{number:03}": "x" * value_length for number in range(500)}
        spark.apply(spark_job(name, spark={"executors": 1000, "conf": conf}))
        return spark.observed("Job", name)

    assert reason_of(largest("largest", 480)) == "Valid"
    assert "262144 bytes" in message_of(largest("too-large", 520))


def write_sums(folder, executors, variables):
    text = PIPELINE.replace("EXECUTORS", str(executors)).replace("CONF", repr(SMALL_EXECUTORS))
    (folder / "sums.py").write_text(text.replace("VARIABLES", repr(variables)))
    return folder / "sums.py"


def assert_sums(spark, folder, executors, **variables):
    file = write_sums(folder, executors, variables)
    add_volumes(spark.api, 1)
    spark.apply(*yaml.safe_load_all(runcue("build", file).stdout))
    chain = spark.fire("sums")
    ended = until(spark, "Chain", chain, has_ended)
    assert outcome_of(ended)[0] == "SUCCEEDED", message_of(ended)
    assert "The total is 90." in spark.cli("logs", chain).stdout


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_try_runs_spark_on_this_computer(tmp_path):
    if not shutil.which("java"):
        subprocess.run([CHECKOUT / "e2e/cluster/install-packages", "default-jre-headless"], check=True)
    tried = runcue("try", write_sums(tmp_path, 2, {}))
    assert "The total is 90." in tried.stdout + tried.stderr


def runcue(command, file):
    done = subprocess.run([RUNCUE, command, file], cwd=file.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.mark.long
@pytest.mark.timeout(3000)
def test_the_streaming_example_writes_each_row_once_though_its_driver_is_killed(spark, api):
    claim, code, stream = yaml.safe_load_all((CHECKOUT / "examples/spark/stream.yaml").read_text())
    (lake,) = add_volumes(api, 1, "lake")
    (lake / "landing").mkdir()
    claim["spec"]["storageClassName"] = "lake"
    stream["spec"]["tasks"][0]["spark"]["conf"] = SMALL_EXECUTORS
    spark.apply(claim, code, stream)
    sent = []

    def send():
        ids = range(len(sent), len(sent) + 100)
        (lake / "next").write_text("".join(json.dumps({"id": id, "amount": 1}) + "\n" for id in ids))
        (lake / "next").rename(lake / "landing" / f"{ids[0]}.json")
        sent.extend(ids)

    def batches(log):
        return len(list(lake.glob(f"checkpoints/orders/{log}/[0-9]*")))

    def running_drivers():
        pods = spark.list("Pod", continuous_job="orders-stream")
        living = [pod for pod in pods if pod["status"]["phase"] == "Running"]
        return [name_of(pod) for pod in living if "runcue.dev/batch-job" in pod["metadata"]["labels"]]

    def caught_up():
        wait_until(
            lambda: batches("commits") == batches("offsets") > 0, "the batch's commit", seconds=SECONDS
        )

    send()
    for _ in range(3):
        caught_up()
        begun = batches("offsets")
        (driver,) = wait_until(lambda: len(found := running_drivers()) == 1 and found, "one driver")
        send()
        wait_until(lambda n=begun: batches("offsets") > n, "the next batch to begin", seconds=SECONDS)
        kill(spark, driver)
        wait_until(lambda pod=driver: pod not in running_drivers(), "the driver to end")
        print(f"Killed with {batches('offsets') - batches('commits')} batch unfinished.")
    caught_up()
    begun = batches("offsets")
    send()
    wait_until(lambda: batches("commits") > begun, "the last batch", seconds=SECONDS)
    spark.edit("ContinuousJob", "orders-stream", paused=True)
    spark.wait("ContinuousJob", "orders-stream", lambda found: found["status"]["state"] == "PAUSED")

    written = duckdb.sql(f"select id from read_parquet('{lake}/orders/*/*.parquet') order by id").fetchall()
    assert [id for (id,) in written] == sent
    assert not executors_of(spark, continuous_job="orders-stream")
