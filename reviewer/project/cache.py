"""Keeps what was costly to find in the user's cache folder. Losing it, in any way, costs only time."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

T = TypeVar("T")

FOLDER_VARIABLE = "REVIEWER_CACHE_DIR"
OFF_VARIABLE = "REVIEWER_NO_CACHE"
MOST_BYTES = 128 << 20  # in each of its files

_DAY = 86_400
_WAIT_SECONDS = 2  # for another run that is writing
_SCHEMA = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, remarks BLOB, stored INTEGER);
CREATE INDEX IF NOT EXISTS by_age ON answers (stored);
"""


def cache_folder(projects: Iterable[Path] = ()) -> Path | None:
    """Return the cache's folder, or None if none is to be used.

    Whoever can commit to a project could put false results into a folder inside it. So such a folder is used
    only if the user has named it.
    """
    if os.environ.get(OFF_VARIABLE):
        return None
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(named).absolute()
    from platformdirs import user_cache_path

    folder = user_cache_path("reviewer", appauthor=False)
    real = Path(os.path.realpath(folder))
    is_inside = any(real.is_relative_to(os.path.realpath(project)) for project in projects)
    return folder if folder.is_absolute() and not is_inside else None


class Store:
    """Bytes by key, in one file. What was not used for `days` goes, and the oldest goes when it is full."""

    def __init__(self, folder: Path | None, name: str, days: int) -> None:
        self.path = folder / f"{name}.sqlite" if folder else None
        self._kept_seconds = days * _DAY

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        found, now, aged = {}, int(time.time()), []
        if not (self.path and os.path.isfile(self.path)):
            return {}
        with self._ignoring_errors(self.path), self._open(self.path) as database:
            database.execute("BEGIN")  # or each query would lock the file anew
            for key in keys:
                query = database.execute("SELECT remarks, stored FROM answers WHERE key = ?", (key,))
                for value, stored in query.fetchall():
                    if isinstance(value, bytes) and isinstance(stored, int):
                        found[key] = value
                        aged += [(now, key)] * (stored < now - _DAY)
            database.commit()
            with database:
                database.executemany("UPDATE answers SET stored = ? WHERE key = ?", aged)
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        now, room, rows = int(time.time()), MOST_BYTES // 2, []
        for key, value in values.items():
            if (room := room - len(value)) >= 0:
                rows.append((key, value, now))
        if not (self.path and rows):
            return
        with self._ignoring_errors(self.path), self._open(self.path) as database, database:
            database.execute("DELETE FROM answers WHERE stored < ?", (now - self._kept_seconds,))
            _make_room(database, sum(len(value) for _, value, _ in rows))
            database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)

    @staticmethod
    @contextmanager
    def _open(path: Path) -> Iterator[sqlite3.Connection]:
        """Yield a new connection, since one cannot be shared between threads or processes."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as database:
            database.executescript(_SCHEMA)
            yield database

    @staticmethod
    @contextmanager
    def _ignoring_errors(path: Path) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):
            pass  # read-only, full, or locked for seconds
        except (sqlite3.DatabaseError, UnicodeError, MemoryError):
            with suppress(OSError):
                path.unlink()  # damaged


def _make_room(database: sqlite3.Connection, wanted: int) -> None:
    """Delete the oldest values until `wanted` bytes fit, and keep the file from growing past its limit."""

    def pragma(name: str) -> int:
        return int(database.execute(f"PRAGMA {name}").fetchone()[0])

    page = pragma("page_size")
    pragma(f"max_page_count = {MOST_BYTES // page}")
    # Pages are seldom full, so a value takes more room than its length.
    while (pragma("page_count") - pragma("freelist_count")) * page + wanted * 3 // 2 > MOST_BYTES * 0.95:
        oldest = "SELECT key FROM answers ORDER BY stored LIMIT 20"
        if not database.execute(f"DELETE FROM answers WHERE key IN ({oldest})").rowcount:
            break


class Cache(Generic[T]):
    """Answers by a digest of the text and of `configuration`, which is all else that they depend on."""

    def __init__(self, store: Store, configuration: str, kind: type[T]) -> None:
        self.store, self._configuration, self._kind = store, configuration, kind

    @classmethod
    def of_server(cls, name: str, configuration: str, kind: type[T]) -> "Cache[T]":
        return cls(Store(cache_folder(), name, days=90), configuration, kind)

    def get(self, texts: Iterable[str]) -> dict[str, T]:
        keys, found = {self._key(text): text for text in texts}, {}
        for key, answer in self.store.get(keys).items():
            with suppress(msgspec.DecodeError, UnicodeError):
                found[keys[key]] = msgspec.json.decode(answer, type=self._kind)
        return found

    def put(self, answers: Mapping[str, T]) -> None:
        with suppress(UnicodeError):  # a file name that is not UTF-8
            self.store.put({self._key(text): msgspec.json.encode(answer) for text, answer in answers.items()})

    def _key(self, text: str) -> bytes:
        return sha256(f"{self._configuration}\0{text}".encode(errors="replace")).digest()[:16]
