"""Answers an editor, and checks again whenever a text or the disk has changed."""

import asyncio
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from reviewer import __version__
from reviewer.engine.plan import Options
from reviewer.lsp import counterpart
from reviewer.lsp.actions import ADD_TERM, DISMISS, FIX_ALL, START_TERM, Actions, Wish
from reviewer.lsp.diagnostics import Marker
from reviewer.lsp.documents import Documents, OpenFile
from reviewer.model import InputError, Language
from reviewer.text.messages import tr, use_language

T = TypeVar("T")

_PAUSE_SECONDS = 0.02  # keys that come faster share one check
_WATCH_SECONDS = 1.0
_WATCH_SHARE = 10  # watching takes no more than a tenth of the time


class Server(LanguageServer):
    """All work is done in one thread, so an answer is always about the text that the editor last sent."""

    def __init__(self, options: Options, baseline: bool, language: Language | None) -> None:
        # Whole texts, as pygls puts partial changes in the wrong place after a form feed or U+2028.
        super().__init__("reviewer", __version__, types.TextDocumentSyncKind.Full)
        self._language = language
        self._documents = Documents(options, baseline, self._length)
        self._actions = Actions(self._documents)
        self._published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}  # by address
        self._complaints: set[str] = set()  # those that were shown, and still hold
        self._timer: asyncio.TimerHandle | None = None
        self._disk_is_due = False
        self._register()

    def _register(self) -> None:
        kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL], resolve_provider=True)
        features: list[tuple[str, Callable[..., object], object]] = [
            (types.INITIALIZE, self._initialize, None),
            (types.TEXT_DOCUMENT_DID_OPEN, self._opened, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, self._changed, None),
            (types.TEXT_DOCUMENT_DID_SAVE, self._saved, None),
            (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._saved, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, self._closed, None),
            (types.TEXT_DOCUMENT_HOVER, partial(self._at_cursor, counterpart.hover), None),
            (types.TEXT_DOCUMENT_DEFINITION, partial(self._at_cursor, counterpart.definition), None),
            (types.TEXT_DOCUMENT_COMPLETION, partial(self._at_cursor, counterpart.completions), None),
            (types.TEXT_DOCUMENT_CODE_ACTION, self._code_actions, kinds),
            (types.CODE_ACTION_RESOLVE, self._resolve, None),
        ]
        for name, method, options in features:
            self.feature(name, options)(partial(method))  # pygls sets attributes, which a method cannot take
        actions = self._actions
        commands = {DISMISS: actions.dismiss, ADD_TERM: actions.add_term, START_TERM: actions.start_term}
        for name, command in commands.items():
            self.command(name)(self._as_command(command))  # type: ignore[arg-type]

    def _length(self, text: str) -> int:
        return len(text) if text.isascii() else self.workspace.position_codec.client_num_units(text)

    def _initialize(self, params: types.InitializeParams) -> None:
        locale: Language | None = "zh" if (params.locale or "").lower().startswith("zh") else None
        use_language(self._language or locale)
        with suppress(OSError, ValueError):  # paths are then spelt as `reviewer check` spells them there
            os.chdir(to_fs_path(params.root_uri or "") or ".")

    def _opened(self, params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        self._documents.put(document.uri, document.text, document.version)
        self._published.pop(document.uri, None)
        self._check_soon(with_disk=True)

    def _changed(self, params: types.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if self._documents.get(document.uri) and params.content_changes:
            self._documents.put(document.uri, params.content_changes[-1].text, document.version)
            self._check_soon()

    def _saved(self, _: object) -> None:
        self._check_soon(with_disk=True)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        self._documents.close(params.text_document.uri)
        self._check_soon(with_disk=True)

    def _at_cursor(self, answer: Callable[[Documents, OpenFile, types.Position], T], params: Any) -> T | None:
        return self._about(params, lambda file: answer(self._documents, file, params.position))

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction] | None:
        def offered(file: OpenFile) -> Iterator[types.CodeAction]:
            kinds, text = params.context.only, self.client_capabilities.text_document
            lazy = text and text.code_action and text.code_action.resolve_support
            # An editor may ask at every move of the cursor, and each fix is proved by parsing again.
            waits = lazy and "edit" in lazy.properties and not kinds
            for action in self._actions.offered(file, params.range):
                if not kinds or any(f"{action.kind}.".startswith(f"{kind}.") for kind in kinds):
                    with suppress(InputError):  # an action that cannot be made is not offered
                        yield action if waits else self._with_edits(action)

        return self._about(params, lambda file: list(offered(file)))

    def _resolve(self, action: types.CodeAction) -> types.CodeAction:
        with self._telling_refusals():
            self._with_edits(action)
        return action

    def _with_edits(self, action: types.CodeAction) -> types.CodeAction:
        if action.data and not action.edit:
            edit, workspace = self._actions.edits(Wish(*action.data)), self.client_capabilities.workspace
            knows_versions = (
                workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes
            )
            action.edit = edit if knows_versions else _without_versions(edit)
        return action

    def _as_command(self, run: Callable[..., str | None]) -> Callable[..., None]:
        def command(*arguments: str) -> None:
            with self._telling_refusals():
                if said := run(*arguments):
                    self._show(said, types.MessageType.Info)
            self._check_soon(with_disk=True)

        return command

    def _about(self, params: Any, answer: Callable[[OpenFile], T]) -> T | None:
        if self._disk_is_due:  # the file may have just been opened
            self._check()
        file = self._documents.get(params.text_document.uri)
        return answer(file) if file else None

    def _check_soon(self, with_disk: bool = False) -> None:
        self._disk_is_due |= with_disk
        self._set_timer(_PAUSE_SECONDS, self._check)

    def _set_timer(self, seconds: float, work: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, work)

    def _watch(self) -> None:
        self._disk_is_due = True
        self._check()

    def _check(self) -> None:
        """Publish what has changed. Editors watch files in different ways or not at all, so we do it."""
        started, complaints = time.process_time(), set[str]()
        follows, self._disk_is_due = self._disk_is_due, False
        try:
            if follows:
                self._documents.follow_disk()
            found = Marker(self._documents).diagnostics()
            complaints = {str(file.failure) for file in self._documents.files.values() if file.failure}
        except Exception as error:  # the next key may well give a text that can be checked
            found = {}
            complaints = {tr("could not check this text: {cause}", cause=_cause(error))}
            if not complaints <= self._complaints:
                traceback.print_exc()
        self._publish(found)
        for complaint in sorted(complaints - self._complaints):
            self._show(complaint, types.MessageType.Error)
        self._complaints = complaints
        taken = time.process_time() - started
        self._set_timer(min(max(_WATCH_SECONDS, _WATCH_SHARE * taken), 3 * _WATCH_SECONDS), self._watch)

    def _publish(self, found: dict[str, list[types.Diagnostic]]) -> None:
        files = self._documents.files
        now = {
            self._documents.uri_of(path): (files[path].version if path in files else None, diagnostics)
            for path, diagnostics in found.items()
        }
        cleared = dict.fromkeys(self._published.keys() - now.keys(), (None, list[types.Diagnostic]()))
        for uri, (version, diagnostics) in (now | cleared).items():
            if self._published.get(uri) != (version, diagnostics):
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, diagnostics, version)
                )
        self._published = now

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._show(str(error), types.MessageType.Error)

    def _show(self, message: str, kind: types.MessageType) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"reviewer: {message}"))


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else traceback.format_exception_only(error)[-1].strip()


def _without_versions(edit: types.WorkspaceEdit) -> types.WorkspaceEdit:
    documents: Any = edit.document_changes
    return types.WorkspaceEdit({each.text_document.uri: each.edits for each in documents})


def serve(options: Options, baseline: bool, language: Language | None) -> None:
    """Talk to an editor on standard input and output, until it leaves."""
    # The protocol gets the two streams to itself, so that no library and no git can read or write there.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    Server(options, baseline, language).start_io(requests, answers)
