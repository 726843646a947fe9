"""`runcue status NAME`: one object, with what has come of it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from rich.text import Text

from runcue.actions.follow import Progress, progress_of
from runcue.actions.history import Definition, requests_of
from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import Namespace, reference
from runcue.actions.operator_liveness import neglect_of
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler, CrawlerSpec, Target
from runcue.api.fields import ArgumentSource
from runcue.api.job import Job
from runcue.api.names import Annotation, Label
from runcue.api.run import Run
from runcue.api.times import format_duration
from runcue.api.trigger import Trigger, TriggerType
from runcue.cli.options import ClusterOptions
from runcue.cli.views.backfill import backfill_table, suggest_following
from runcue.cli.views.continuous import continuous_details
from runcue.cli.views.listings import fault_of, fires_when, request_table
from runcue.cli.views.screen import Row, aside, facts, paragraph, sections, show, state, suggest, table
from runcue.cli.views.steps import causes, step_table, steps_of
from runcue.cli.views.times import elapsed, exact, slot_time
from runcue.cli.views.waiting import headline, suggest_next
from runcue.rules.chains.chain_retry import arguments_of
from runcue.rules.runs.arguments import given_by, layered
from runcue.rules.schedules.backfill import backfill_of, open_backfills
from runcue.rules.status_conditions import first_line
from runcue.text import listing, shorten

_MAX_RECENT = 10
_VALUE_LENGTH = 200


async def show_details(
    namespace: Namespace, options: ClusterOptions, named: Definition | Chain | Run
) -> None:
    now = datetime.now(UTC)
    if isinstance(named, Chain | Run):
        progress = await progress_of(namespace, named)
        show(_chain(named, progress, now) if isinstance(named, Chain) else _run(named, now))
        suggest_next(options, progress)
    else:
        requests: Sequence[Chain | Run] = ()
        with if_permitted():
            requests = await requests_of(namespace, named)
        chains = [request for request in requests if isinstance(request, Chain)]
        summed_up = {chain.name for own in open_backfills(chains).values() for chain in own}
        requests = [request for request in requests if request.name not in summed_up]
        show(sections(_definition(named, now), _recent(requests, now), backfill_table(chains)))
        suggest_following(options, chains)
        if isinstance(named, Crawler) and named.spec.database:
            suggest("To see its tables", options.command("catalog", named.spec.database))
        if requests:
            suggest("To see the latest", options.command("status", reference(requests[0])))
    if neglect := neglect_of(named, now):
        aside(f"warning: {neglect}", "yellow")


def _definition(named: Definition, now: datetime) -> list[Text]:
    if isinstance(named, ContinuousJob):
        return continuous_details(named, now)
    return _trigger(named, now) if isinstance(named, Trigger) else _target(named)


def _recent(requests: Sequence[Chain | Run], now: datetime) -> list[Text]:
    # A long queue must not hide the one that it waits behind.
    shown = [r for n, r in enumerate(requests) if n < _MAX_RECENT or (r.status.start_time and not r.ended)]
    others = len(requests) - len(shown)
    return [*request_table(shown, now), *paragraph(f"and {others:,} more" if others else "", style="dim")]


def _pairs(values: Mapping[str, str | ArgumentSource]) -> str:
    def shown(value: str | ArgumentSource) -> str:
        if isinstance(value, str):
            return shorten(value, _VALUE_LENGTH).replace("\n", "\\n")
        if value.step:
            return f"(output {value.output} of step {value.step})"
        return f"(scheduled time{f' {value.offset}' if value.offset else ''} as {value.scheduled_time})"

    return "\n".join(f"{key}={shown(value)}" for key, value in values.items())


def _request(request: Chain | Run, now: datetime, details: Mapping[str, str]) -> list[Text]:
    times = {
        "Created": exact(request.metadata.creation_timestamp, now),
        "Ended": exact(request.status.completion_time, now),
        "Stop": "requested" if request.spec.stop and not request.ended else "",
    }
    message = paragraph(request.status.message, indent=2)
    return sections([headline(request, now), *message], facts({**details, **times}))


def _chain(chain: Chain, progress: Progress, now: datetime) -> list[Text]:
    steps = steps_of(progress)
    inherited_time = chain.status.plan.scheduled_time if chain.status.plan else None
    details = {
        "Trigger": chain.spec.trigger,
        "Cause": chain.status.cause or "",
        "Retry of": chain.spec.retry.of if chain.spec.retry else "",
        "Backfill": backfill_of(chain) or "",
        "Scheduled for": exact(chain.spec.scheduled_time or inherited_time, now),
        "Arguments": _pairs(arguments_of(chain)),
    }
    return sections(_request(chain, now, details), step_table(steps, now), causes(steps))


def _run(run: Run, now: datetime) -> list[Text]:
    status = run.status
    details = {
        run.spec.target.type.capitalize(): run.spec.target.name,
        "Chain": run.metadata.labels.get(Label.CHAIN, "none, so it fires no triggers"),
        "Trigger": run.metadata.labels.get(Label.TRIGGER, ""),
        "Fired by": run.metadata.annotations.get(Annotation.CAUSE, ""),
        "Arguments": _pairs(status.arguments or run.spec.arguments),
        "Not overridable": listing(status.ignored_arguments) + " (ignored)"
        if status.ignored_arguments
        else "",
        "Outputs": _pairs(status.outputs) or status.outputs_problem,
    }
    attempts = [
        Row(
            [
                attempt.task,
                str(attempt.number),
                state(attempt.state),
                "" if attempt.exit_code is None else str(attempt.exit_code),
                elapsed(attempt.start_time, attempt.completion_time, now),
                attempt.pod,
                attempt.node,
            ],
            "" if first_line(attempt.message) in status.message else first_line(attempt.message),
        )
        for attempt in status.attempts
    ]
    headings = ("TASK", "ATTEMPT", "STATE", "EXIT", "TIME", "POD", "NODE")
    return sections(_request(run, now, details), table(headings, attempts))


def _set_active(trigger: Trigger) -> str:
    spec = trigger.spec
    if spec.type == TriggerType.ON_DEMAND:
        return ""
    field = "startOnCreation" if spec.active is None else "active, which overrides startOnCreation"
    return f"{'on' if spec.switched_on else 'off'}, by {field}"


def _trigger(trigger: Trigger, now: datetime) -> list[Text]:
    spec, status = trigger.spec, trigger.status
    skipped = f"{status.skipped_slots:,}, the last at {slot_time(trigger, status.last_skipped_slot, now)}"
    fault = fault_of(trigger)
    details = {
        "Not ready": "" if fault in status.message else fault,
        "Type": spec.type,
        "Fires": fires_when(trigger, most=20),
        "Switch": _set_active(trigger),
        "Workflow": spec.workflow or "",
        "Starts": "\n".join(
            f"{action.target} as step {action.name}" if action.name else str(action.target)
            for action in spec.actions
        ),
        "Arguments": _pairs(given_by(spec)),
        "Next slot": slot_time(trigger, status.next_slot, now),
        "Last slot": slot_time(trigger, status.last_slot, now),
        "Skipped slots": skipped if status.skipped_slots else "",
        "Last success": exact(status.last_success_time, now),
    }
    title = Text.assemble(f"{reference(trigger)} ", state(status.state))
    return sections([title, *paragraph(status.message, indent=2)], facts(details))


def _image(definition: Job | Crawler) -> str:
    try:
        return str(definition.spec.template["spec"]["containers"][0]["image"])
    except (LookupError, TypeError):  # templates are schemaless, and its status names the fault
        return ""


def _crawling(spec: CrawlerSpec) -> dict[str, str]:
    def source(target: Target) -> str:
        return f"the database in secret {target.sql.url_from_secret.name}" if target.sql else str(target.path)

    return {
        "Targets": "\n".join(map(source, spec.targets)),
        "Database": spec.database or "",
        "Table prefix": spec.table_prefix,
        "On change": spec.on_change,
        "On missing": spec.on_missing,
    }


def _target(definition: Job | Crawler) -> list[Text]:
    details = {"Image": _image(definition), "Timeout": format_duration(definition.spec.timeout)}
    if isinstance(definition, Job):
        spec = definition.spec
        details |= {
            "Retries": str(spec.max_retries),
            "Runs at once": str(spec.max_concurrent_runs),
            "Arguments": _pairs(layered(spec.default_arguments, spec.arguments_from)),
            "Not overridable": _pairs(spec.non_overridable_arguments),
            "Security": ", ".join(
                f"{name} (default)" if name == spec.security_configuration else name
                for name in spec.security_configurations
            ),
        }
    elif definition.spec.targets:
        details |= _crawling(definition.spec)
    fault = fault_of(definition)
    readiness = "NOT READY" if fault else "READY" if definition.status.holds("Ready") else None
    title = Text.assemble(f"{reference(definition)} ", state(readiness))
    return sections([title, *paragraph(fault and definition.status.message, indent=2)], facts(details))
