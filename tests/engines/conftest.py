import json
from http.server import BaseHTTPRequestHandler
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from sqlalchemy import make_url

from e2e.harness.host_server import serving
from runcue.catalog.ddl.databases import SourceTable
from tests.engines.engines import install, spark_engine, trino_engine
from tests.servers import postgres_server, s3_server


@pytest.fixture(scope="session", autouse=True)
def _installed():
    install()


@pytest.fixture(scope="session")
def s3():
    with s3_server() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def glue_endpoint(s3):
    """moto's Glue, with a field that it leaves out and that Trino insists on."""

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            try:
                response = urlopen(Request(s3.endpoint, body, dict(self.headers)))
            except HTTPError as error:
                response = error
            with response:
                answer = json.dumps({"UnprocessedKeys": []} | json.load(response)).encode()
            self.send_response_only(response.status)
            self.send_header("Content-Length", len(answer))
            self.end_headers()
            self.wfile.write(answer)

    with serving("127.0.0.1", Relay) as address:
        yield f"http://{address}"


@pytest.fixture(scope="session")
def trino(tmp_path_factory, s3, glue_endpoint, postgres):
    """With the catalogs that the DDL's comments ask for, and `glue`, which stands in for Athena."""
    home = tmp_path_factory.mktemp("trino")
    url = make_url(postgres.url)
    database = f"postgresql://{url.host}:{url.port}/{url.database}"

    def metastore(name):
        return {"hive.metastore": "file", "hive.metastore.catalog.dir": f"file://{home}/{name}"}

    on_moto = {
        "hive.metastore": "glue",
        "hive.metastore.glue.endpoint-url": glue_endpoint,
        "hive.metastore.glue.region": s3.region,
        "hive.metastore.glue.aws-access-key": s3.key_id,
        "hive.metastore.glue.aws-secret-key": s3.secret,
        "hive.metastore.glue.partitions-segments": 1,  # moto gives every segment all the partitions
        "hive.s3.endpoint": s3.endpoint,
        "hive.s3.region": s3.region,
        "hive.s3.path-style-access": "true",
        "hive.s3.aws-access-key": s3.key_id,
        "hive.s3.aws-secret-key": s3.secret,
    }
    hive = {
        "connector.name": "hive",
        "hive.recursive-directories": "true",
        "hive.timestamp-precision": "NANOSECONDS",
    }
    catalogs = {
        "hive": hive | metastore("hive") | {"hive.security": "allow-all"},
        "delta": {"connector.name": "delta_lake", "delta.register-table-procedure.enabled": "true"}
        | metastore("delta"),
        "iceberg": {
            "connector.name": "iceberg",
            "iceberg.register-table-procedure.enabled": "true",
            "iceberg.catalog.type": "TESTING_FILE_METASTORE",
            "hive.metastore.catalog.dir": f"file://{home}/iceberg",
        },
        "glue": hive | on_moto,
        "glue_delta": {"connector.name": "delta_lake"} | on_moto,
        SourceTable(database, "", "", "", None).catalog: {
            "connector.name": "postgresql",
            "connection-url": f"jdbc:{database}",
            "connection-user": url.username,
            "connection-password": url.password,
        },
    }
    with trino_engine(home, catalogs) as run:
        yield run


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    with spark_engine(tmp_path_factory.mktemp("spark")) as run:
        yield run
