"""An editor made of pytest-lsp's client. It keeps its buffers as an editor does, in UTF-16."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pytest_lsp import client_capabilities, make_test_lsp_client


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def index_of(text, position):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)
    before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
    assert units(before) == position.character
    assert not re.search("[\r\n]", before)
    return len("".join(lines[: position.line]) + before)


def with_edits(text, edits):
    spans = [(index_of(text, e.range.start), index_of(text, e.range.end), e.new_text) for e in edits]
    for start, end, new in reversed(spans):
        text = text[:start] + new + text[end:]
    return text


class Editor:
    def __init__(self, folder, client):
        self.folder, self.client, self.texts, self._version = folder, client, {}, 0

    def uri(self, name):
        return from_fs_path(str(self.folder.root / name))

    def name(self, uri):
        return to_fs_path(uri).removeprefix(f"{self.folder.root}/")

    def text(self, name):
        return self.texts[name] if name in self.texts else self.folder.read(name)

    def type(self, name, text=None):
        """Opens a file, or gives an open one a new text."""
        self._version += 1
        uri, text = self.uri(name), self.text(name) if text is None else text
        if name in self.texts:
            document = types.VersionedTextDocumentIdentifier(self._version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(uri, "markdown", self._version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self._document(name)))

    def words(self, name, where):
        text = self.text(name)
        return text[index_of(text, where.start) : index_of(text, where.end)]

    async def sees(self, name, *expected):
        """Waits until the diagnostics are these, each as its rule and the words that it marks."""
        for _ in range(1200):
            shown = self.client.diagnostics.get(self.uri(name))
            try:
                found = shown and [f"{each.code} {self.words(name, each.range)}" for each in shown]
            except (AssertionError, IndexError, UnicodeError):  # they are for an older text
                found = None
            if found is not None and sorted(found) == sorted(expected):
                return shown
            await asyncio.sleep(0.025)
        pytest.fail(f"{name} shows {found}; the messages are {self.client.messages}")

    def at(self, name, words):
        """Gives the range of some words."""
        text = self.text(name)

        def position(index):
            lines = re.split("\r\n|\n", text[:index])
            return types.Position(len(lines) - 1, units(lines[-1]))

        return types.Range(position(text.index(words)), position(text.index(words) + len(words)))

    async def ask(self, request, name, words):
        """Makes a request with the cursor after some words."""
        method = f"textDocument/{request}"
        params = types.METHOD_TO_TYPES[method][2](self._document(name), self.at(name, words).end)
        return await self.client.protocol.send_request_async(method, params)

    async def actions(self, name, words, only=None):
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(self._document(name), self.at(name, words), context)
        return await self.client.text_document_code_action_async(params)

    async def choose(self, name, words, title):
        await self.run(next(each for each in await self.actions(name, words) if title in each.title))

    async def run(self, action):
        if command := action.command:
            params = types.ExecuteCommandParams(command.command, command.arguments)
            await self.client.workspace_execute_command_async(params)
        elif edit := action.edit or (await self.client.code_action_resolve_async(action)).edit:
            by_uri = edit.changes or {each.text_document.uri: each.edits for each in edit.document_changes}
            for uri, edits in by_uri.items():
                self.type(self.name(uri), with_edits(self.text(self.name(uri)), edits))

    def _document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))


@asynccontextmanager
async def editing(folder, files, *options, like="visual-studio-code"):
    folder.write(files)
    client = make_test_lsp_client()
    # lsprotocol takes an action that has a command for a bare command.
    client.protocol._converter.register_structure_hook(
        types.Command | types.CodeAction,
        lambda data, _: client.protocol._converter.structure(data, types.CodeAction),
    )
    await client.start_io(sys.executable, "-m", "reviewer", "lsp", *options)
    params = types.InitializeParams(client_capabilities(like), root_uri=from_fs_path(str(folder.root)))
    await client.initialize_session(params)
    try:
        yield Editor(folder, client)
    finally:
        await client.shutdown_session()
        await client.stop()
