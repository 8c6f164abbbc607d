"""Where text goes, how much of it, and what happens when the server fails."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading

import pytest

from reviewer.llm.server import Server

KEY = "sk-test-0123456789abcdefghij"
WITH_KEY = {"OPENAI_API_KEY": KEY}


@pytest.fixture
def project(folder):
    """One finding of drift, and 40 entries: four requests."""
    steps = [(f"Do step {number}.", f"执行第 {number} 步。") for number in range(100, 139)]
    return folder.catalogue(("Wait for 30 seconds.", "等待 20 秒。"), *steps)


def test_without_the_option_nothing_is_sent_and_the_client_is_not_imported(project, model):
    project.write({"reviewer.toml": 'extend-select = ["meaning/model"]\n'})
    done = project.run(
        "check", env={"OPENAI_BASE_URL": model.url, "PYTHONPROFILEIMPORTTIME": "1", **WITH_KEY}
    )
    assert "meaning/model is only checked with --model NAME" in done.stderr
    assert not re.search(r"\| +(openai|httpx)", done.stderr)
    assert model.requests == []


def test_there_is_no_default_server_and_no_file_can_name_one(project, model):
    # With no extra to be found, even a faulty guard could not reach a default server.
    hidden = "import sys; sys.modules['openai'] = None; from reviewer.cli import main; main()"
    project.write({".env": f"OPENAI_BASE_URL={model.url}\n"})
    command = [sys.executable, "-c", hidden, "check", "--model", "scripted"]
    done = subprocess.run(command, env=os.environ | WITH_KEY, capture_output=True, text=True, check=False)
    assert (done.returncode, "--model needs a server" in done.stderr) == (2, True)
    done = subprocess.run([*command, "--model-url", model.url], capture_output=True, text=True, check=False)
    assert (done.returncode, "pip install '.[model]'" in done.stderr) == (2, True)
    project.write({"reviewer.toml": f'model = "scripted"\nmodel-url = "{model.url}"\n'})
    assert (project.run("check").returncode, model.requests) == (2, [])


def test_the_environment_gives_the_address_and_the_key_and_the_flag_wins(project, run, model, bystander):
    run("check", "--model", "scripted", env={"OPENAI_BASE_URL": model.url + "/", **WITH_KEY})
    assert {(r.path, r.headers["Authorization"]) for r in model.requests} == {
        ("/v1/chat/completions", f"Bearer {KEY}")
    }
    run("check", "--model-refresh", *model.options, env={"OPENAI_BASE_URL": bystander.url})
    assert (len(model.requests), bystander.requests) == (8, [])


@pytest.mark.parametrize(
    "form", ["{}/v1", "ftp://{}", "http://me:secret@{}", "http://{}/?key=secret", "http://{}x"]
)
def test_a_bad_address_is_refused_and_not_repeated(project, model, form):
    done = project.run("check", "--model", "m", "--model-url", form.format(f"127.0.0.1:{model.server_port}"))
    assert (done.returncode, model.requests) == (2, [])
    assert done.stderr.startswith("error: --model-url")
    assert "secret" not in done.stderr


def test_neither_a_redirect_nor_a_proxy_takes_the_text_elsewhere(project, run, model, bystander):
    model.on_request = lambda request: request.fail(307, Location=f"{bystander.url}/chat/completions")
    proxy = {"http_proxy": bystander.url.removesuffix("/v1"), "no_proxy": "", "NO_PROXY": ""}
    done = run("check", *model.options, env=proxy)
    assert (done.returncode, "redirects" in done.stderr) == (2, True)
    assert (len(model.requests), bystander.requests) == (1, [])


def test_it_says_what_it_sends_and_a_second_run_is_free(project, run, model):
    first, second = run("check", *model.options), run("check", *model.options)
    assert re.fullmatch(
        rf"note: sending 40 texts \([\d,]+ characters\) to scripted at {model.url}\n", first.stderr
    )
    assert (second.stdout, second.stderr, len(model.requests)) == (first.stdout, "", 4)
    project.write({"zh_CN.po": project.read("zh_CN.po").replace("等待", "请等")})
    assert "1 text " in run("check", *model.options).stderr
    assert "40 texts" in run("check", *model.options, "--model", "another").stderr


def test_a_few_requests_run_at_once(project, model):
    together = threading.Barrier(3, timeout=30)
    model.on_request = lambda request: (model.requests[1:] and together.wait(), request.answer())
    assert project.check(model=Server("scripted", model.url, 100_000, 3, 60)).failures == []


def test_the_limit_holds_and_the_next_run_goes_on(project, run, model):
    nothing = run("check", *model.options, "--model-limit", "0")
    assert (nothing.returncode, "40 texts" in nothing.stderr, model.requests) == (2, True, [])
    first = run("check", *model.options, "--model-limit", "1000")
    assert (first.returncode, "over the limit of 1,000" in first.stderr) == (2, True)
    assert 0 < sum(len(item["en"] + item["zh"]) for item in model.items) < 1000
    assert run("check", *model.options, "--model-limit", "1000").returncode == 1
    assert len(model.items) == 40


def dribble(request):
    request.send_response(200)
    request.end_headers()
    while not request.server.closing.wait(0.1):
        request.wfile.write(b" ")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda request: request.fail(429, f"slow down, {KEY}"), 'HTTP 429 "slow down, [key]": too many'),
        (lambda request: request.fail(401, f"wrong key {KEY[:12]}***"), "HTTP 401: check OPENAI_API_KEY"),
        (lambda request: request.fail(403, f"{KEY[:12]}*** is expired"), 'HTTP 403 "[key] is expired"'),
        (lambda request: request.reply(404, {"error": "no such model"}), 'HTTP 404 "no such model"'),
        (lambda request: request.reply(502, b"<html>"), "HTTP 502"),
        (lambda request: request.reply(200, b"<html>"), "did not reply with a chat completion"),
        (lambda request: request.reply(200, {"choices": []}), "did not reply with a chat completion"),
        (lambda request: request.say("x" * 5_000_000), "more than 4 MB"),
        (lambda request: request.connection.shutdown(socket.SHUT_RDWR), "cannot be reached"),
        (lambda request: request.server.closing.wait(), "timed out"),
        (dribble, "timed out"),
    ],
)
def test_a_failure_is_one_clear_error_beside_the_other_findings(project, run, model, fault, message):
    model.on_request = fault
    seconds = "1" if message == "timed out" else "60"
    done = run("check", *model.options, "--model-timeout", seconds, env=WITH_KEY)
    assert (done.returncode, "drift/number" in done.stdout) == (2, True)
    _, error = done.stderr.splitlines()
    assert error.startswith(f"error: the model's server at {model.url} ")
    assert message in error
    assert KEY[:12] not in done.stdout + done.stderr
    assert len(model.requests) <= 3


def test_a_dead_server_is_named(project):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        done = project.run("check", "--model", "m", "--model-url", url)
    assert (done.returncode, "drift/number" in done.stdout) == (2, True)
    assert f"{url} cannot be reached" in done.stderr


def test_a_key_that_no_header_can_hold_is_not_printed(project, model):
    done = project.run("check", *model.options, env={"OPENAI_API_KEY": f"{KEY}\n密"})
    assert (done.returncode, KEY in done.stderr, model.requests) == (2, False, [])


@pytest.mark.parametrize(
    "serve",
    [
        lambda request: request.fail(429) if len(request.server.requests) == 1 else request.answer(),
        lambda request: (
            request.fail(400, "unsupported") if "temperature" in request.body else request.answer()
        ),
        lambda request: request.say(f"<think>Hm.</think>\n```json\n{request.answers()}\n```"),
        lambda request: request.say("{", "length") if request.items[1:] else request.answer(),
    ],
    ids=["busy once", "no options", "thinking and a fence", "only one at a time"],
)
def test_a_servers_habits_are_no_failure(project, model, serve):
    model.on_request = serve
    assert project.check(model=Server("scripted", model.url, 100_000, 2, 60)).failures == []


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_loses_no_answer(project, model):
    stalled = threading.Event()
    model.on_request = lambda r: (stalled.set(), model.closing.wait()) if model.requests[2:] else r.answer()
    command = [sys.executable, "-m", "reviewer", "check", *model.options, "--model-jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert stalled.wait(60)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    model.on_request = lambda request: request.answer()
    assert "sending 16 texts" in project.run("check", *model.options).stderr
