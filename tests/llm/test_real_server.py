"""A real server with a tiny model. It knows little Chinese, so this tests the protocol and the refusals."""

import json

from reviewer.llm.client import Client
from reviewer.llm.protocol import object_schema
from reviewer.llm.server import Server

PATIENT = ("--model-timeout", "600")


def test_the_server_keeps_to_a_schema_and_says_when_text_is_too_long(real_model):
    client = Client(Server(real_model[1], real_model[3], 0, 1, 600))
    schema = object_schema({"capital": {"enum": ["Berlin", "Paris", "Rome"]}})
    reply = client.chat("Answer in JSON.", "What is the capital of France?", schema)
    assert (json.loads(reply.text), reply.cut_off) == ({"capital": "Paris"}, False)
    assert "too long" in client.chat("Answer in JSON.", "缓存 " * 5000, schema).declined
    client.close()


def test_check_has_a_pair_read_and_the_second_run_is_free(folder, run, real_model):
    folder.catalogue(("Wait for 30 seconds.", "等待 20 秒。"))
    first, second = (run("check", *real_model, *PATIENT) for _ in range(2))
    assert "sending 1 text" in first.stderr
    assert "the model's server" not in first.stderr
    assert "drift/number" in first.stdout
    assert (second.stdout, "sending" in second.stderr) == (first.stdout, False)


def test_draft_refuses_what_is_no_translation(folder, run, real_model):
    # Its translation takes more tokens than the server allows a reply.
    text = "Stop the server before you upgrade, and copy the whole data folder to another disk. " * 6
    before = folder.catalogue((text.strip(), "")).read("zh_CN.po")
    done = run("draft", *real_model, *PATIENT)
    assert (done.returncode, folder.read("zh_CN.po")) == (1, before)
    assert "once more" in done.stderr
    assert "refused: zh_CN.po:" in done.stderr
