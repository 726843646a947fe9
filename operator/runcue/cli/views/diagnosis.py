"""What `runcue why` shows: the clues, each indented under the one that led to it, and then what to do."""

from rich.text import Text

from runcue.actions.remedies import Remedy
from runcue.actions.why import Diagnosis
from runcue.api.base import Json
from runcue.cli.options import Place
from runcue.cli.views.screen import paragraph, sections, show, text

_DEEPEST_INDENT = 8


def _command(remedy: Remedy, place: Place) -> str:
    return place.command(*remedy.words[1:], program=remedy.words[0])


def show_trail(trail: Diagnosis, place: Place) -> None:
    lines, last = list[Text](), None
    for clue in trail.clues:
        indent = 2 * min(clue.depth, _DEEPEST_INDENT)
        if (clue.depth, clue.subject) != last:
            lines += paragraph(clue.subject, indent, "bold")
        lines += paragraph(clue.text, indent + 2)
        last = (clue.depth, clue.subject)
    advice = list[Text]()
    for remedy in trail.remedies:  # a command has its own line and is never wrapped, so that it can be pasted
        advice += [text(f"{remedy.purpose}:", "dim"), text(f"  {_command(remedy, place)}", "bold")]
    show(sections(lines, advice or paragraph("There is nothing to repair.")))


def trail_as_json(trail: Diagnosis, place: Place) -> Json:
    return {
        "clues": [{"depth": clue.depth, "subject": clue.subject, "text": clue.text} for clue in trail.clues],
        "remedies": [
            {"purpose": remedy.purpose, "command": _command(remedy, place)} for remedy in trail.remedies
        ],
    }
