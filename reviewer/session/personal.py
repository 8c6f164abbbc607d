"""Keeps what is one person's matter outside the project, such as a draft that is being typed."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from reviewer.engine.fingerprint import digest
from reviewer.project.files import Files
from reviewer.project.record_files import read_if_there
from reviewer.project.workspace import Workspace


def state_folder(name: str) -> Path:
    return user_state_path("reviewer", appauthor=False) / name


def store_state(file: Path, text: str | None) -> None:
    """Write a file in one step, or with None remove it. A home folder may be read-only, so this may fail."""
    with suppress(OSError):
        if text is None:
            file.unlink()
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(file)


class PersonalTexts:
    """Texts by key, a file each, so that two sessions never write the same one by chance."""

    def __init__(self, workspace: Workspace, kind: str) -> None:
        self._folder = state_folder(kind) / digest(str(workspace.root.resolve()))
        self._known: dict[str, str] = {}

    def get(self, key: str) -> str:
        """Return the text that was kept under a key, or an empty one."""
        if key not in self._known:
            self._known[key] = read_if_there(Files(), str(self._folder / digest(key))).decode(
                errors="replace"
            )
        return self._known[key]

    def put(self, key: str, text: str) -> None:
        """Keep a text. An empty one is removed."""
        if text != self.get(key):
            self._known[key] = text
            store_state(self._folder / digest(key), text or None)
