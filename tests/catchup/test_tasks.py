import json

import pytest

EN = "# Cache\n\nThe cache keeps each page.\n\nRun `clean` to empty it.\n"
ZH = "# 缓存\n\n缓存会保留每个页面。\n\n运行 `clean` 即可清空。\n"
MORE = "Failed requests are never kept on the disk."


def summary(tasks):
    return [(t["action"], t["language"], t["source"]["text"] if t["source"] else t["current"]) for t in tasks]


def test_pages_in_step_have_no_tasks(folder, translator):
    folder.commit({"en/a.md": EN, "zh/a.md": ZH})
    assert translator.tasks(hints=True) == []


def test_an_update_has_both_texts_the_change_the_terms_and_the_memory(folder, translator):
    folder.commit(
        {
            "en/a.md": EN,
            "zh/a.md": ZH,
            "en/b.md": f"# Limits\n\nThe cache keeps each file. {MORE}\n",
            "zh/b.md": "# 限制\n\n缓存会保留每个文件。失败的请求不会保留在磁盘上。\n",
            "glossary.toml": 'version = 1\n[[term]]\nen = "cache"\nzh = ["缓存"]\n',
        }
    )
    folder.commit({"en/a.md": EN.replace("page.", f"page. {MORE}")})
    (task,) = translator.tasks("zh/a.md")
    text = f"The cache keeps each page. {MORE}"
    assert task["source"] == {"path": "en/a.md", "line": 3, "end_line": 3, "kind": "paragraph", "text": text}
    assert (task["action"], task["path"], task["current"]) == ("update", "zh/a.md", "缓存会保留每个页面。")
    assert task["change"] == f"The cache keeps each page. {{+{MORE}+}}"
    assert task["terms"] == [{"en": "cache", "zh": ["缓存"]}]
    assert [match["zh"][:9] for match in task["memory"]] == ["缓存会保留每个文件"]
    assert (task["translation"], task["remark"]) == (None, None)


def test_history_shows_that_the_english_must_follow(folder, translator):
    folder.commit({"en/a.md": EN, "zh/a.md": ZH})
    folder.commit({"zh/a.md": ZH.replace("页面。", "页面。`ttl` 到期之后，页面会被删除。")})
    assert summary(translator.tasks()) == [
        ("update", "en", "缓存会保留每个页面。`ttl` 到期之后，页面会被删除。")
    ]
    assert translator.tasks(to="zh") == []


def test_a_lone_block_is_removed_only_if_the_original_lost_it(folder, translator):
    extra = "\n- 端口 8080 必须空闲。\n"
    folder.commit({"en/a.md": EN + "\n- Port 8080 must be free.\n", "zh/a.md": ZH + extra})
    folder.commit({"en/a.md": EN, "en/b.md": EN, "zh/b.md": ZH + extra})
    assert summary(translator.tasks("zh/a.md")) == [("remove", "zh", "端口 8080 必须空闲。")]
    assert summary(translator.tasks("zh/b.md")) == [("translate", "en", "端口 8080 必须空闲。")]
    assert summary(translator.tasks("zh/b.md", to="zh")) == []


@pytest.mark.parametrize(("comment", "action"), [("", "copy"), (" # 监听", "update")])
def test_changed_code_is_copied_unless_it_was_translated(folder, translator, comment, action):
    code = "\n```sh\nserve --port {}{}\n```\n"
    folder.commit({"en/a.md": EN + code.format(80, ""), "zh/a.md": ZH + code.format(80, comment)})
    folder.commit({"en/a.md": EN + code.format(8080, "")})
    (task,) = translator.tasks()
    assert (task["action"], task["translation"]) == (
        action,
        "serve --port 8080" if action == "copy" else None,
    )


def test_code_that_differs_is_not_copied_without_evidence(folder, translator):
    folder.write(
        {"en/a.md": EN + "\n```sh\nserve --prot 80\n```\n", "zh/a.md": ZH + "\n```sh\nserve --port 80\n```\n"}
    )
    assert [(task["action"], task["translation"]) for task in translator.tasks(to="zh")] == [("update", None)]


def test_the_baseline_hides_no_work_and_an_ignore_comment_does(folder, translator):
    folder.write({"en/a.md": f"{EN}\n- {MORE}\n", "zh/a.md": ZH})
    folder.run("baseline")
    assert summary(translator.tasks()) == [("translate", "zh", MORE)]
    folder.write({"en/a.md": f"{EN}\n<!-- reviewer: ignore drift/missing -->\n- {MORE}\n"})
    assert translator.tasks() == []


