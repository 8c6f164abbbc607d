"""What hosted servers really send, played by the scripted one."""

import json

import pytest

STEPS = [(f"Do step {number}.", f"执行第 {number} 步。") for number in range(100, 130)]


@pytest.fixture
def project(folder):
    """Three requests, and no finding."""
    return folder.catalogue(*STEPS)


def error(status, code, message):
    return lambda request: request.reply(status, {"error": {"code": code, "message": message}})


def choice(finish_reason="stop", **message):
    return lambda request: request.reply(
        200, {"choices": [{"message": message, "finish_reason": finish_reason}]}
    )


def only_for(words, fault):
    return lambda request: fault(request) if words in json.dumps(request.items) else request.answer()


MODERATION = error(400, "data_inspection_failed", "Input data may contain inappropriate content.")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (MODERATION, 'content filter refused it "Input data may'),
        (error(400, "invalid_request_error", "Content Exists Risk"), "content filter refused it"),
        (error(400, "invalid_parameter_error", "Range of input length should be [1, 30720]"), "too long"),
        (error(400, 400, "the request exceeds the context size"), "too long"),
        (choice("content_filter", content="{"), "content filter stopped the reply"),
        (choice(content=None, refusal="Not this one."), 'the model refused it "Not this one."'),
        (choice(content=None), "reply is empty"),
    ],
)
def test_a_declined_text_is_skipped_named_and_not_cached(project, run, model, fault, reason):
    model.on_request = only_for("step 103", fault)
    model.faults = {STEPS[4][1]: [{"quote": "执行", "reason": "Wrong verb.", "suggestion": "做"}]}
    done = run("check", *model.options)
    line = project.read("zh_CN.po").splitlines().index(f'msgstr "{STEPS[3][1]}"') + 1
    (complaint,) = [each for each in done.stderr.splitlines() if each.startswith("error")]
    assert complaint.startswith(f"error: zh_CN.po:{line}: the model has not read this text: ")
    assert (reason in complaint, "Wrong verb." in done.stdout, done.returncode) == (True, True, 2)
    assert all(request.body["response_format"]["type"] == "json_schema" for request in model.requests)

    model.requests.clear()
    model.on_request = lambda request: request.answer()
    assert run("check", *model.options).returncode == 0
    assert [item["en"] for item in model.items] == ["Do step 103."]


def test_the_neighbours_of_a_declined_text_are_translated(folder, run, model):
    model.translations = {"Open the lid.": "打开盖子。", "Pour the tea.": "倒茶。"}
    english = "# Tea\n\nOpen the lid.\n\nAdd the gunpowder.\n\nPour the tea.\n"
    folder.write({"en/tea.md": english, "zh/tea.md": "# 茶\n"})
    model.on_request = only_for("gunpowder", MODERATION)
    done = run("draft", "--to", "zh", *model.options)
    assert folder.read("zh/tea.md").split() == ["#", "茶", "打开盖子。", "倒茶。"]
    assert (done.returncode, "en/tea.md:5" in done.stderr, "content filter" in done.stderr) == (1, True, True)
    assert len(model.requests) == 4


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (choice("insufficient_system_resource", content='{"ans'), "(insufficient_system_resource)"),
        (lambda request: request.reply(200, b"\n\n\n"), "sent an empty reply"),
        (lambda request: request.reply(200, {"error": {"message": "Overloaded"}}), '"Overloaded"'),
    ],
)
def test_a_passing_failure_is_tried_again_and_never_cached(project, run, model, fault, reason):
    model.on_request = fault
    done = run("check", *model.options)
    assert (done.returncode, reason in done.stderr, len(model.requests)) == (2, True, 3)
    assert "address" not in done.stderr
    model.on_request = lambda request: request.answer() if model.requests[4:] else fault(request)
    done = run("check", *model.options)
    assert (done.returncode, "sending 30 texts" in done.stderr) == (0, True)


def test_a_forbidden_region_is_not_blamed_on_the_key(project, run, model):
    model.on_request = error(403, "unsupported_country_region_territory", "Region not supported")
    assert run("check", *model.options).stderr.endswith('answered HTTP 403 "Region not supported"\n')


@pytest.mark.parametrize(
    ("refused", "complaint", "kept", "tries"),
    [
        (["json_schema"], "This response_format type is unavailable now", ("json_object", 0), 1),
        (["response_format"], "unknown field", (None, 0), 2),
        (["temperature"], "'temperature' does not support 0", ("json_schema", None), 1),
        (["temperature"], "bad request", ("json_schema", None), 3),
        (["temperature", "response_format"], "bad request", (None, None), 5),
    ],
)
def test_only_the_option_that_a_server_refuses_is_dropped(
    project, run, model, refused, complaint, kept, tries
):
    def serve(request):
        is_refused = any(f'"{word}"' in json.dumps(request.body) for word in refused)
        return request.fail(400, complaint) if is_refused else request.answer()

    model.on_request = serve
    assert run("check", *model.options).returncode == 0
    bodies = [request.body for request in model.requests[tries:]]
    assert [(b.get("response_format", {}).get("type"), b.get("temperature")) for b in bodies] == [kept] * 3


def test_extra_fields_are_sent_and_have_their_own_cached_answers(project, run, model):
    thinking = error(400, "invalid_parameter_error", "parameter.enable_thinking must be set to false")
    model.on_request = lambda r: r.answer() if r.body.get("enable_thinking") is False else thinking(r)
    assert run("check", *model.options).stderr.endswith(": add --model-field enable_thinking=false\n")
    options = [*model.options, "--model-field", "enable_thinking=False"]
    assert run("check", *options).returncode == 0
    more = ["temperature=0.5", "thinking.type=disabled", 'stop=["END"]']
    assert "30 texts" in run("check", *options, *(f"--model-field={each}" for each in more)).stderr
    sent = model.requests[-1].body
    assert (sent["temperature"], sent["thinking"], sent["stop"]) == (0.5, {"type": "disabled"}, ["END"])


@pytest.mark.parametrize("fields", [["enable_thinking"], ["stream=true"], ["=1"], ["a=1", "a.b=2"]])
def test_a_bad_field_is_refused_before_anything_is_sent(project, model, fields):
    done = project.run("check", *model.options, *(f"--model-field={each}" for each in fields))
    assert (done.returncode, done.stderr.startswith("error: --model-field"), model.requests) == (2, True, [])


@pytest.mark.parametrize("thoughts", ["", "Let me see {.\n</think>\n\n", "<think>\n</think>"])
def test_thoughts_are_dropped_but_a_tag_in_the_answer_is_kept(project, run, model, thoughts):
    model.faults = {STEPS[0][1]: [{"quote": "执行", "reason": "Not </think>.", "suggestion": "做"}]}
    model.on_request = lambda request: request.say(thoughts + request.answers())
    done = run("check", *model.options)
    assert (done.returncode, "Not </think>." in done.stdout, len(model.requests)) == (0, True, 3)
