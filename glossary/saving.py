"""Writes a file wholly or not at all."""

import os
import shutil
from pathlib import Path

from glossary.errors import GlossaryError


def is_read_only(path: Path) -> bool:
    # root passes `os.access` whatever the mode says.
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def save(path: Path, data: bytes) -> None:
    """Replace a file in one step. A symbolic link stays a link, and a file keeps its permissions."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    if is_read_only(target):
        raise GlossaryError("cannot be written: it is read-only", path.as_posix())
    try:
        try:
            draft.unlink(missing_ok=True)  # left by a killed process, whose id a container gives out again
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GlossaryError(f"cannot be written: {error.strerror}", path.as_posix()) from None
