"""Reading the objects that the API server returns."""

from datetime import datetime

END_STATES = ("SUCCEEDED", "FAILED", "TIMEOUT", "STOPPED", "CANCELLED")


def name_of(found):
    return found["metadata"]["name"]


def label_of(found, key):
    return found["metadata"].get("labels", {}).get(f"runcue.dev/{key}")


def state_of(found):
    return found.get("status", {}).get("state")


def reason_of(found):
    return found.get("status", {}).get("reason")


def message_of(found):
    return found.get("status", {}).get("message", "")


def outcome_of(found):
    return state_of(found), reason_of(found)


def has_ended(found):
    return state_of(found) in END_STATES


def is_observed(found):
    return found["status"].get("observedGeneration") == found["metadata"]["generation"]


def holds(found, condition):
    conditions = found.get("status", {}).get("conditions") or []  # null in a CRD that is new
    return any(each["type"] == condition and each["status"] == "True" for each in conditions)


def step_states(chain):
    return {step["name"]: step["state"] for step in chain["status"].get("steps", [])}


def trigger_states(chain):
    return {trigger["name"]: trigger["state"] for trigger in chain["status"].get("triggers", [])}


def columns_of(table, part="columns"):
    return {column["name"]: column["type"] for column in table["spec"].get(part, [])}


def instant(text):
    return datetime.fromisoformat(text)


def slot_of(chain):
    return instant(chain["spec"]["scheduledTime"])


def container_state(pod, container="main"):
    """One of {waiting: ...}, {running: ...} and {terminated: ...}; empty before the kubelet reports."""
    statuses = pod["status"].get("containerStatuses", [])
    return next((status["state"] for status in statuses if status["name"] == container), {})


def exit_code_of(pod, container="main"):
    return container_state(pod, container).get("terminated", {}).get("exitCode")


def has_exited(pod):
    return pod["status"]["phase"] in ("Succeeded", "Failed")


def is_dead(pod, container="main"):
    """A busy kubelet can report the end of a pod that it has killed before the exits of its containers."""
    return has_exited(pod) or exit_code_of(pod, container) is not None
