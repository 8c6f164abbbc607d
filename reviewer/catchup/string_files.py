"""Makes a string file's new bytes from answers. An answer for a key that it lacks adds that key."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from reviewer.catchup.slots import Composed, Slot, Translation
from reviewer.engine.load import load_pair
from reviewer.engine.string_files import read_strings
from reviewer.fixes import file_fix, splice
from reviewer.formats.edit import WithheldError
from reviewer.formats.strings.keys import StringFile
from reviewer.formats.strings.members import Additions, only_with, removals
from reviewer.model import Edit, InputError, other
from reviewer.model.wording import Text, verbatim
from reviewer.project.decoding import decode_source
from reviewer.project.workspace import Workspace

_Texts = Mapping[str, str]  # by key; an empty one takes the key out
_Step = Callable[[StringFile, _Texts], list[Edit]]


def compose_strings(
    translation: Translation, answers: Mapping[Slot, str], data: bytes, workspace: Workspace
) -> Composed:
    """Return the file with the answers in it. `data` is the file now, or the original's for a new one."""
    language, path = translation.language, translation.path
    original = read_strings(translation.original.source, other(language))
    source = translation.page.source if translation.page else replace(translation.original.source, path=path)
    file = read_strings(source, language)
    assert original, "it has slots"
    assert file, "it has slots"
    own_keys = {block.span: key for key, block in file.blocks.items()}
    slots = {own_keys[slot.current.span] if slot.current else _key(slot): slot for slot in answers}
    texts = {key: answers[slot] for key, slot in slots.items()}
    draft = _Draft(file, data)
    if translation.page:
        draft.make(_changes, {key: text for key, text in texts.items() if text and file.value(key)})
        draft.make(partial(_additions, original), {k: text for k, text in texts.items() if not file.value(k)})
        draft.make(removals, {key: text for key, text in texts.items() if not text})
    else:
        draft.start(texts)
    pair = load_pair(translation.unit, workspace.with_texts({path: draft.data}))
    now = {link.message.context: link for link in pair.links if link.message}
    written = {
        slot: block for slot in answers if _key(slot) in now for block in now[_key(slot)].side(language)
    }
    return Composed(draft.data, pair, written, {slots[key]: why for key, why in draft.refused.items()})


def _key(slot: Slot) -> str:
    return (slot.link.message and slot.link.message.context) or ""


def _changes(file: StringFile, texts: _Texts) -> list[Edit]:
    return [edit for key, text in texts.items() for edit in _change(file, key, text)]


def _change(file: StringFile, key: str, text: str) -> Iterator[Edit]:
    member = file.trails[key][-1]
    if block := file.blocks.get(key):
        yield from file.format.place(block, [Edit(0, len(block.text), text)], typed=True)
    elif member.value.members:
        raise WithheldError("this key holds other keys here; change it in an editor")
    else:
        yield file.format.replacement(file.source, member, text)


def _additions(original: StringFile, file: StringFile, texts: _Texts) -> list[Edit]:
    return Additions(original, file).edits(texts)


def _strings(file: StringFile) -> dict[str, str]:
    return {key: block.text for key, block in file.blocks.items()}


class _Draft:
    """A file that takes only the edits after which it has exactly the expected strings."""

    def __init__(self, file: StringFile, data: bytes) -> None:
        self.file, self.data = file, data
        self.refused: dict[str, Text] = {}

    def make(self, step: _Step, texts: _Texts) -> None:
        """Make a step's edits. If they fail together, each half is tried, down to the key that fails."""
        if not texts:
            return
        expected = {key: text for key, text in {**_strings(self.file), **texts}.items() if text}
        try:
            self._take(step(self.file, texts), expected)
        except WithheldError as error:
            keys = list(texts)
            if len(keys) == 1:
                self.refused[keys[0]] = verbatim(error.failure.message)
            for half in (keys[: len(keys) // 2], keys[len(keys) // 2 :]) if len(keys) > 1 else ():
                self.make(step, {key: texts[key] for key in half})

    def start(self, texts: _Texts) -> None:
        """Make a new file from the original's, with only the keys that are answered."""
        file = self.file
        try:
            self._take(only_with(file, file, file.top, {file.trails[k][-1]: texts[k] for k in texts}), texts)
        except WithheldError as error:
            self.refused = dict.fromkeys(texts, verbatim(error.failure.message))

    def _take(self, edits: list[Edit], expected: _Texts) -> None:
        old = self.file.source
        data = splice(self.data, old, [fix] if (fix := file_fix(old, edits)) else [])
        try:
            file = read_strings(decode_source(old.path, data), self.file.language)
        except InputError:
            file = None
        if not file or _strings(file) != expected or len(file.flaws) > len(self.file.flaws):
            raise WithheldError("it cannot be written without changing other keys; write it in an editor")
        self.file, self.data = file, data
