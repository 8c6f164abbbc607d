"""Collects the names by which a project's pages link to headings and terms."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from reviewer.fixes import LinkedNames
from reviewer.formats import format_found
from reviewer.model import InputError
from reviewer.project.files import read_bytes
from reviewer.project.walk import Tree
from reviewer.project.workspace import Workspace

# The pages are not parsed, which would take as long as a check. One name too many only withholds a fix.
_FRAGMENT = re.compile(r"""#(?<![#{]#)(?<!\{ #)(?<!\{: #)(?<!\{/\* #)([^\s#)>"'`\]]{1,300})""")
_WIKI_FRAGMENT = re.compile(r"\[\[[^\]#\n]{0,300}#([^\]|\n]{1,300})")
_ROLE_TARGET = re.compile(r"[:{](?:ref|term|any)[:}]`(?:[^`<]{0,300}<)?([^`<>]{1,300})")


@dataclass(frozen=True)
class ProjectLinks:
    """Reads nothing until it is asked, since few fixes touch a heading."""

    workspace: Workspace

    @cached_property
    def names(self) -> LinkedNames:
        fragments: set[str] = set()
        targets: set[str] = set()
        for file in Tree(self.workspace).walk(self.workspace.root, _is_document):
            with suppress(InputError):  # the check reports a file that cannot be read
                text = read_bytes(str(file)).decode(errors="replace")
                fragments.update(_FRAGMENT.findall(text), _WIKI_FRAGMENT.findall(text))
                targets.update(_ROLE_TARGET.findall(text))
        return LinkedNames.of(fragments, targets)


def _is_document(file: Path) -> bool:
    return format_found(file.name) is not None
