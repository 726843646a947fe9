"""Trino and Spark on this machine. The first use installs them in the user's cache, about 2 GB."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.servers import INSTALL_PACKAGES, free_port, running

CACHE = Path.home() / ".cache"
TRINO = CACHE / "runcue-trino-434/opt/trino-server"
CLIENTS = CACHE / "runcue-pyspark-4.3.0"
_PLUGINS = ("hive", "delta-lake", "iceberg", "postgresql")


def install():
    subprocess.run([INSTALL_PACKAGES, "openjdk-17-jre-headless"], check=True)
    if not TRINO.exists():
        # The package is for any platform. Its Java is left out, as there is none for Arm.
        options = ["-y", "--no-deps", "--platform", "linux-64", "-c", "conda-forge", "-p", TRINO.parents[1]]
        subprocess.run(["micromamba", "create", *options, "trino-server=434"], check=True)
    if not CLIENTS.exists():
        where = ["--python", sys.executable, "--target", CLIENTS]
        subprocess.run(["uv", "pip", "install", "-q", *where, "pyspark==4.3.0", "trino"], check=True)
    sys.path.append(str(CLIENTS))


def _write_properties(file, properties):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))


@contextmanager
def trino_engine(home, catalogs):
    """Yields a function that runs a statement and returns its rows. The session's catalog is `hive`."""
    import trino

    port = free_port("127.0.0.1")
    (home / "plugin").mkdir()
    for name in _PLUGINS:
        (home / "plugin" / name).symlink_to(TRINO / "plugin" / name)
    for name, properties in catalogs.items():
        _write_properties(home / f"etc/catalog/{name}.properties", properties)
    config = {
        "coordinator": "true",
        "node.environment": "tests",
        "node.bind-ip": "127.0.0.1",
        "node.internal-address": "127.0.0.1",
        "http-server.http.port": port,
        "discovery.uri": f"http://127.0.0.1:{port}",
    }
    _write_properties(home / "etc/config.properties", config)
    java = ["java", "-Xmx2G", "-XX:TieredStopAtLevel=1", "-Djdk.attach.allowAttachSelf=true"]
    java += ["-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Dconfig=etc/config.properties"]
    connection = trino.dbapi.connect("127.0.0.1", port, "tests", catalog="hive", timezone="America/New_York")

    def run(statement):
        return connection.cursor().execute(statement).fetchall()

    def is_ready():
        try:
            return run("SELECT count(*) FROM system.runtime.nodes WHERE state = 'active'") == [[1]]
        except (trino.exceptions.Error, trino.exceptions.HttpError):
            return False

    command = [*java, "-cp", f"{TRINO}/lib/*", "io.trino.server.TrinoServer"]
    with running(command, is_ready, patience=900, cwd=home):
        yield run


@contextmanager
def spark_engine(home):
    """Yields a function that runs a statement and returns its rows."""
    os.environ |= {"SPARK_HOME": str(CLIENTS / "pyspark"), "SPARK_LOCAL_IP": "127.0.0.1"}
    from pyspark.sql import SparkSession

    (driver,) = (TRINO / "plugin/postgresql").glob("postgresql-*.jar")
    settings = {
        "spark.master": "local[1]",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.extraClassPath": str(driver),
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -Duser.timezone=America/New_York",
        "spark.sql.warehouse.dir": str(home),
        "spark.sql.legacy.javaCharsets": "true",
    }
    session = SparkSession.builder.config(map=settings).getOrCreate()
    try:
        yield lambda statement: session.sql(statement).collect()
    finally:
        session.stop()
