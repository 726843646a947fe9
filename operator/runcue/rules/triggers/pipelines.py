"""A namespace's triggers and jobs together, whether they come from a cluster or from files."""

from typing import NamedTuple

from runcue.api.job import JobSpec
from runcue.api.trigger import Subject
from runcue.errors import UserError
from runcue.rules.triggers.trigger_graph import TriggerGraph
from runcue.rules.triggers.trigger_types import refusal_to_fire, starts_chains
from runcue.text import did_you_mean


class Pipelines(NamedTuple):
    graph: TriggerGraph
    jobs: dict[str, JobSpec]

    def is_on(self, trigger: str) -> bool:
        return self.graph.triggers[trigger].switched_on

    def firsts_leading_to(self, target: Subject) -> list[str]:
        """The Scheduled and OnDemand triggers whose chains can run this job or crawler."""
        firsts: list[str] = []
        for name, spec in self.graph.triggers.items():
            if any(action.target == target for action in spec.actions):
                firsts += [name] if starts_chains(spec) else self.graph.firsts_before(name)
        return list(dict.fromkeys(firsts))

    def require_first(self, name: str) -> None:
        """That a chain can start from this trigger."""
        triggers = self.graph.triggers
        if name not in triggers:
            raise UserError(f"There is no trigger named {name}.{did_you_mean(name, triggers)}")
        if refusal := refusal_to_fire(name, triggers[name], self.graph.firsts_before(name)):
            raise UserError(refusal)