def test_since_gives_only_what_the_branch_brought(folder, translator):
    folder.catalogue(("Open the door.", ""), ("Yes", "是")).commit()
    folder.catalogue(("Open the door.", ""), ("Yes", "是"), ("Close the lid.", ""))
    assert len(translator.tasks()) == 2
    assert summary(translator.tasks(since="HEAD")) == [("translate", "zh", "Close the lid.")]


def test_the_memory_is_the_same_with_any_number_of_workers(folder):
    code = "```\n" + "run()\n" * 20_000 + "```\n"  # so long that workers start, and take these pages first
    for name, zh, rest in (("a", "打开前门。", ""), ("b", "请打开前门。", code), ("c", "开启前门。", code)):
        folder.write({f"en/{name}.md": f"Open the front door.\n\n{rest}", f"zh/{name}.md": f"{zh}\n\n{rest}"})
    folder.catalogue(("Open the front door.", ""))
    alone, together = (folder.run("todo", "--format=json", jobs).stdout for jobs in ("-j1", "-j2"))
    assert alone == together
    assert json.loads(alone)["tasks"][0]["memory"][0]["zh"] == "打开前门。"


def test_exact_matches_come_first_also_from_a_named_memory(folder, translator):
    unit = '<tu><tuv xml:lang="EN-US"><seg>{}</seg></tuv><tuv xml:lang="zh-CN"><seg>{}</seg></tuv></tu>'
    folder.catalogue(("Open the front door.", ""), ("Open the front doors.", "打开那些前门。"))
    folder.write(
        {
            "old.tmx": f"<tmx>{unit.format('Open the <hi>front</hi> door.', '打开前门。')}</tmx>",
            "reviewer.toml": 'memories = ["old.tmx"]\n',
        }
    )
    (task,) = translator.tasks()
    assert [(match["zh"], match["score"] == 1) for match in task["memory"]] == [
        ("打开前门。", True),
        ("打开那些前门。", False),
    ]
    folder.write({"old.tmx": "<tmx>\n<body>"})
    done = folder.run("todo")
    assert (done.returncode, done.stderr[:31]) == (2, "error: old.tmx:2: not valid XML")


def test_text_and_markdown_keep_a_documents_words_as_text(folder):
    folder.write({"en/a.md": f"{EN}\n- Ask @everyone about the \x1b[2J screen.\n", "zh/a.md": ZH})
    text, markdown = (folder.run("todo", "--format", each) for each in ("text", "markdown"))
    assert (text.returncode, "\x1b" in text.stdout + markdown.stdout) == (0, False)
    assert "  translate en/a.md:7\n" in text.stdout
    assert "1 task in 1 file: 1 to translate" in text.stdout
    assert "- [ ] **translate** `en/a.md:7`\n  - source: `Ask @everyone" in markdown.stdout


def test_an_order_can_be_written_into_the_project_and_is_no_document_there(folder, translator):
    folder.write({"en/a.md": f"{EN}\n- {MORE}\n", "zh/a.md": ZH})
    with (folder.root / "work.po").open("w") as order:
        assert folder.spawn("todo", "--format", "po", capture_output=False, stdout=order).returncode == 0
    assert MORE in folder.read("work.po")
    assert summary(translator.tasks()) == [("translate", "zh", MORE)]


KETTLE = "# Kettle\n\n## Boil\n\n{}```js\nboil();\n```\n"
KETTLE_ZH = "# 水壶\n\n## 烧水\n\n调用 `boil` 之前请先加水。\n\n```js\nboil();\n```\n"


def test_a_block_is_removed_only_if_the_original_had_it(folder, translator):
    folder.commit({"en/a.md": KETTLE.format(""), "zh/a.md": KETTLE_ZH})
    assert translator.tasks(to="zh") == []
    assert [task["action"] for task in translator.tasks(to="en")] == ["translate"]
    folder.commit({"en/b.md": KETTLE.format("Add water before you call `boil`.\n\n"), "zh/b.md": KETTLE_ZH})
    folder.commit({"en/b.md": KETTLE.format("")})
    assert [(task["path"], task["reasons"]) for task in translator.tasks(to="zh")] == [
        ("zh/b.md", ["the original had this text, and no longer has it"])
    ]


