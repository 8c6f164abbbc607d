"""Tells a project's own documents from other files in the same formats, by their paths alone."""

import re
from pathlib import Path
from typing import Literal

from reviewer.model.site import Site
from reviewer.project.workspace import Workspace
from reviewer.text.locales import CODE, is_language_code
from reviewer.text.patterns import lazy_pattern

Reason = Literal[
    "vendored", "test", "template", "prompt", "site_source", "traditional", "not_compared", "no_twin"
]

_DOCS_FOLDER = lazy_pattern(
    rf"(?i)(?:.+[-_])?(?:docs?|documentation)(?:[-_].+)?|content|manuals?|guides?|tutorials?|book|blog|pages"
    rf"|wiki|i18n|l10n|locales?|translations|lc_messages|{CODE}"
)
# Inside the documentation these are topics, as in "docs/templates/".
_FOLDERS_OUTSIDE_DOCS: dict[Reason, str] = {
    "vendored": r"vendor(?:ed)?|(?:third|3rd)[-_]?party|externals?|extern|deps|subprojects|(?-i:Pods)",
    "test": r"(?:(?:unit|integration|e2e)[-_]?)?tests?|e2e|test[-_]?(?:suite|data|cases|files)|fixtures?",
    "template": r"templates?|layouts|archetypes|(?:issue|pull_request|merge_request|discussion)_templates?",
    "prompt": r"prompts?|skills|chatmodes",
}
_FOLDERS_ANYWHERE: dict[Reason, str] = {
    "vendored": r"_vendor|bower_components",
    "test": r"__(?:tests?|fixtures|snapshots|mocks)__|testdata",
    "template": r".*\{\{.*\}\}.*",
}
# The next three are only for pages that nobody has translated.
_FOLDERS_OF_LONE_PAGES: dict[Reason, str] = {"template": r"_templates|_layouts|autosummary"}
_NAMES_OUTSIDE_DOCS: dict[Reason, str] = {
    "template": r"(?:.+[-_.])?(?:template|tmpl|tpl)",
    "prompt": r"(?:.+[-_.])?prompts?|.+\.(?:instructions|agent|chatmode)|agents?|claude|gemini|skill",
}
_NAMES_ANYWHERE: dict[Reason, str] = {
    "prompt": r"(?-i:AGENTS|CLAUDE|GEMINI|QWEN|SKILL)|copilot-instructions|(?:llm|translat[a-z]+)[-_]prompts?"
}
# Folders beside a generator's configuration that hold no pages.
_SITE_FOLDERS: dict[str, dict[Reason, str]] = {
    "hugo": {"vendored": "themes", "template": "layouts|archetypes", "site_source": "assets|data"},
    "jekyll": {"vendored": "vendor"},
    "mkdocs": {"template": "overrides"},
}


def _look_up(table: dict[Reason, str], name: str) -> Reason | None:
    return next((reason for reason, names in table.items() if re.fullmatch(names, name, re.IGNORECASE)), None)


def is_readme(page: Path) -> bool:
    return page.name.lower().startswith("readme")


class NonDocuments:
    """Says why a file that a walk has found is not checked."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folders: dict[Path, tuple[Reason | None, Path, bool]] = {}

    def reason_for_folder(self, folder: Path) -> Reason | None:
        """Return why nothing in a folder is a document, or None."""
        return self._study(folder)[0]

    def reason_for(self, file: Path) -> Reason | None:
        """Return why a file is no document whether or not it is translated, or None."""
        reason, folder, _ = self._study(file.parent)
        # `tests/README.md` is about the tests; one further down is part of them.
        if reason and reason != "vendored" and folder == file.parent and is_readme(file):
            return None
        return reason

    def reason_for_lone(self, page: Path) -> Reason | None:
        """Return why a page without a counterpart is no document, or None."""
        in_docs = self._study(page.parent)[2]
        folders = self._workspace.relative(page.parent).split("/")
        reasons = (
            _look_up(_NAMES_ANYWHERE, page.stem),
            None if in_docs else _look_up(_NAMES_OUTSIDE_DOCS, page.stem),
            *(_look_up(_FOLDERS_OF_LONE_PAGES, name) for name in folders),
        )
        return next(filter(None, reasons), None) or ("site_source" if self._is_unpublished(page) else None)

    def _study(self, folder: Path) -> tuple[Reason | None, Path, bool]:
        """Return a folder's reason, the folder that gave it, and whether it is inside the documentation."""
        if self._workspace.root.is_relative_to(folder):
            return None, folder, False
        if folder not in self._folders:
            found = self._study(folder.parent)
            self._folders[folder] = found if found[0] else self._judge(folder, found[2])
        return self._folders[folder]

    def _judge(self, folder: Path, in_docs: bool) -> tuple[Reason | None, Path, bool]:
        site = self._site_around(folder)
        reason = _look_up(_FOLDERS_ANYWHERE, folder.name)
        if site.folder == str(folder.parent):
            reason = reason or _look_up(_SITE_FOLDERS.get(site.generator, {}), folder.name)
            # Such a generator publishes every folder, but the top of a project also holds its code.
            in_docs = in_docs or (site.routes.page_folders == ("",) and folder.parent != self._workspace.root)
        if not in_docs:
            reason = reason or _look_up(_FOLDERS_OUTSIDE_DOCS, folder.name)
        return reason, folder, in_docs or bool(_DOCS_FOLDER.fullmatch(folder.name))

    def _site_around(self, path: Path) -> Site:
        return self._workspace.site_of(str(path.parent / "page"))

    def _is_unpublished(self, page: Path) -> bool:
        """Return whether a page is among a site's files, but not where the generator looks for pages."""
        site = self._site_around(page)
        if not site.folder or is_readme(page):
            return False
        top = Path(site.folder)
        if any(page.is_relative_to(top / name) for name in site.routes.static_folders):
            return True
        # A folder of one language may have no configuration of its own.
        is_top = page.parent == top or (page.parent.parent == top.parent and bool(is_language_code(top.name)))
        folders = site.routes.page_folders
        if not is_top or page.parent == self._workspace.root or "" in folders:
            return False
        return any(self._workspace.files.is_folder(page.parent / name) for name in folders)
