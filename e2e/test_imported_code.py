"""A job of each kind is imported and applied as it is. Its script has the changes that the manual advises."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
import yaml

from e2e.harness.cli import run_cli
from e2e.harness.host_server import host_address, serving
from e2e.harness.manifests import core
from e2e.harness.objects import has_ended, state_of
from e2e.harness.spark import allow_spark, load_spark_image
from e2e.harness.waiting import wait_until
from e2e.harness.wheels import serving_wheels
from runcue.importers.code import SPARK_PACKAGES
from runcue.importers.glue.code import ANALYTICS_PACKAGES
from runcue.importers.spark import HADOOP_VERSION, PACKAGES
from tests.code.sources import zipped
from tests.importers import advice
from tests.servers import only_local_aws, s3_server

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("heavy")]

WHEEL = "shop-1-py3-none-any.whl"
SMALL = (
    *("spark.executor.memory=512m", "spark.kubernetes.executor.request.cores=100m", "spark.executor.cores=1"),
    *("spark.driver.memory=640m", "spark.kubernetes.driver.request.cores=100m"),
    # The stand-in for Delta Lake has no classes.
    *("spark.sql.catalog.spark_catalog=", "spark.sql.extensions="),
)
SHOP = """
import os, sys

def where(_):
    import pandas
    return os.environ.get("SPARK_EXECUTOR_ID")

def main():
    from pyspark.sql import SparkSession
    executors = SparkSession.builder.getOrCreate().sparkContext.parallelize([0], 1).map(where).collect()
    print("result", sys.argv[1:], executors)
"""
SHELL = """
import awswrangler, boto3, helper, packed, pandas, shop, six
awswrangler.s3.to_csv(pandas.read_json(args["source"], lines=True), args["target"], index=False)
written = boto3.client("s3").get_object(Bucket="code", Key="out.csv")["Body"].read().split()
print("result", args["JOB_NAME"], helper.double(21), written)
"""
SPARK = """
import helper
from pyspark.sql.functions import udf
rows = spark.read.json(args["source"]).select(udf(helper.double)("id")).collect()
jars = sorted(jar.rpartition("/")[2] for jar in sc._jsc.sc().listJars().mkString(",").split(","))
print("result", [row[0] for row in rows], jars, sc._jvm.org.apache.hadoop.util.VersionInfo.getVersion())
"""
BEFORE_STREAM = """
import threading
checkpoint, first = "/tmp/checkpoint", threading.Event()
stream = spark.readStream.schema("order_id long").parquet(args["target"])
def process(batch, number):
    print("result", sorted((row[0] for row in batch.collect()), key=str))
    first.set()
def stop():
    first.wait()
    (query,) = spark.streams.active
    query.processAllAvailable()
    query.stop()
threading.Thread(target=stop, daemon=True).start()
"""
TASK = """
import beside, sys
try:
    spark.range(1).write.format("parquet").saveAsTable("lost")
except Exception as error:
    refused = "there-is-no-metastore" in str(error)
