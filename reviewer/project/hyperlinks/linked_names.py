"""Collects the names by which a project's pages link to headings and terms."""

import re
from contextlib import suppress
from pathlib import Path

from reviewer.fixes import LinkedNames
from reviewer.formats import format_found
from reviewer.model import InputError
from reviewer.project.walk import tree_of
from reviewer.project.workspace import Workspace, question

# The pages are not parsed, which would take as long as a check. One name too many only withholds a fix.
_FRAGMENT = re.compile(r"""#(?<![#{]#)(?<!\{ #)(?<!\{: #)(?<!\{/\* #)([^\s#)>"'`\]]{1,300})""")
_WIKI_FRAGMENT = re.compile(r"\[\[[^\]#\n]{0,300}#([^\]|\n]{1,300})")
ROLE_TARGET = re.compile(r"[:{](?:ref|term|any)[:}]`(?:[^`<]{0,300}<)?([^`<>]{1,300})")


@question
def linked_names(workspace: Workspace, folder: str) -> LinkedNames:
    """Return the names that the links below a folder use. It reads every page, so ask only for a fix."""
    fragments: set[str] = set()
    targets: set[str] = set()
    for file in tree_of(workspace).walk(Path(folder), _is_document):
        with suppress(InputError):  # the check reports a file that cannot be read
            text = workspace.files.read(str(file)).decode(errors="replace")
            fragments.update(_FRAGMENT.findall(text), _WIKI_FRAGMENT.findall(text))
            targets.update(ROLE_TARGET.findall(text))
    return LinkedNames.of(fragments, targets)


def _is_document(file: Path) -> bool:
    return format_found(file.name) is not None
