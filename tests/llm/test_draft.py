"""`reviewer draft`, against a scripted model."""

import json

import pytest

from glossary.scripts import convert

KEEPS, KEEPS_ZH = "The cache keeps each page.", "缓存会保留每个页面。"
FAILED = "Failed requests are never kept, so the next visitor asks the server again with `GET`."
FAILED_ZH = "失败的请求从不保留，因此下一位访客会用 `GET` 再次询问服务器。"
LAST, LAST_ZH = "Restart it after 30 days.", "请在 30 天后重启。"


def page(*blocks):
    return "\n\n".join(blocks) + "\n"


EN = page("# Cache", KEEPS, FAILED, LAST)
BEHIND = page("# 缓存", KEEPS_ZH, LAST_ZH)
WHOLE = page("# 缓存", KEEPS_ZH, FAILED_ZH, LAST_ZH)


@pytest.fixture
def draft(folder, model, run):
    folder.write({"en/cache.md": EN, "zh/cache.md": BEHIND})
    return lambda *options: run("draft", "--to", "zh", *model.options, *options)


def test_it_writes_a_missing_block_with_the_glossary_the_memory_and_the_neighbours(folder, model, draft):
    earlier = FAILED.replace("never", "not"), FAILED_ZH.replace("从不", "不")
    folder.write({"glossary.toml": '[[term]]\nen = "server"\nzh = "服务器"\n'}).catalogue(earlier)
    model.translations[FAILED] = FAILED_ZH
    done = draft()
    assert (done.returncode, done.stdout) == (0, "Wrote 1 answer to 1 file.\n")
    assert folder.read("zh/cache.md") == WHOLE
    assert f"characters) to scripted at {model.url}" in done.stderr
    [item] = model.items
    assert item["glossary"] == [{"en": "server", "zh": ["服务器"]}]
    assert item["memory"] == [{"en": earlier[0], "zh": earlier[1]}]
    assert [item[name] for name in ("before", "before_translated", "after")] == [KEEPS, KEEPS_ZH, LAST]


def test_diff_writes_nothing_and_the_run_after_it_is_free(folder, model, draft):
    model.translations[FAILED] = FAILED_ZH
    assert f"+{FAILED_ZH}" in draft("--diff").stdout
    assert folder.read("zh/cache.md") == BEHIND
    assert "sending" not in draft().stderr
    assert (folder.read("zh/cache.md"), len(model.requests)) == (WHOLE, 1)


@pytest.mark.parametrize("kind", ["json", "xliff", "po"])
def test_a_work_order_holds_the_answers_for_apply(folder, model, draft, kind):
    model.translations[FAILED] = FAILED_ZH
    order = draft("--format", kind).stdout
    assert folder.read("zh/cache.md") == BEHIND
    folder.run("apply", "-", input=order)
    assert folder.read("zh/cache.md") == WHOLE


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [(FAILED_ZH.replace("`GET`", "`GET"), "markup/"), (FAILED_ZH.replace("GET", "PUT"), 'lacks "GET"')],
)
def test_a_refused_answer_is_tried_once_more_with_the_reason(folder, model, draft, wrong, reason):
    model.translations[FAILED] = [wrong, FAILED_ZH]
    assert draft().returncode == 0
    assert folder.read("zh/cache.md") == WHOLE
    assert (model.items[1]["last_answer"], reason in model.items[1]["refused"]) == (wrong, True)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (f"以下是中文翻译：{FAILED_ZH}", "chatter"),
        (f"{FAILED_ZH}希望这对你有帮助！", "chatter"),
        (FAILED, "not translated"),
        (FAILED.replace("Failed", "失败的"), "not translated"),
        ("失败的请求从不保留，因此下", "cut off"),
        ("...", "empty"),
        (FAILED_ZH * 4, "much more"),
        (f"{FAILED_ZH}\n\n# 新标题", "structure"),
        (f"{FAILED_ZH}<script>go()</script>", "adds"),
        (f"{FAILED_ZH}见 https://example.org", "adds"),
        (None, "exactly one answer"),
    ],
)
def test_a_bad_answer_is_refused_twice_even_with_force(folder, model, draft, answer, reason):
    model.translations[FAILED] = answer
    done = draft("--force")
    assert (done.returncode, folder.read("zh/cache.md"), len(model.requests)) == (1, BEHIND, 2)
    assert reason in done.stderr.partition("refused: en/cache.md:5: ")[2]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (lambda request: request.say(f"Sure! {request.answers()}"), "chatter"),
        (lambda request: request.say(request.answers(), "length"), "cut off"),
        (lambda request: request.say(request.answers()[:-9]), "cut off"),
    ],
)
def test_a_bad_reply_is_refused_and_not_paid_for_again(folder, model, draft, reply, reason):
    model.translations[FAILED], model.on_request = FAILED_ZH, reply
    for done in (draft(), draft()):
        assert (done.returncode, reason in done.stderr) == (1, True)
    assert (folder.read("zh/cache.md"), len(model.requests)) == (BEHIND, 2)
    model.on_request = lambda request: request.answer()
    assert draft("--model-refresh").returncode == 0


