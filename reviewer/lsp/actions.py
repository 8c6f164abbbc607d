"""The code actions. One that changes a document gives edits; one that records something is a command."""

from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from glossary import Term
from reviewer.lsp.counterpart import spot_at
from reviewer.lsp.diagnostics import Mark, Marker
from reviewer.lsp.documents import Documents, OpenFile
from reviewer.model import InputError, Language, other
from reviewer.project.decoding import decode_source
from reviewer.report.terminal import clip
from reviewer.report.wording import message_of
from reviewer.session.project import Project, Revision
from reviewer.text.messages import language_name, tr, tr_count
from reviewer.text.script import find_han, quote, unwrap

FIX_ALL = "source.fixAll.reviewer"
DISMISS, ADD_TERM, START_TERM = "reviewer.dismiss", "reviewer.addTerm", "reviewer.startTerm"

_QUICK_FIX = types.CodeActionKind.QuickFix
_MOST_FINDINGS = 12  # of one request
_LONGEST_TITLE = 80
_LONGEST_TERM = 60


class Wish(NamedTuple):
    """What an action's edits are to be: a finding's fix, a choice of the `right` side, or all safe fixes."""

    uri: str
    id: str | None = None
    right: Language | None = None


class Actions:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._started = (
            ""  # one side of a term. The protocol has no way to ask for text, so both are selected
        )

    def offered(self, file: OpenFile, where: types.Range) -> Iterator[types.CodeAction]:
        """Yield the actions for some lines, those for the cursor's own finding first. None has edits yet."""
        marks = [mark for mark in Marker(self._documents).marks_in(file) if _shares_a_line(mark, where)]
        marks.sort(
            key=lambda mark: not mark.diagnostic.range.start <= where.start <= mark.diagnostic.range.end
        )
        for mark in marks[:_MOST_FINDINGS]:
            yield from _fixes(file, mark)
        if count := len(_safe_ids(file)):
            title = tr_count("Make {count} safe fix", "Make all {count} safe fixes", count)
            yield types.CodeAction(title, FIX_ALL, data=Wish(file.uri))
        for mark in marks[:_MOST_FINDINGS]:
            title = tr("Dismiss: {message}", message=clip(message_of(mark.finding), _LONGEST_TITLE))
            yield _command(title, DISMISS, file.uri, mark.finding.fingerprint, about=mark)
        yield from self._for_terms(file, where)

    def edits(self, wish: Wish) -> types.WorkspaceEdit:
        """Return the edits that a wish means for today's text. Raises `InputError`."""
        file, project = self._open(wish.uri)
        if wish.id:
            revision: Revision | None = project.fix([wish.id], wish.right)
            if not (revision and revision.done):
                raise InputError(tr("an edit would change the structure of the file, so none was made"))
        else:
            revision = project.fix_safely(ids) if (ids := _safe_ids(file)) else None
        documents, edits = self._documents, []
        for change in (revision.rewrite.change, *revision.catalogues) if revision else ():
            if change.path != file.path:
                project.writer.refuse_outside(change.path)
            version = documents.files[change.path].version if change.path in documents.files else None
            name = types.OptionalVersionedTextDocumentIdentifier(documents.uri_of(change.path), version)
            new = decode_source(change.path, change.new).text
            edits.append(types.TextDocumentEdit(name, list(documents.buffer(change.path).edits_to(new))))
        return types.WorkspaceEdit(document_changes=edits)

    def dismiss(self, uri: str, fingerprint: str) -> None:
        file, project = self._open(uri)
        found = (mark.finding for mark in Marker(self._documents).marks_in(file))
        if not (finding := next((each for each in found if each.fingerprint == fingerprint), None)):
            raise InputError(tr("there is no finding here"))
        project.decide([project.dismissal(finding)])

    def start_term(self, words: str) -> str:
        self._started = words
        return tr("Now select the translation of {term}, and ask for its actions", term=quote(words))

    def add_term(self, uri: str, name: str, en: str, zh: str) -> str:
        project, term = self._open(uri)[1], Term(name, (en,) * bool(en), (zh,) * bool(zh))
        self._started, path = "", project.workspace.glossary_path
        if not project.add_term(term):
            return tr("{path} says so already", path=path)
        return f"{path}: {tr('add {term}', term=quote(term.label))}"

    def _open(self, uri: str) -> tuple[OpenFile, Project]:
        if not ((file := self._documents.get(uri)) and file.project):
            raise InputError(tr("there is no finding here"))
        return file, file.project

    def _for_terms(self, file: OpenFile, where: types.Range) -> Iterator[types.CodeAction]:
        buffer = self._documents.buffer(file.path)
        words = unwrap(buffer.source.text[buffer.offset(where.start) : buffer.offset(where.end)]).strip()
        if not (file.units and len(words) <= _LONGEST_TERM and any(map(str.isalpha, words))):
            return
        if self._started and bool(find_han(self._started)) != bool(find_han(words)):
            en, zh = (self._started, words) if find_han(words) else (words, self._started)
            title = tr("Add the term {en} = {zh} to the glossary", en=quote(en), zh=quote(zh))
            yield _command(title, ADD_TERM, file.uri, "", en, zh)
        spot = spot_at(self._documents, file, where.start)
        if spot and not find_han(words) and words in spot.link.text(other(spot.language)):
            title = tr("Add {name} to the glossary as a name", name=quote(words))
            yield _command(title, ADD_TERM, file.uri, words, "", "")
        title = tr("Add a term to the glossary: {term}, and then its translation", term=quote(words))
        yield _command(title, START_TERM, words)


def _shares_a_line(mark: Mark, where: types.Range) -> bool:
    own = mark.diagnostic.range
    return own.start.line <= where.end.line and where.start.line <= own.end.line


def _fixes(file: OpenFile, mark: Mark) -> Iterator[types.CodeAction]:
    item, about = mark.item, [mark.diagnostic]
    if item.finding.fix:
        message = clip(message_of(item.finding), _LONGEST_TITLE)
        title = tr("Fix: {message}", message=message)
        title = title if item.is_safe else tr("{title} (unsafe)", title=title)
        yield types.CodeAction(title, _QUICK_FIX, about, item.is_safe, data=Wish(file.uri, item.id))
    for choice in sorted(item.finding.choices, key=lambda choice: choice.language == "en"):
        right = other(choice.language)
        old, new = (clip(unwrap(text), _LONGEST_TITLE // 2) for text in (choice.old, choice.new))
        title = tr("The {language} is right: {old} → {new}", language=language_name(right), old=old, new=new)
        yield types.CodeAction(title, _QUICK_FIX, about, data=Wish(file.uri, item.id, right))


def _safe_ids(file: OpenFile) -> list[str]:
    """Return the findings with safe fixes in a file. One that is in several units has them in each."""
    items = (file.project.items(unit) for unit in file.units if file.project)
    by_unit = ([i.id for i in own if i.is_safe and i.finding.path == file.path] for own in items)
    return max(by_unit, key=len, default=[])


def _command(title: str, name: str, *arguments: str, about: Mark | None = None) -> types.CodeAction:
    command = types.Command(title, name, arguments=list(arguments))
    return types.CodeAction(title, _QUICK_FIX, about and [about.diagnostic], command=command)
