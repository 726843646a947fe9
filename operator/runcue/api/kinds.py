"""The list of Runcue's kinds. A new one is added here, and then `make crds` is run."""

from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.names import Label
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.trigger import Subject, Trigger
from runcue.api.trigger_event import TriggerEvent

DEFINITIONS: tuple[type[Resource], ...] = (Job, Crawler, Trigger, ContinuousJob, Pool)
KINDS: tuple[type[Resource], ...] = (*DEFINITIONS, Chain, Run)
RECONCILED: tuple[type[Resource], ...] = (*KINDS, TriggerEvent)
ALL_KINDS: tuple[type[Resource], ...] = (*KINDS, Table)
MANIFEST_KINDS: tuple[type[Resource], ...] = (*ALL_KINDS, TriggerEvent)

Runnable = Job | Crawler | ContinuousJob
RUNNABLE: dict[str, type[Runnable]] = {"job": Job, "crawler": Crawler, "continuous job": ContinuousJob}


def kind_of(target: Subject) -> type[Runnable]:
    return RUNNABLE[target.type]


def subject_of(kind: type[Runnable], name: str) -> Subject:
    return Subject("job" if kind is Job else "crawler" if kind is Crawler else "continuous job", name)


def label_for(target: Subject) -> str:
    """The label by which its runs, batch Jobs and pods name it."""
    return {"job": Label.JOB, "crawler": Label.CRAWLER, "continuous job": Label.CONTINUOUS_JOB}[target.type]
