"""What `runcue why` shows: each observation indented under the one that led to it, and then what to do."""

from rich.text import Text

from runcue.actions.why import Diagnosis
from runcue.cli.options import ClusterOptions
from runcue.cli.views.screen import paragraph, sections, show, text

_DEEPEST_INDENT = 8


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
        advice += [
            text(f"{suggestion.purpose}:", "dim"),
            text(f"  {options.command_line(suggestion.words)}", "bold"),
        ]
    show(sections(lines, advice or paragraph("There is nothing to repair.")))
