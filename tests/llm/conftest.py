"""A scripted server on loopback, for good answers and for the faults that a real one will not produce."""

import json
import os
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from subprocess import CompletedProcess

import pytest
from click.testing import CliRunner

from reviewer.cli.app import app


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test meets the user's cache, server or key."""
    if not find_spec("openai"):
        (pytest.fail if os.environ.get("REVIEWER_FULL_TESTS") else pytest.skip)(
            "the model extra is not installed"
        )
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def run(folder):
    """The command in this process, which spares each run the second that importing the client takes."""

    def invoke(*arguments, env=None):
        done = CliRunner().invoke(app, arguments, env=env, catch_exceptions=False)
        return CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)

    return invoke


class Scripted(ThreadingHTTPServer):
    """Notes what it is sent.

    `translations` and `faults` give the answer for a source text and for a Chinese text. A list of
    translations is used up one by one. `on_request(handler)` replaces all that.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = ("--model", "scripted", "--model-url", self.url)
        self.requests, self.translations, self.faults = [], {}, {}
        self.closing = threading.Event()
        self.on_request = Handler.answer

    @property
    def items(self):
        return [item for request in self.requests for item in request.items]

    def answer_to(self, item):
        if "source" not in item:
            return {"id": item["id"], "faults": self.faults.get(item["zh"], [])}
        text = self.translations.get(item["source"])
        if isinstance(text, list):
            text = text.pop(0) if len(text) > 1 else text[0]
        return {"id": item["id"], "translation": text}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.items = json.loads(self.body["messages"][-1]["content"])["items"]
        self.server.requests.append(self)
        with suppress(ConnectionError):
            self.server.on_request(self)

    def answers(self):
        return json.dumps({"answers": list(map(self.server.answer_to, self.items))}, ensure_ascii=False)

    def answer(self):
        self.say(self.answers())

    def say(self, content, finish_reason="stop"):
        message = {"role": "assistant", "content": content}
        self.reply(200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})

    def fail(self, status, message="", **headers):
        self.reply(status, {"error": {"message": message}}, **{"retry-after-ms": "1", **headers})

    def reply(self, status, body, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Scripted() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()


@pytest.fixture
def model():
    with serving() as server:
        yield server


@pytest.fixture
def bystander():
    """A second server, which the user has not named."""
    with serving() as server:
        yield server


@pytest.fixture(scope="session")
def real_model():
    """The options that name a real server. CI runs the tests that need one in a step of their own."""
    url = os.environ.get("REVIEWER_TEST_MODEL_URL")
    if not url:
        pytest.skip("no language model: run `.ci/model PORT` and set REVIEWER_TEST_MODEL_URL")
    return "--model", "smollm2", "--model-url", url
