"""How many pods were alive together, by the recorder's watch."""

from e2e.harness.objects import exit_code_of, name_of


def most_pods_alive(namespace):
    alive, most = set(), 0
    for change, pod in namespace.pods.events():
        alive.add(name_of(pod))
        if change == "DELETED" or exit_code_of(pod) is not None or pod["status"]["phase"] == "Failed":
            alive.remove(name_of(pod))
        most = max(most, len(alive))
    return most
