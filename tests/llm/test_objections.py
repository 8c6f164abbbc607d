"""`check --model`: what becomes of the model's objections, and what is sent for them."""

import json

import pytest

from reviewer.engine.families.llm import read_ahead
from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import check
from reviewer.llm.server import Server
from reviewer.rules.objections import RULE

EN = "# Proxy\n\nThe server trusts the proxy, and the proxy logs each visit.\n\n```\nstart\n```\n"
TEXT = "代理信任\n服务器，而代理会记录每次访问。"
ZH = f"# 代理\n\n{TEXT}\n\n```\nstart\n```\n"
SWAPPED = {
    "quote": "代理信任服务器",
    "reason": "Subject and object are swapped.",
    "suggestion": "服务器信任代理",
}


@pytest.fixture
def project(folder, model):
    model.faults[TEXT] = [SWAPPED]
    return folder.write({"en/proxy.md": EN, "zh/proxy.md": ZH})


@pytest.fixture
def server(model):
    return Server("scripted", model.url, 100_000, 2, 30)


def test_a_warning_has_the_words_the_reason_and_a_wording(project, model):
    done = project.run("check", "--format", "json", *model.options)
    [finding] = json.loads(done.stdout)["findings"]
    assert (done.returncode, finding["rule"], finding["severity"]) == (0, "meaning/model", "warning")
    assert finding["message"] == '"代理信任服务器": Subject and object are swapped.'
    assert [finding[name] for name in ("line", "column", "end_line", "end_column")] == [3, 1, 4, 4]
    assert finding["fix"]["safe"] is False
    assert [item["en"] for item in model.items] == ["Proxy", EN.splitlines()[2]]
    assert "suggested: 服务器信任代理" in project.run("check", *model.options).stdout


def test_no_fix_is_made_on_the_models_word(project, run, model):
    assert "meaning/model" in run("check", "--fix", "--unsafe-fixes", *model.options).stdout
    assert project.read("zh/proxy.md") == ZH


def test_the_rules_examples(folder, model, server):
    [wrong], [right] = RULE.invalid, RULE.valid
    model.faults[wrong.zh] = [SWAPPED]
    folder.catalogue((wrong.en, wrong.zh), (right.en + " ", right.zh + " "))
    assert folder.found(model=server, select=[RULE.name]) == ["meaning/model zh_CN.po:6:9"]


@pytest.mark.parametrize(
    "change",
    [{"quote": "网关"}, {"quote": " "}, {"quote": "rust"}, {"reason": ""}, {"suggestion": "代理信任服务器"}],
)
def test_an_objection_is_dropped_if_its_words_are_not_there_or_it_says_nothing(
    project, model, server, change
):
    model.faults[TEXT] = [SWAPPED | change]
    assert project.found(model=server) == []


@pytest.mark.parametrize(
    "change",
    [
        {"quote": "代理"},
        {"suggestion": "服务器信任代理，而代理会记录每次访问。"},
        {"suggestion": "[服务器](https://example.org)信任代理"},
        {"suggestion": None},
    ],
)
def test_a_wording_that_does_not_fit_its_place_is_no_fix(project, model, server, change):
    model.faults[TEXT] = [SWAPPED | change]
    [finding] = project.check(model=server).findings
    assert finding.fix is None


def test_the_models_words_cannot_steer_the_terminal(project, run, model):
    model.faults[TEXT] = [SWAPPED | {"reason": "Bad.\x1b[2J\n::error::x"}]
    lines = run("check", "--format", "concise", *model.options).stdout.splitlines()
    assert lines[0].endswith("Bad.[2J ::error::x [meaning/model]")


def test_an_objection_to_a_msgid_stands_at_its_translation(folder, model, server):
    model.faults["代理会记录访问。"] = [{"quote": "each", "reason": "It is lost.", "suggestion": "每次"}]
    folder.catalogue(("The proxy logs each visit.", "代理会记录访问。"))
    [finding] = folder.check(model=server).findings
    assert (finding.line, finding.fix) == (6, None)


def test_one_defect_is_one_finding(folder, model, server):
    entries = ("Wait for 30 seconds.", "等待 20 秒。"), ("The cache is enabled by default.", "缓存默认禁用。")
    model.faults[entries[0][1]] = [{"quote": "20 秒", "reason": "It is 30.", "suggestion": "30 秒"}]
    model.faults[entries[1][1]] = [{"quote": "禁用", "reason": "It is on.", "suggestion": "启用"}] * 2
    found = folder.catalogue(*entries).found(model=server, hints=True)
    assert [each.split()[0] for each in found] == ["drift/number", "meaning/model"]


def test_a_baseline_quiets_it_whatever_the_reason_and_outlives_a_check_without_the_model(project, run, model):
    run("baseline", *model.options)
    assert "no longer" not in run("check").stderr
    model.faults[TEXT] = [SWAPPED | {"reason": "It is the other way round."}]
    assert "meaning/model" not in run("check", "--model-refresh", *model.options).stdout


def test_since_sends_only_what_the_branch_touched(project, model, server):
    project.commit({"zh/proxy.md": ZH.replace("记录", "记下")}).git("switch", "--quiet", "--create", "work")
    project.commit({"zh/proxy.md": ZH})
    assert project.found(model=server, since="main") == ["meaning/model zh/proxy.md:3:1"]
    assert [item["zh"] for item in model.items] == [TEXT]


@pytest.mark.parametrize(
    "files",
    [
        {"reviewer.toml": '[per-path-ignores]\n"zh/proxy.md" = ["meaning"]\n'},
        {"zh/proxy.md": ZH.replace("\n\n代理", "\n\n<!-- reviewer: ignore meaning/model -->\n代理")},
    ],
)
def test_text_whose_findings_are_ignored_is_not_sent(project, model, server, files):
    assert project.write(files).found(model=server) == []
    assert TEXT not in [item["zh"] for item in model.items]


def test_a_model_that_only_chatters_is_a_failure_and_no_clean_result(project, run, model):
    model.on_request = lambda request: request.say("Looks good to me!")
    done = run("check", *model.options)
    assert (done.returncode, len(model.requests)) == (2, 3)
    assert "zh/proxy.md:1: the model has not read this text and 1 more: the reply is chatter" in done.stderr


def test_a_plan_that_was_read_ahead_sends_nothing_more(project, model):
    plan = read_ahead(make_plan([], Options(model=Server("scripted", model.url, 1000, 1, 30, refresh=True))))
    assert [finding.rule for finding in check(plan).findings] == ["meaning/model"]
    assert len(model.requests) == 1


def test_selecting_the_rule_needs_a_model(project):
    done = project.run("check", "--select", "meaning/model")
    assert (done.returncode, done.stderr) == (2, "error: meaning/model needs --model NAME\n")