BAKERY = (
    "# How to order\n\nTell the baker which loaf you want.\n\n"
    "```sh\norder\n```\n\n- Rye\n\nWe take cash at the counter.\n"
)


def test_each_block_of_a_copied_page_is_a_task_and_is_not_counted_as_translated(folder, translator):
    folder.write({"en/a.md": BAKERY, "zh/a.md": BAKERY})
    tasks = translator.tasks()
    assert [(task["action"], task["section"], task["after"]) for task in tasks][1:3] == [
        ("translate", "How to order", "order"),
        ("translate", "How to order", "We take cash at the counter."),
    ]
    total = json.loads(folder.run("status", "--format", "json").stdout)["total"]
    assert (len(tasks), total["blocks"], total["translated"]) == (4, 5, 0)


def test_a_generated_page_is_no_work_and_a_frozen_one_comes_last(folder, translator):
    made = f"<!-- This file is auto-generated. -->\n\n{BAKERY}"
    pages = {"current/a.md": BAKERY, "version-1.0/a.md": BAKERY + BAKERY, "current/made.md": made}
    folder.write({f"{side}/{name}": text for side in ("en", "zh") for name, text in pages.items()})
    figures = json.loads(folder.run("status", "--format", "json").stdout)
    assert [page["name"] for page in figures["ranking"]] == ["zh/current/a.md", "zh/version-1.0/a.md"]
    assert (figures["generated"], translator.tasks("zh/current/made.md")) == (["zh/current/made.md"], [])


@pytest.mark.parametrize("since", ["HEAD~2", "2021-01-01"])
def test_changed_since_adds_what_was_reworded_and_not_translated_anew(folder, monkeypatch, since):
    en, zh = "# Tea\n\nWarm the pot first.\n\nPour the water slowly.\n", "# 茶\n\n先温壶。\n\n慢慢倒水。\n"
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-06-01T12:00")
    folder.commit({"en/a.md": en, "zh/a.md": zh})
    monkeypatch.delenv("GIT_COMMITTER_DATE")
    folder.commit({"en/a.md": en.replace("Warm", "Heat").replace("slowly", "gently")})
    folder.commit({"zh/a.md": zh.replace("慢慢", "轻轻")})
    assert "Nothing to do" in folder.run("todo").stdout
    (task,) = json.loads(folder.run("todo", "--changed-since", since, "--format", "json").stdout)["tasks"]
    assert (task["action"], task["change"]) == ("update", "[-Warm-]{+Heat+} the pot first.")


@pytest.mark.parametrize(
    ("form", "empty"),
    [("json", '"translation": null'), ("po", 'msgstr ""'), ("xliff", '"needs-translation" />')],
)
def test_equal_texts_are_offered_once_and_written_everywhere(folder, form, empty):
    for name in "abc":
        folder.catalogue(("Specifications", ""), name=f"zh_CN/{name}.po")
    order = folder.run("todo", "--unique", "--format", form).stdout
    before, _, after = order.rpartition(empty)
    answer = {
        "json": '"translation": "规格"',
        "po": 'msgstr "规格"',
        "xliff": '"translated">规格</target>',
    }[form]
    assert order.count("Specifications") == 1
    assert folder.run("apply", "-", input=before + answer + after).stdout == "Wrote 3 answers to 3 files.\n"


def test_a_task_names_the_other_page_that_causes_it(folder, translator):
    folder.write({"en/a.md": "See [the lid](b.md#the-lid).\n", "zh/a.md": "参见[杯盖](b.md#the-lid)。\n"})
    folder.write({"en/b.md": "# Parts\n\n## The lid\n\nIt is made of clay.\n", "zh/b.md": "# 部件\n"})
    (task,) = translator.tasks("zh/a.md", to="zh")
    assert task["reasons"][-1].startswith("the cause is in zh/b.md")


def test_a_deleted_paragraph_is_not_taken_for_a_rewording_of_one_like_it(folder, translator):
    gauge, rest = "Check the gauge every day.\n\n", "Check the filter every day.\n"
    folder.commit(
        {"en/a.md": f"# Care\n\n{gauge}{rest}", "zh/a.md": "# 保养\n\n每天检查仪表。\n\n每天检查滤网。\n"}
    )
    folder.commit({"en/a.md": f"# Care\n\n{rest}"})
    order = json.loads(folder.run("todo", "--changed-since", "2001-01-01", "--format", "json").stdout)
    assert summary(order["tasks"]) in ([], [("remove", "zh", "每天检查仪表。")])
