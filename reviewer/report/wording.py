"""A finding's message in the reader's language."""

from functools import cache

from reviewer.model import Finding
from reviewer.text.messages import current_language, tr
from reviewer.text.templates import Templates

# Their messages are a person's, a model's or another program's own words.
_QUOTING_RULES = ("review/", "meaning/model", "grammar", "todo/")


@cache
def _templates() -> Templates:
    from reviewer.report.message_forms import PHRASES, STATEMENTS

    return Templates(STATEMENTS, PHRASES)


def translated(message: str) -> str:
    """Return a rule's message in the language in use, or as it is if the catalogue has no form for it."""
    return message if current_language() == "en" else _templates().translate(message)


def message_of(finding: Finding) -> str:
    return finding.message if finding.rule.startswith(_QUOTING_RULES) else translated(finding.message)


def detail_of(finding: Finding) -> list[str]:
    """Return the lines of a finding's detail. A word diff and a glossary's note are the user's own text."""
    lines = finding.detail.splitlines()
    if current_language() == "en" or finding.family == "glossary":
        return lines
    own = len(lines) - bool(finding.change)
    return [*map(_detail_line, lines[:own]), *lines[own:]]


def _detail_line(line: str) -> str:
    wording = line.removeprefix("suggested: ")
    return translated(line) if wording == line else tr("suggested: {text}", text=wording)


def action_name(action: str) -> str:
    """Return the word for what a task asks for."""
    names = {
        "translate": tr("translate"),
        "update": tr("update"),
        "copy": tr("copy"),
        "remove": tr("remove"),
        "review": tr("review"),
    }
    return names[action]
