"""A finding's message in the reader's language."""

from typing import TYPE_CHECKING

from reviewer.model import Finding
from reviewer.text.messages import current_language, language_name, tr, tr_count, translated

if TYPE_CHECKING:
    from reviewer.engine.grouping import Group


def message_of(finding: Finding) -> str:
    return finding.message if current_language() == "en" else translated(finding.text)


def detail_of(finding: Finding) -> list[str]:
    """Return the lines of a finding's detail. A word diff is the user's own text."""
    if not (own := finding.detail_wording):
        return finding.detail.splitlines()
    return (translated(own) + finding.detail.removeprefix(str(own))).splitlines()


def group_title(group: "Group") -> str:
    """Return what a group's findings have in common."""
    titles = {
        "fixable": tr("safe to fix"),
        "many": tr("too many to list"),
        "frozen": tr("in frozen versions"),
        "changelog": tr("in changelogs"),
        "generated": tr("in generated pages"),
    }
    if group.is_of_lead_ins:
        language = language_name("en" if group.findings[0].en else "zh")
        return tr("only the {language} has a paragraph before the code or the table", language=language)
    return titles.get(group.key.kind) or message_of(group.findings[0])


def group_size(group: "Group") -> str:
    files = tr_count("{count} file", "{count} files", group.files)
    return tr_count("{count} place in {files}", "{count} places in {files}", len(group.findings), files=files)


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
