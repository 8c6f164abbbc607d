"""A real LanguageTool where there is one, and a fake for the faults that a real one will not produce."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from urllib.parse import parse_qs
from urllib.request import ProxyHandler, build_opener

import pytest


def _lacking(reason):
    (pytest.fail if os.environ.get("REVIEWER_FULL_TESTS") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test meets the user's cache, server or download."""
    if not find_spec("language_tool_python"):
        _lacking("the grammar extra is not installed")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("LTP_PATH", str(tmp_path / "download"))
    monkeypatch.delenv("REVIEWER_LANGUAGETOOL_URL", raising=False)


@pytest.fixture(scope="session")
def server():
    url = os.environ.get("REVIEWER_TEST_LANGUAGETOOL_URL")
    if not url:
        _lacking("no LanguageTool: run `.ci/languagetool PORT` and set REVIEWER_TEST_LANGUAGETOOL_URL")
    return url.rstrip("/")


class Fake(ThreadingHTTPServer):
    """Notes what it is sent. `on_check(handler, text)` answers a check; by default it finds nothing."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.paths, self.texts, self.version = [], [], "6.8"
        self.closing = threading.Event()
        self.on_get = lambda handler: handler.reply(200, {"software": {"version": self.version}})
        self.on_check = lambda handler, text: handler.reply(200, {"matches": []})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.server.on_get(self)

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.paths.append(self.path)
        self.server.texts.append(parse_qs(self.body.decode())["text"][0])
        self.server.on_check(self, self.server.texts[-1])

    def reply(self, status, body, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def new_fake():
    fakes = []

    def start():
        fakes.append(Fake())
        threading.Thread(target=fakes[-1].serve_forever, args=(0.01,), daemon=True).start()
        return fakes[-1]

    yield start
    for fake in fakes:
        fake.closing.set()
        fake.shutdown()
        fake.server_close()


@pytest.fixture
def fake(new_fake):
    return new_fake()


@pytest.fixture
def relay(fake, server):
    """The real server, behind a fake that notes what is sent."""

    def pass_on(handler, _):
        with build_opener(ProxyHandler({})).open(f"{server}/v2/check", handler.body) as answer:
            handler.reply(200, answer.read())

    fake.on_check = pass_on
    return fake
