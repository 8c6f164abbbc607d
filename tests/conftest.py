"""Fixtures that run the product as users do: on real files, in a real repository."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import chdir
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings

from reviewer import cli
from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import check
from reviewer.text.messages import current_language, use_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the processes that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

PO_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


class Folder:
    """A project in a temporary folder, which is also the working directory."""

    def __init__(self, root: Path):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def catalogue(self, *entries, name="zh_CN.po", comment="#: page.rst:1"):
        """Writes (msgid, msgstr) entries. The first msgstr is on line 6."""
        quoted = [[json.dumps(text, ensure_ascii=False) for text in entry] for entry in entries]
        body = "".join(f"{comment}\nmsgid {msgid}\nmsgstr {msgstr}\n\n" for msgid, msgstr in quoted)
        return self.write({name: PO_HEADER + body})

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def check(self, *paths, **options):
        """The outcome of a check in this process."""
        return check(make_plan(paths, Options(**options)))

    def found(self, *paths, **options):
        """Each finding as "rule path:line:column"."""
        outcome = self.check(*paths, **options)
        assert outcome.failures == []
        return [f"{f.rule} {f.path}:{f.line}:{f.column}" for f in outcome.findings]

    def run(self, *arguments, env=None, input="", cwd=None):
        """The command, in this process. That is many times quicker than `spawn`."""
        stdin, stdout, stderr = (TextIOWrapper(BytesIO(data), "utf-8") for data in (input.encode(), b"", b""))
        status, language = 0, current_language()
        use_language("en")
        with (
            patch.dict(os.environ, env or {}),
            patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
            chdir(cwd or self.root),
        ):
            try:
                cli.run(list(map(str, arguments)))
            except SystemExit as ending:
                status = ending.code or 0
            finally:
                use_language(language)
        for stream in (stdout, stderr):
            stream.seek(0)
        return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())

    def spawn(self, *arguments, env=None, **options):
        """The command, in a process of its own."""
        command = [sys.executable, "-m", "reviewer", *arguments]
        environment = {**os.environ, "PYTHONUTF8": "1", **(env or {})}
        options = {"capture_output": True, "encoding": "utf-8", "cwd": self.root, "timeout": 120, **options}
        done = subprocess.run(command, env=environment, check=False, **options)
        assert "Traceback" not in str(done.stderr), done.stderr
        return done

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        command = ["git", *identity, *arguments]
        return subprocess.run(
            command, cwd=self.root, check=True, capture_output=True, encoding="utf-8"
        ).stdout

    def commit(self, files=None, message="change"):
        if not (self.root / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("REVIEWER_CACHE_DIR", raising=False)
    monkeypatch.delenv("REVIEWER_NO_CACHE", raising=False)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("REVIEWER_LANGUAGE", "en")  # whatever the developer's locale
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))  # a session's bookmark
    return Folder(root)


@pytest.fixture
def needs():
    """Finds a program. Without it the test is skipped, except in CI, where everything must run."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if not path:
            (pytest.fail if os.environ.get("REVIEWER_FULL_TESTS") else pytest.skip)(
                f"{names[0]} is not installed"
            )
        return path

    return find
