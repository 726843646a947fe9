"""Which of a job's security configurations a run gets."""

from runcue.api.job import JobSpec, SecurityConfiguration
from runcue.api.reasons import Reason
from runcue.rules.status_conditions import CannotRunError
from runcue.text import did_you_mean, listing


def why_unknown_security_configuration(job_name: str, job: JobSpec, chosen: str | None) -> str | None:
    known = job.security_configurations
    if chosen is None or chosen in known:
        return None
    advice = (
        did_you_mean(chosen, known)
        or f" It has {listing(known) or 'none'}. Add {chosen} to its securityConfigurations."
    )
    return f"Job {job_name} has no security configuration {chosen}.{advice}"


def security_configuration_of(job_name: str, job: JobSpec, chosen: str | None) -> SecurityConfiguration:
    """The chosen one, or else the job's default. Raises CannotRunError."""
    chosen = chosen or job.security_configuration
    if message := why_unknown_security_configuration(job_name, job, chosen):
        raise CannotRunError(Reason.UNKNOWN_SECURITY_CONFIGURATION, message)
    return job.security_configurations[chosen] if chosen else SecurityConfiguration()