spark.range(2).createTempView("kept")
print("result", sys.argv[1:], token, refused, spark.sql("select * from kept").count())
"""
FILES = {
    "shell.py": advice.ARGUMENTS + SHELL,
    "spark.py": advice.ARGUMENTS + advice.SESSION + SPARK,
    "stream.py": advice.ARGUMENTS + advice.SESSION + advice.FRAMES + BEFORE_STREAM + advice.STREAM,
    "workspace/etl/task.py": advice.DATABRICKS + TASK,
    "workspace/etl/beside.py": "",
    "lib/helper.py": "def double(text): return text * 2",
    "lib/packed.zip": zipped({"packed/__init__.py": ""}),
    "lib/orders.json": '{"id": "1"}\n{"id": "x"}\n',
    "lib/own.jar": zipped({"own.txt": ""}),
    "lib/requirements.txt": "six\n",
    f"lib/{WHEEL}": zipped(
        {
            "shop.py": SHOP,
            "shop-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: shop\nVersion: 1\n",
            "shop-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "shop-1.dist-info/RECORD": "",
            "shop-1.dist-info/entry_points.txt": "[packages]\nload = shop:main\n",
        }
    ),
}


def glue(name, command, script, arguments, **fields):
    files = {"--extra-files": "s3://code/lib/orders.json", "--source": "orders.json", "--target": "/tmp/out"}
    command = {"Name": command, "ScriptLocation": f"s3://code/{script}"}
    return {"Job": {"Name": name, "Command": command, "DefaultArguments": files | arguments, **fields}}


def databricks(name, workers, **task):
    cluster = {"node_type_id": "m5.large", "num_workers": workers, "spark_version": "15.4.x-scala2.12"}
    return {"name": name, "tasks": [{"task_key": "main", "new_cluster": cluster, **task}]}


WORKERS = {"WorkerType": "G.1X", "NumberOfWorkers": 2, "GlueVersion": "4.0"}
SHELL_ARGUMENTS = {
    "--extra-py-files": f"s3://code/lib/helper.py,s3://code/lib/packed.zip,s3://code/lib/{WHEEL}",
    "--additional-python-modules": "six",
    "--target": "s3://code/out.csv",
}
SPARK_ARGUMENTS = {"--extra-py-files": "s3://code/lib/helper.py", "--extra-jars": "s3://code/lib/own.jar"}
JARS = [f"org.apache.hadoop_hadoop-aws-{HADOOP_VERSION}.jar", "own.jar"]
# The definition of each job, and what the job prints.
JOBS = {
    "shell": (glue("Shell", "pythonshell", "shell.py", SHELL_ARGUMENTS), "Shell 42 [b'id', b'1', b'x']"),
    "spark": (
        glue("Spark", "glueetl", "spark.py", SPARK_ARGUMENTS, **WORKERS),
        f"['11', 'xx'] {JARS} {HADOOP_VERSION}",
    ),
    # It runs in one pod, because its files are in /tmp. A bad cast gives null, as it did in Glue.
    "stream": (
        glue("Stream", "gluestreaming", "stream.py", {"--conf": "spark.executor.instances=0"}, **WORKERS),
        "[1, None]",
    ),
    "task": (
        databricks(
            "Task", 0, spark_python_task={"python_file": "/Workspace/etl/task.py", "parameters": ["a"]}
        ),
        "['a'] t0ken True 2",
    ),
    "wheel": (
        databricks(
            "Wheel",
            1,
            python_wheel_task={"package_name": "shop", "entry_point": "load", "named_parameters": {"a": "1"}},
            libraries=[{"whl": f"s3://code/lib/{WHEEL}"}, {"requirements": "s3://code/lib/requirements.txt"}],
        ),
        "['--a=1'] ['1']",
    ),
}


def fill_maven_repository(folder, job):
    """Each connector gets an empty JAR."""
    for package in filter(None, job["spec"].get("spark", {}).get("conf", {}).get(PACKAGES, "").split(",")):
        group, name, version = package.split(":")
        (place := folder.joinpath(*group.split("."), name, version)).mkdir(parents=True)
        fields = f"<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>"
        (place / f"{name}-{version}.pom").write_text(f"<project>{fields}</project>")
        (place / f"{name}-{version}.jar").write_bytes(zipped({"empty": ""}))


@pytest.fixture(scope="module")
def spark_namespace(unattended, local_cluster):
    load_spark_image(local_cluster)
    unattended.enforce_restricted_pods()
    allow_spark(unattended)
    unattended.operator.start()
    return unattended


@pytest.mark.parametrize("name", JOBS)
def test_a_job_or_task_succeeds_as_imported(spark_namespace, kubeconfig, api, tmp_path, name):
    namespace, (definition, expected), host = spark_namespace, JOBS[name], host_address(api)
    (tmp_path / "job.json").write_text(json.dumps(definition))
    options = ["--secret", name, "--param", "/Workspace/=s3://code/workspace/"]
    done = run_cli(
        kubeconfig, "import", tmp_path / "job.json", *options, *(f"--spark-conf={each}" for each in SMALL)
    )
    assert done.returncode == 0, done.stderr
    manifests = list(yaml.safe_load_all(done.stdout))
    fill_maven_repository(tmp_path, manifests[0])

    with (
        s3_server(host) as s3,
        serving_wheels(api, "six", *(ANALYTICS_PACKAGES if name == "shell" else SPARK_PACKAGES)) as index,
        serving(host, partial(SimpleHTTPRequestHandler, directory=tmp_path)) as maven,
    ):
        s3.fill("code", FILES)
        variables = {"UV_DEFAULT_INDEX": index, "DEFAULT_ARTIFACT_REPOSITORY": f"http://{maven}/"}
        variables |= s3.environment | only_local_aws(s3, "/tmp") | {"SHOP_TOKEN": "t0ken"}
        namespace.apply(core("Secret", name, stringData=variables), *manifests)
        run = namespace.run(name)
        wait_until(lambda: has_ended(namespace.get("Run", run)), f"the end of {run}", seconds=600)

    ended = namespace.get("Run", run)
    assert state_of(ended) == "SUCCEEDED", (
        json.dumps(ended["status"]["attempts"]) + namespace.cli("logs", run).stdout[-6000:]
    )
    assert re.findall("^result (.*)", namespace.log(run), re.MULTILINE) == [expected]