def test_whatever_the_model_says_only_the_block_that_was_asked_about_changes(folder, model, draft):
    others = [{"id": name, "translation": "已被替换。", "path": "zh/other.md"} for name in (0, 2, "../x")]
    own = {"id": 1, "translation": FAILED_ZH, "action": "remove", "path": "en/cache.md"}
    model.on_request = lambda request: request.say(json.dumps({"answers": [*others, own], "approve": True}))
    folder.commit()
    assert draft().returncode == 0
    assert (folder.git("status", "--short"), folder.read("zh/cache.md")) == (" M zh/cache.md\n", WHOLE)
    assert "tools" not in model.requests[0].body
    assert FAILED not in model.requests[0].body["messages"][0]["content"]


def test_an_update_is_given_the_change_and_must_be_a_small_edit(folder, model, draft):
    folder.commit({"zh/cache.md": WHOLE.replace("再次询问服务器", "再次向我们的服务器发出询问")})
    before, source = folder.read("zh/cache.md"), FAILED.replace("GET", "HEAD")
    folder.commit({"en/cache.md": EN.replace("GET", "HEAD")})
    smallest = "失败的请求从不保留，因此下一位访客会用 `HEAD` 再次向我们的服务器发出询问。"
    model.translations[source] = ["凡是出错者均不存档，之后来人须以 `HEAD` 重新联系主机。", smallest]
    assert draft().returncode == 0
    assert folder.read("zh/cache.md") == before.replace("GET", "HEAD")
    assert "[-GET-]{+HEAD+}" in model.items[0]["change"]
    assert "rewrites the whole text" in model.items[1]["refused"]


def test_an_unchanged_answer_does_not_approve_a_fuzzy_entry(folder, model):
    before = folder.catalogue((KEEPS, KEEPS_ZH), comment="#, fuzzy").read("zh_CN.po")
    model.translations[KEEPS] = KEEPS_ZH
    done = folder.run("draft", *model.options)
    assert (done.returncode, folder.read("zh_CN.po")) == (0, before)
    assert "only a person approves" in done.stderr
    assert [path.name for path in folder.root.iterdir()] == ["zh_CN.po"]


def test_a_block_that_the_original_lost_is_left_to_a_person(folder, model, draft):
    folder.commit({"zh/cache.md": WHOLE})
    folder.commit({"en/cache.md": page("# Cache", KEEPS, LAST)})
    done = draft("--force")
    assert (done.returncode, folder.read("zh/cache.md"), model.requests) == (0, WHOLE, [])
    assert "1 task left (zh/cache.md:5): only a person removes text" in done.stderr


JOINED = "Stop the `web` service before you upgrade it. Then copy the `data` folder to 2 other disks."
PARTS = "升级之前，请先停止 `web` 服务。", "然后把 `data` 目录复制到另外 3 块磁盘上。"
JOINED_ZH = "".join(PARTS).replace("3", "2")


@pytest.mark.parametrize("answer", ["whole", "unchanged", "refused"])
def test_the_rest_of_a_divided_text_goes_only_when_the_text_was_written_anew(folder, model, draft, answer):
    before = page("# 缓存", KEEPS_ZH, *PARTS, LAST_ZH)
    folder.write({"en/cache.md": page("# Cache", KEEPS, JOINED, LAST), "zh/cache.md": before})

    def answer_to(item):
        assert {item["current"], *item["rest"]} == set(PARTS)
        texts = {"whole": JOINED_ZH, "unchanged": item["current"], "refused": JOINED_ZH.replace("2", "4")}
        return {"id": item["id"], "translation": texts[answer]}

    model.answer_to = answer_to
    assert draft().returncode == (answer == "refused")
    expected = page("# 缓存", KEEPS_ZH, JOINED_ZH, LAST_ZH) if answer == "whole" else before
    assert folder.read("zh/cache.md") == expected


