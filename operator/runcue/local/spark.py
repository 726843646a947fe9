"""Spark on this computer. It runs in one process, and comes from the package pyspark."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from runcue.api.spark import DEFAULT_VERSION, Spark
from runcue.code.environment import Requirements
from runcue.code.spark import IN_ONE_PROCESS, import_folder, link_decorators, spark_variables


def has_java(variables: Mapping[str, str]) -> bool:
    return bool(variables.get("JAVA_HOME") or shutil.which("java"))


def with_pyspark(requirements: Requirements, code: Path) -> Requirements:
    """In the default image's version, unless the requirements name one."""
    in_file = (code / requirements.file).read_bytes() if requirements.file else b""
    if re.search(rb"(?im)^\s*pyspark(?![\w.-])", b"\n".join([in_file, *map(str.encode, requirements.lines)])):
        return requirements
    return requirements._replace(lines=(*requirements.lines, f"pyspark=={DEFAULT_VERSION}"))


def with_spark(
    given: Mapping[str, str], spark: Spark, code: Path, script: str | None, environment: Path
) -> dict[str, str]:
    """`code` is the attempt's own copy. A Spark that the person has installed may be another version."""
    own = {name: value for name, value in given.items() if name not in ("SPARK_HOME", "SPARK_CONF_DIR")}
    conf = spark.conf | IN_ONE_PROCESS
    link_decorators(code, script)
    return spark_variables(conf, code.with_name("spark"), environment, import_folder(code, script), own)
