"""The pods of a job with `spark`. The attempt's pod is the driver, and Spark itself creates the executors."""

import copy
import json

from runcue.api.base import Json
from runcue.api.names import Annotation, Label
from runcue.api.reasons import Reason
from runcue.api.spark import Spark
from runcue.code import layout
from runcue.code.spark import MEMORY_MIB, MEMORY_OVERHEAD, POD_IP, POD_NAME, POD_NAMESPACE
from runcue.rules.installation import Installation
from runcue.rules.runs.arguments import JSON_VARIABLE
from runcue.rules.runs.code_pod import CONFIG_MAP_VOLUME
from runcue.rules.runs.restricted_pod import USER, append, user_of
from runcue.rules.runs.workspace_pod import withhold_workspace
from runcue.rules.status_conditions import Why

SPARK_ACCOUNT = "runcue-spark"

# These are outside runcue.dev/, so that the operator does not keep them in memory.
_SETTINGS, _PASSWD = "spark.runcue.dev/settings", "spark.runcue.dev/passwd"
_SETTINGS_VOLUME, _PASSWD_VOLUME = "runcue-spark", "runcue-passwd"
_SHARED_WITH_EXECUTORS = ("name", "image", "env", "envFrom", "volumeMounts", "securityContext")
_DRIVER_VARIABLES = {
    POD_NAME: {"fieldRef": {"fieldPath": "metadata.name"}},
    POD_NAMESPACE: {"fieldRef": {"fieldPath": "metadata.namespace"}},
    POD_IP: {"fieldRef": {"fieldPath": "status.podIP"}},
    MEMORY_MIB: {"resourceFieldRef": {"resource": "requests.memory", "divisor": "1Mi"}},
}
# No one can write there. By default, saveAsTable would succeed, and the table would vanish with the pod.
_NO_WAREHOUSE = {"spark.sql.warehouse.dir": "/there-is-no-metastore"}
_CLUSTER_DEFAULTS = {
    # Otherwise any pod that can reach the driver or an executor could run code in it.
    "spark.authenticate": "true",
    "spark.executor.memoryOverheadFactor": str(MEMORY_OVERHEAD),
    # A failed executor stays, so that the run can say why it failed. The operator deletes it later.
    "spark.kubernetes.executor.deleteOnTermination": "false",
    # With these, the driver needs rights to nothing but pods.
    "spark.kubernetes.executor.disableConfigMap": "true",
    "spark.kubernetes.driver.service.deleteOnTermination": "false",
    "spark.kubernetes.driver.ownPersistentVolumeClaim": "false",
    "spark.kubernetes.driver.reusePersistentVolumeClaim": "false",
}


def why_spark_is_not_allowed(spark: Spark | None, namespace: str, installation: Installation) -> Why | None:
    allowed = installation.spark_namespaces
    if spark is None or not spark.executors or allowed is None or namespace in allowed:
        return None
    return Why(
        Reason.SPARK_NOT_ALLOWED,
        f"Spark may not create executors in namespace {namespace}. Add that namespace to spark.namespaces in"
        " the values of Runcue's chart, or set spark.executors to 0 to run Spark in one pod.",
    )


def driver_account(template: Json) -> str:
    """The fallback is not the default account, or every pod of the namespace could create pods."""
    spec = template["spec"]
    return str(spec.get("serviceAccountName") or spec.get("serviceAccount") or SPARK_ACCOUNT)


def add_spark(template: Json, spark: Spark) -> None:
    """Changes the finished template of an attempt with code, so that its main container is the driver."""
    spec, annotations = template["spec"], template["metadata"]["annotations"]
    main = spec["containers"][0]
    # Hadoop refuses to start for a user that has no name.
    user = user_of(spec, main) or USER
    annotations[_PASSWD] = (
        f"root:x:0:0::{layout.HOME}:/bin/sh\nspark:x:{user}:{user}::{layout.HOME}:/bin/sh\n"
    )
    _mount_annotation(spec, _PASSWD, _PASSWD_VOLUME, "/etc/passwd")
    conf, executor = _NO_WAREHOUSE | {"spark.app.name": template["metadata"]["labels"][Label.RUN]}, None
    if spark.executors:
        spec["serviceAccountName"] = driver_account(template)
        conf |= _cluster_properties(spark, main)
        executor = _executor_template(template)
        spec["automountServiceAccountToken"] = True
    annotations[_SETTINGS] = json.dumps({"conf": conf | spark.conf, "executor": executor})
    _mount_annotation(spec, _SETTINGS, _SETTINGS_VOLUME, layout.SPARK_SETTINGS)
    append(main, "env", *({"name": name, "valueFrom": source} for name, source in _DRIVER_VARIABLES.items()))


def _mount_annotation(spec: Json, annotation: str, volume: str, path: str) -> None:
    item = {"path": "file", "fieldRef": {"fieldPath": f"metadata.annotations['{annotation}']"}}
    append(spec, "volumes", {"name": volume, "downwardAPI": {"items": [item]}})
    append(spec["containers"][0], "volumeMounts", {"name": volume, "mountPath": path, "subPath": "file"})


def _cluster_properties(spark: Spark, main: Json) -> dict[str, str]:
    properties = _CLUSTER_DEFAULTS | {
        "spark.executor.instances": str(spark.executors),
        "spark.executor.cores": str(spark.executor_cores),
        "spark.executor.memory": spark.executor_memory,
        "spark.kubernetes.container.image": main["image"],
    }
    if policy := main.get("imagePullPolicy"):
        properties["spark.kubernetes.container.image.pullPolicy"] = policy
    if ((main.get("resources") or {}).get("limits") or {}).get("cpu"):  # a quota may demand a limit
        properties["spark.kubernetes.executor.limit.cores"] = str(spark.executor_cores)
    return properties


def _executor_template(driver: Json) -> Json:
    """Spark adds the resources, and the image's entry point starts the executor."""
    template = copy.deepcopy(driver)
    withhold_workspace(template)
    spec, labels = template["spec"], template["metadata"]["labels"]
    labels[Label.EXECUTOR_OF] = labels.pop(Label.BATCH_JOB)
    main = {field: value for field, value in spec["containers"][0].items() if field in _SHARED_WITH_EXECUTORS}
    template["metadata"]["annotations"][Annotation.CONTAINERS] = main["name"]
    own = (layout.FETCH_CONTAINER, layout.INSTALL_CONTAINER)
    spec["initContainers"] = [each for each in spec["initContainers"] if each["name"] not in own]
    spec["volumes"] = [volume for volume in spec["volumes"] if volume.get("name") != CONFIG_MAP_VOLUME]
    # Spark unpacks the code and its packages in the working folder, so they have the driver's paths.
    main |= {"workingDir": layout.ROOT, "terminationMessagePolicy": "FallbackToLogsOnError"}
    main["env"] = [
        {"name": each["name"]} if each["name"].startswith("ARG_") and "value" in each else each
        for each in main["env"]
        if not each["name"].startswith(JSON_VARIABLE)
    ]
    append(main, "volumeMounts", {"name": layout.VOLUME, "mountPath": layout.HOME, "subPath": "home"})
    spec["containers"] = [main]
    spec.setdefault("automountServiceAccountToken", False)
    spec.pop("activeDeadlineSeconds", None)
    return template
