"""The LanguageTool that the command starts for itself."""

import os
import signal
import subprocess
import sys
import threading
import time
import zipfile
from pathlib import Path

import pytest

from reviewer.engine.families.grammar import download
from reviewer.engine.plan import Options, make_plan

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the fake java is a shell script")


@pytest.fixture(autouse=True)
def downloads(folder, fake, monkeypatch):
    """Takes the place of the library's download host, and has no files."""
    fake.on_get = lambda handler: handler.reply(404, b"")
    monkeypatch.setenv("LTP_DOWNLOAD_HOST_NEW_RELEASES", f"{fake.url}/")
    monkeypatch.setattr("language_tool_python.download_lt.BASE_URL_NEW_RELEASES", f"{fake.url}/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    folder.write({"page_en.md": "It is a example on Github.\n"})
    return fake.paths


@pytest.fixture
def jar():
    from reviewer.project.languagetool.library import LOCAL_VERSION

    path = Path(os.environ["LTP_PATH"], f"LanguageTool-{LOCAL_VERSION}", "languagetool-server.jar")
    path.parent.mkdir(parents=True)
    path.touch()
    return path


@pytest.fixture
def java(tmp_path, monkeypatch):
    """Puts a `java` first on PATH. Gives the file in which each start notes its process."""

    def install(then="", version="17.0.1"):
        script, starts = tmp_path / "bin" / "java", tmp_path / "starts"
        script.parent.mkdir()
        starts.touch()
        script.write_text(
            f'#!/bin/sh\n[ "$1" = -version ] && echo \'openjdk version "{version}"\' && exit\n'
            f"echo $$ >> '{starts}'\n{then}\n"
        )
        script.chmod(0o755)
        monkeypatch.setenv("PATH", f"{script.parent}{os.pathsep}{os.environ['PATH']}")
        return starts

    return install


@pytest.fixture(scope="session")
def real_jars(server):
    command = [Path(__file__).parents[3] / ".ci" / "languagetool", "--jars"]
    return Path(subprocess.check_output(command, text=True).strip())


def is_running(starts):
    import psutil

    return any(psutil.pid_exists(int(pid)) for pid in starts.read_text().split())


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def refusal(folder):
    done = folder.spawn("check", "--grammar")
    assert done.returncode == 2
    assert "glossary/case" in done.stdout
    return done.stderr


def test_a_real_one_starts_ends_and_is_not_needed_again(folder, real_jars, jar, java, needs):
    classes = "\n ".join(f"{path.as_uri()} " for path in sorted(real_jars.glob("*.jar")))
    with zipfile.ZipFile(jar, "w") as archive:
        archive.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\nClass-Path: {classes}\n")
    starts = java(f"exec '{needs('java')}' -Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \"$@\"")
    for _ in range(2):
        assert folder.found(select=["grammar"]) == ["grammar/EN_A_VS_AN page_en.md:1:7"]
        assert len(starts.read_text().split()) == 1
        assert not is_running(starts)


def test_without_java_nothing_is_downloaded(folder, downloads, monkeypatch):
    monkeypatch.setenv("PATH", str(folder.root))
    assert "needs Java 17 or newer, and none was found" in refusal(folder)
    assert downloads == []


@pytest.mark.parametrize("version", ["11.0.2", "1.8.0_392", "unknown"])
def test_an_old_java(folder, jar, java, version):
    starts = java(version=version)
    assert "needs Java 17" in refusal(folder)
    assert starts.read_text() == ""


def test_the_download_is_announced_before_it_is_tried(folder, fake, java):
    java()
    note, error = (line for line in refusal(folder).splitlines() if "LanguageTool" in line)
    assert note.startswith("note: downloading LanguageTool")
    assert fake.url in note
    assert os.environ["LTP_PATH"] in note
    assert error.startswith("error: cannot download LanguageTool")


def test_a_ui_downloads_only_while_it_can_say_so(folder, java, downloads, capfd):
    java()
    outcomes = []
    thread = threading.Thread(target=lambda: outcomes.append(folder.check(grammar=True)))
    thread.start()
    thread.join()
    assert "not downloaded yet" in str(outcomes[0].failures[0])
    assert (downloads, capfd.readouterr().err) == ([], "")
    download(make_plan([], Options(grammar=True)))
    assert len(downloads) == 1
    assert "downloading LanguageTool" in capfd.readouterr().err


def test_a_jar_that_dies_is_started_once(folder, jar, java):
    starts = java("echo 'Could not find or load main class' >&2; exit 1")
    assert "Could not find or load main class" in refusal(folder)
    assert len(starts.read_text().split()) == 1


def test_a_java_that_never_listens_is_ended(folder, jar, java, monkeypatch):
    starts = java("exec sleep 300")
    monkeypatch.setenv("REVIEWER_LANGUAGETOOL_TIMEOUT", "2")
    assert "did not start in 2 s" in refusal(folder)
    assert not is_running(starts)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_java_outlives_the_command(jar, java, name):
    starts = java("exec sleep 300")
    command = [sys.executable, "-m", "reviewer", "check", "--grammar"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
    ) as process:
        eventually(lambda: is_running(starts) or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        assert is_running(starts)
        process.send_signal(getattr(signal, name))
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert not is_running(starts) if name == "SIGINT" else eventually(lambda: not is_running(starts))
