"""What `runcue why` shows: the clues, each indented under the one that led to it, and then what to do."""

from rich.text import Text

from runcue.actions.suggestions import Suggestion
from runcue.actions.why import Diagnosis
from runcue.api.base import Json
from runcue.cli.options import ClusterOptions
from runcue.cli.views.screen import paragraph, sections, show, text

_DEEPEST_INDENT = 8


def _command(suggestion: Suggestion, options: ClusterOptions) -> str:
    return options.command(*suggestion.words[1:], program=suggestion.words[0])


def show_diagnosis(diagnosis: Diagnosis, options: ClusterOptions) -> None:
    lines, last = list[Text](), None
    for observation in diagnosis.observations:
        indent = 2 * min(observation.depth, _DEEPEST_INDENT)
        if (observation.depth, observation.subject) != last:
            lines += paragraph(observation.subject, indent, "bold")
        lines += paragraph(observation.text, indent + 2)
        last = (observation.depth, observation.subject)
    advice = list[Text]()
    for (
        suggestion
    ) in diagnosis.suggestions:  # a command has its own line and is never wrapped, so that it can be pasted
        advice += [text(f"{suggestion.purpose}:", "dim"), text(f"  {_command(suggestion, options)}", "bold")]
    show(sections(lines, advice or paragraph("There is nothing to repair.")))


def diagnosis_as_json(diagnosis: Diagnosis, options: ClusterOptions) -> Json:
    return {
        "clues": [
            {"depth": observation.depth, "subject": observation.subject, "text": observation.text}
            for observation in diagnosis.observations
        ],
        "remedies": [
            {"purpose": suggestion.purpose, "command": _command(suggestion, options)}
            for suggestion in diagnosis.suggestions
        ],
    }
