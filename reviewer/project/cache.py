"""Keeps a server's answers in the user's cache folder, outside any project."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec
from platformdirs import user_cache_path

T = TypeVar("T")

_KEPT_SECONDS = 90 * 86_400
_SCHEMA = """
CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, remarks BLOB, stored INTEGER) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_age ON answers (stored);
"""


class Cache(Generic[T]):
    """Answers by a digest of the text and of `configuration`, which is all else that they depend on."""

    def __init__(self, name: str, configuration: str, kind: type[T]) -> None:
        self.path = user_cache_path("reviewer", appauthor=False) / f"{name}.sqlite"
        self._configuration, self._kind = configuration, kind

    def get(self, texts: Iterable[str]) -> dict[str, T]:
        found = {}
        with self._ignoring_errors(), self._open() as database:
            for text in texts:
                query = database.execute("SELECT remarks FROM answers WHERE key = ?", (self._key(text),))
                for (answer,) in query.fetchall():
                    found[text] = msgspec.json.decode(answer, type=self._kind)
        return found

    def put(self, answers: Mapping[str, T]) -> None:
        now = int(time.time())
        rows = [(self._key(text), msgspec.json.encode(answer), now) for text, answer in answers.items()]
        with self._ignoring_errors(), self._open() as database, database:
            database.execute("DELETE FROM answers WHERE stored < ?", (now - _KEPT_SECONDS,))
            database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return sha256(f"{self._configuration}\0{text}".encode(errors="replace")).digest()[:16]

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """Yield a new connection, since one cannot be shared between threads or processes."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path)) as database:
            database.executescript(_SCHEMA)
            yield database

    @contextmanager
    def _ignoring_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):
            pass  # read-only, full, or locked for seconds
        except (sqlite3.DatabaseError, msgspec.DecodeError):
            with suppress(OSError):
                self.path.unlink()  # damaged
