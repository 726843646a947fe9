"""Points a program at Spark. The program runs as plain Python, and pyspark starts Java when it is needed.

The properties go into a spark-defaults.conf, which a command such as spark-submit reads too.
"""

import importlib.util
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from runcue.code import layout
from runcue.code.errors import SPARK_NOT_FOUND, CodeError

POD_NAME, POD_NAMESPACE, POD_IP = "RUNCUE_POD_NAME", "RUNCUE_POD_NAMESPACE", "RUNCUE_POD_IP"
MEMORY_MIB = "RUNCUE_MEMORY_MIB"
MEMORY_OVERHEAD = 0.4
"""What a pod has beyond Java's heap. Spark uses this share for Python too, but only in cluster mode."""
IN_ONE_PROCESS = {"spark.master": "local[*]", "spark.driver.host": "127.0.0.1"}

# pyspark takes a program that it starts Java for as a shell, and would draw progress bars in the log.
_DEFAULTS = {"spark.ui.showConsoleProgress": "false"}
_SDK_FOLDER = "_runcue"
_HOME = Path(layout.SPARK, "home")
_SHIPPED = (layout.CODE, layout.ENVIRONMENT)
_SMALLEST_HEAP_MIB = 512  # Spark refuses to start with much less


def _find_spark() -> Path | None:
    if home := os.environ.get("SPARK_HOME"):
        return Path(home)
    package = importlib.util.find_spec("pyspark")
    return Path(package.origin).parent if package and package.origin else None


def leave_pyspark_to_the_image() -> None:
    """A pyspark of another version than the image's Spark would fail. Raises CodeError."""
    if (home := _find_spark()) is None:
        message = "Its image has no Spark: it sets no SPARK_HOME, and its Python has no pyspark."
        raise CodeError(SPARK_NOT_FOUND, f"{message} Name an image of Spark, or remove the job's image.")
    Path(layout.SPARK).mkdir()
    _HOME.symlink_to(home)  # the launcher in the main container can't look among the image's packages
    excluded = Path(layout.SPARK, "excluded.txt")
    excluded.write_text("pyspark\npy4j\n", encoding="ascii")
    os.environ["UV_EXCLUDE"] = f"{excluded} {os.environ.get('UV_EXCLUDE', '')}".strip()


def add_pyspark_to(environment: Path) -> None:
    """Spark's own image keeps pyspark where Python does not look."""
    python = _HOME.readlink() / "python"
    paths = [python, *sorted(python.glob("lib/*.zip"))]
    site_packages = next(environment.glob("lib/*/site-packages"))
    (site_packages / "spark.pth").write_text("".join(f"{path}\n" for path in paths), encoding="utf-8")


def _is_python_step(script: str | None) -> bool:
    return script is not None and script.startswith(f"{_SDK_FOLDER}/")


def link_decorators(code: Path, script: str | None) -> None:
    """Spark's Python workers import a step's file, which imports the decorators from `runcue`."""
    if _is_python_step(script):
        with suppress(FileExistsError):
            (code / "runcue").symlink_to(_SDK_FOLDER)


def import_folder(code: Path, script: str | None) -> Path:
    """Where Spark's Python workers find the modules that a UDF uses."""
    return (code / script).parent if script and not _is_python_step(script) else code


def _archive_of(folder: str) -> str:
    return f"{layout.SPARK}/{Path(folder).name}.tar.gz"


def pack_for_executors() -> None:
    """Executors get the driver's copies. Fetching them again could bring other code or other versions."""
    import tarfile

    for folder in _SHIPPED:
        with tarfile.open(_archive_of(folder), "w:gz", compresslevel=1) as archive:
            archive.add(folder, ".")


def driver_variables(script: str | None) -> dict[str, str]:
    """The environment variables for the driver's program in an attempt's pod."""
    settings = json.loads(Path(layout.SPARK_SETTINGS).read_bytes())
    conf = settings["conf"]
    if memory := int(os.environ[MEMORY_MIB]):
        heap = max(int(memory / (1 + MEMORY_OVERHEAD)), _SMALLEST_HEAP_MIB)
        conf.setdefault("spark.driver.memory", f"{heap}m")
    if template := settings["executor"]:
        archives = [f"{_archive_of(folder)}#{Path(folder).name}" for folder in _SHIPPED]
        conf["spark.archives"] = ",".join(filter(None, [*archives, conf.get("spark.archives")]))
        conf |= _cluster_properties(template)
    else:
        conf |= IN_ONE_PROCESS
    home = _HOME.readlink()
    given = {**os.environ, "SPARK_HOME": str(home), "PATH": f"{os.environ['PATH']}:{home / 'bin'}"}
    modules = import_folder(Path(layout.CODE), script)
    return spark_variables(conf, Path(layout.SPARK), Path(layout.ENVIRONMENT), modules, given)


def _cluster_properties(template: dict[str, Any]) -> dict[str, str]:
    for variable in template["spec"]["containers"][0]["env"]:
        if variable.keys() == {"name"}:  # an argument, whose value the operator has not repeated
            variable["value"] = os.environ.get(variable["name"], "").replace("$", "$$")
    file = Path(layout.SPARK, "executor.json")
    file.write_text(json.dumps(template), encoding="ascii")
    api_server = f"{_host(os.environ['KUBERNETES_SERVICE_HOST'])}:{os.environ['KUBERNETES_SERVICE_PORT']}"
    return {
        "spark.master": f"k8s://https://{api_server}",
        "spark.driver.host": _host(os.environ[POD_IP]),
        "spark.driver.bindAddress": _host(os.environ[POD_IP]),
        "spark.kubernetes.namespace": os.environ[POD_NAMESPACE],
        "spark.kubernetes.driver.pod.name": os.environ[POD_NAME],
        "spark.kubernetes.executor.podTemplateFile": str(file),
    }


def _host(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def spark_variables(
    conf: Mapping[str, str], folder: Path, environment: Path, modules: Path, given: Mapping[str, str]
) -> dict[str, str]:
    """Writes Spark's configuration under `folder`, on top of any that Spark has, and adds to `given`."""
    conf_folder, workers_path = folder / "conf", "spark.executorEnv.PYTHONPATH"
    own = given.get("SPARK_CONF_DIR") or ("SPARK_HOME" in given and f"{given['SPARK_HOME']}/conf")
    conf_folder.mkdir(parents=True)
    for file in filter(Path.is_file, Path(own).glob("*") if own else ()):
        shutil.copyfile(file, conf_folder / file.name)
    paths = (str(modules), conf.get(workers_path), given.get("PYTHONPATH"))
    with (conf_folder / "spark-defaults.conf").open("a", encoding="ascii") as defaults:
        for name, value in {**_DEFAULTS, **conf, workers_path: os.pathsep.join(filter(None, paths))}.items():
            defaults.write(f"\n{_escaped(name)}={_escaped(value)}")
    return {
        # Spark's UI has no login. On this address, only kubectl port-forward reaches it.
        "SPARK_LOCAL_IP": "127.0.0.1",
        **given,
        "SPARK_CONF_DIR": str(conf_folder),
        "PYSPARK_PYTHON": str(environment / "bin" / "python"),
        "PYSPARK_DRIVER_PYTHON": str(environment / "bin" / "python"),
    }


def _escaped(text: str) -> str:
    """As in a Java properties file, whose escapes are nearly those of JSON."""
    return json.dumps(text)[1:-1].translate({ord(each): f"\\{each}" for each in " =:#!"})
