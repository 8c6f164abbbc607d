"""A finding's message in the reader's language."""

from reviewer.model import Finding
from reviewer.text.messages import current_language, tr, translated


def message_of(finding: Finding) -> str:
    return finding.message if current_language() == "en" else translated(finding.text)


def detail_of(finding: Finding) -> list[str]:
    """Return the lines of a finding's detail. A word diff is the user's own text."""
    if not (own := finding.detail_wording):
        return finding.detail.splitlines()
    return (translated(own) + finding.detail.removeprefix(str(own))).splitlines()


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
