"""Reading a modelled operator's metrics, through the text that Prometheus would get."""

from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families

from runcue.daemon.metrics.endpoint import Metrics


class Scraper:
    def __init__(self, operator):
        """Right after the operator's start."""
        self.instance = operator.identity
        self._metrics = Metrics(operator.engine)

    def text(self):
        return generate_latest(self._metrics.snapshot()).decode()

    def samples(self):
        families = text_string_to_metric_families(self.text())
        return [each for family in families for each in family.samples if each.name.startswith("runcue_")]

    def total(self, metric, **labels):
        found = (each for each in self.samples() if each.name == f"runcue_{metric}")
        return sum(each.value for each in found if labels.items() <= each.labels.items())
