"""Airflow on this machine, set up for low latency. It is installed apart from the project."""

import asyncio
import contextlib
import os
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.servers import free_port, postgres_server

VENV = Path.home() / ".cache/runcue-airflow"
PACKAGES = ["apache-airflow[postgres]==3.3.2", "apache-airflow-providers-cncf-kubernetes==12.0.0"]
PARTS = (["api-server"], ["scheduler", "--skip-serve-logs"], ["dag-processor"])
SETTINGS = {
    "CORE__LOAD_EXAMPLES": "False",
    "CORE__DAGS_ARE_PAUSED_AT_CREATION": "False",
    "CORE__EXECUTOR": "LocalExecutor",
    "CORE__PARALLELISM": "10",
    "SCHEDULER__SCHEDULER_IDLE_SLEEP_TIME": "0.1",
    "DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
    "API__HOST": "127.0.0.1",
    "API_AUTH__JWT_SECRET": "only-for-this-benchmark" * 3,
}


class Airflow:
    def __init__(self, environment, log):
        self._environment, self._log, self.parts = environment, log, []

    async def start(self, *words):
        return await asyncio.create_subprocess_exec(
            "airflow",
            *words,
            env=self._environment,
            start_new_session=True,
            stdout=self._log,
            stderr=self._log,
        )

    async def run(self, *words):
        if await (await self.start(*words)).wait():
            self._log.seek(0)
            raise RuntimeError(f"airflow {words[0]} failed:\n{self._log.read().decode()[-3000:]}")

    def mebibytes(self):
        """Of all its processes, with shared pages counted once. PostgreSQL is left out."""
        sessions = ",".join(str(part.pid) for part in self.parts)
        pids = subprocess.run(["pgrep", "-s", sessions], capture_output=True, text=True, check=True).stdout
        lines = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids.split()).splitlines()
        return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def install(home, dags):
    if not VENV.exists():
        subprocess.run(["uv", "venv", "-q", VENV], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--no-config", "--python", VENV, *PACKAGES], check=True)
    (home / "dags").mkdir()
    (home / "dags/bench.py").write_text(dags)


@contextlib.asynccontextmanager
async def airflow_server(dags):
    """`dags` is the text of its one file of DAGs."""
    with (
        tempfile.TemporaryDirectory() as home,
        tempfile.TemporaryFile("ab+") as log,
        postgres_server() as database,
    ):
        install(Path(home), dags)
        port = free_port("127.0.0.1")
        settings = SETTINGS | {
            "DATABASE__SQL_ALCHEMY_CONN": database.url.replace("postgresql:", "postgresql+psycopg2:"),
            "API__PORT": str(port),
            "CORE__EXECUTION_API_SERVER_URL": f"http://127.0.0.1:{port}/execution/",
        }
        environment = {f"AIRFLOW__{name}": value for name, value in settings.items()}
        environment |= {"AIRFLOW_HOME": home, "PATH": f"{VENV / 'bin'}:{os.environ['PATH']}"}
        airflow = Airflow(os.environ | environment, log)
        await airflow.run("db", "migrate")
        await airflow.run("dags", "reserialize")
        try:
            for words in PARTS:
                airflow.parts.append(await airflow.start(*words))
            await asyncio.sleep(30)  # for its parts to come up and fall quiet
            yield airflow
        finally:
            await asyncio.sleep(10)  # a task has a process group of its own, so let the last one end
            for part in airflow.parts:
                os.killpg(part.pid, signal.SIGKILL)
                await part.wait()