def test_a_text_is_not_shortened_unless_its_other_half_is_written(folder, model, draft):
    first, second = JOINED.replace(" Then", "\nThen").splitlines()
    before = page("# 缓存", KEEPS_ZH, "".join(PARTS), LAST_ZH)
    folder.write({"en/cache.md": page("# Cache", KEEPS, first, second, LAST), "zh/cache.md": before})
    halves = {first: PARTS[0], second: PARTS[1].replace("3", "2")}
    for lacking in halves:
        model.translations = halves | {lacking: ""}
        assert (draft("--model-refresh").returncode, folder.read("zh/cache.md")) == (1, before)
    model.translations = halves
    draft("--model-refresh")
    assert folder.read("zh/cache.md") == page("# 缓存", KEEPS_ZH, *halves.values(), LAST_ZH)


def test_a_new_page_gets_its_code_without_the_model(folder, model, draft):
    code = "```sh\nmake clean\n```"
    folder.write({"zh/cache.md": WHOLE, "en/new.md": page("# Cleaning", "Remove the old files.", code)})
    model.translations = {"Cleaning": "清理", "Remove the old files.": "删除旧文件。"}
    assert draft("--new-pages").returncode == 0
    assert folder.read("zh/new.md") == page("# 清理", "删除旧文件。", code)
    assert [len(request.items) for request in model.requests] == [2]


def test_each_script_of_one_original_gets_its_own_answer(folder, model, draft):
    traditional = [convert(text, "traditional") for text in (BEHIND, FAILED_ZH, WHOLE)]
    folder.write({"reviewer.toml": "traditional = true\n", "zh-hant/cache.md": traditional[0]})
    texts = {"Simplified Chinese": FAILED_ZH, "Traditional Chinese": traditional[1]}
    model.answer_to = lambda item: {"id": item["id"], "translation": texts[item["into"]]}
    assert draft().returncode == 0
    assert (folder.read("zh/cache.md"), folder.read("zh-hant/cache.md")) == (WHOLE, traditional[2])


def test_it_translates_into_english(folder, model):
    folder.write({"en/cache.md": page("# Cache", KEEPS, LAST), "zh/cache.md": WHOLE})
    model.translations[FAILED_ZH] = [FAILED_ZH, FAILED]
    assert folder.run("draft", "--to", "en", *model.options).returncode == 0
    assert (folder.read("en/cache.md"), model.items[0]["into"]) == (EN, "English")


def test_answers_from_before_a_failure_are_written(folder, model, draft):
    folder.catalogue(("Clear it.", ""))
    model.translations = {FAILED: FAILED_ZH, "Clear it.": "清除它。"}
    model.on_request = lambda request: request.fail(429) if model.requests[1:] else request.answer()
    done = draft()
    assert (done.returncode, done.stdout) == (2, "Wrote 1 answer to 1 file.\n")


def test_review_stores_the_models_remarks(folder, model, draft):
    model.faults[KEEPS_ZH] = [{"quote": "保留", "reason": "Too weak.", "suggestion": "保存"}]
    model.faults[LAST_ZH] = [{"quote": "不在文中", "reason": "Invented.", "suggestion": "无"}]
    assert draft("--review").stdout == "Stored 1 remark.\n"
    [finding] = folder.check(select=["review"]).findings
    assert (finding.message, finding.detail) == ('"保留": Too weak.', "suggested: 缓存会保存每个页面。")
    assert folder.read("zh/cache.md") == BEHIND


def test_it_needs_a_model(folder):
    done = folder.run("draft")
    assert (done.returncode, "--model NAME" in done.stderr) == (2, True)


def test_a_work_order_goes_to_the_named_file(folder, model, draft):
    model.translations[FAILED] = FAILED_ZH
    done = draft("--format", "po", "--output", "work.po")
    assert (done.returncode, done.stdout, folder.read("zh/cache.md")) == (0, "", BEHIND)
    assert FAILED_ZH in folder.read("work.po")
