import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.engine.decisions import approval
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Options, make_plan
from reviewer.project.decisions import update_decisions
from reviewer.text.words import find_alike, likeness

EN, ZH = "docs/en/cache.rst", "docs/zh/cache.rst"
KEEPS = (
    "The cache keeps each answer until the server restarts, and it can then be filled again from the disk."
)
KEEPS_ZH = "缓存会保留每个应答，直到服务器重启，之后可以从磁盘重新填充。"
CLEAR, CLEAR_ZH = "Run ``purge`` to empty it.", "运行 ``purge`` 即可清空。"
ENGLISH = f"Cache\n=====\n\n{KEEPS}\n\n{CLEAR}\n\n- It holds 16 answers.\n- Workers share it over TCP.\n"
CHINESE = f"缓存\n====\n\n{KEEPS_ZH}\n\n{CLEAR_ZH}\n\n- 它可容纳 16 个应答。\n- 各进程通过 TCP 共享缓存。\n"
MORE, MORE_ZH = " Failed requests are never kept.", "失败的请求从不会被保留。"


class Pages:
    def __init__(self, folder):
        self.folder = folder

    def edit(self, path, old, new, commit=True):
        text = self.folder.read(path)
        assert old in text
        self.folder.write({path: text.replace(old, new)})
        if commit:
            self.folder.commit()
        return self

    def add_english(self, commit=True):
        return self.edit(EN, KEEPS, KEEPS + MORE, commit)

    def findings(self, *paths):
        outcome = self.folder.check(*paths, select=["history"], hints=True)
        assert outcome.failures == []
        return outcome.findings

    def places(self, *paths):
        return [(finding.path, finding.line) for finding in self.findings(*paths)]

    def approve(self):
        plan = make_plan([], Options())
        links = load_pair(plan.units[0], plan.workspace).aligned
        update_decisions(plan.workspace, [approval(plan.workspace, plan.units[0], link) for link in links])


@pytest.fixture
def pages(folder):
    return Pages(folder.commit({EN: ENGLISH, ZH: CHINESE}))


def test_the_finding_points_at_the_translation_and_names_the_change(pages):
    commit, date = pages.add_english().folder.git("log", "-1", "--format=%H %as").split()
    pages.edit(EN, "kept.", "kept!")
    (finding,) = pages.findings()
    assert (finding.path, finding.line, finding.en.path, finding.en.line) == (ZH, 4, EN, 4)
    assert finding.message == f"English changed in {commit[:8]} on {date}; Chinese has not followed"
    assert finding.detail.endswith("from the disk. {+Failed requests are never kept!+}")


def test_changes_add_up_from_the_last_translation(pages):
    pages.edit(EN, "the server", "the proxy").edit(ZH, "服务器", "代理")
    pages.edit(EN, "each answer", "each page").edit(EN, "disk.", f"disk.{MORE}")
    detail = pages.findings()[0].detail
    assert "each [-answer-]{+page+} until the proxy" in detail
    assert "{+Failed" in detail


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (EN, "can then", "cannot then"),
        (EN, ", and it can then be filled again from the disk", ""),
        (EN, "16", "1.6"),
        (EN, "TCP", "UDP"),
        (ZH, KEEPS_ZH, KEEPS_ZH + MORE_ZH),
        (ZH, "16", "32"),
        (ZH, "之后可以", "之后不可以"),
    ],
)
def test_a_change_on_either_side_is_reported_on_the_other(pages, path, old, new):
    (finding,) = pages.edit(path, old, new).findings()
    assert (finding.path, finding.severity) == (ZH if path == EN else EN, "warning")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("restarts", "stops"),
        (CLEAR, "Nothing but deleting its folder gets rid of old data."),
        ("Cache\n=====", "Shared memory\n============="),
        ("Run ``purge`` to empty it.", "In order to empty it, all you have to do is to run ``purge``."),
    ],
)
def test_a_rewording_of_the_original_is_a_hint_and_is_not_counted_as_outdated(pages, old, new):
    assert [(f.path, f.severity) for f in pages.edit(EN, old, new).findings()] == [(ZH, "hint")]
    status = json.loads(
        pages.folder.run("status", "--hints", "--select", "history", "--format", "json").stdout
    )
    assert status["total"]["outdated"] == 0


@pytest.mark.parametrize(
    ("lead", "more", "polish"), [(EN, MORE, ("会保留", "会保存")), (ZH, MORE_ZH, ("keeps", "holds"))]
)
def test_polish_on_the_other_side_does_not_clear_a_missing_sentence(pages, lead, more, polish):
    text, follower = (KEEPS, ZH) if lead == EN else (KEEPS_ZH, EN)
    (finding,) = pages.edit(lead, text, text + more).edit(follower, *polish).findings()
    assert (finding.path, finding.severity) == (follower, "warning")
    assert more.strip() in finding.detail


def test_a_sweep_over_one_word_on_both_sides_does_not_clear_it(pages):
    pages.add_english().edit(EN, "the disk", "the drive", commit=False).edit(ZH, "磁盘", "硬盘")
    assert [(f.path, f.severity) for f in pages.findings()] == [(ZH, "warning")]


@pytest.mark.parametrize(
    ("path", "old", "new"), [("en/a.md", "before", "after"), ("zh/a.md", "之前", "之后")]
)
def test_a_reversed_word_is_a_warning_while_the_other_side_has_the_old_sense(folder, path, old, new):
    folder.commit({"en/a.md": "Unplug it before you clean it.\n", "zh/a.md": "清洁之前请拔下插头。\n"})
    (finding,) = Pages(folder).edit(path, old, new).findings()
    assert (finding.severity, finding.path != path) == ("warning", True)


def test_a_change_after_one_that_was_followed_is_a_warning_again(pages):
    pages.add_english().edit(ZH, KEEPS_ZH, KEEPS_ZH + MORE_ZH)
    (finding,) = pages.edit(EN, MORE, f"{MORE} The oldest answer goes when there is no room.").findings()
    assert (finding.severity, "{+Failed" in finding.detail) == ("warning", False)


def test_mending_a_reversed_word_is_catching_up(folder):
    pages = Pages(
        folder.commit({"en/a.md": "Unplug it before you clean it.\n", "zh/a.md": "清洁之后请拔下插头。\n"})
    )
    assert pages.edit("zh/a.md", "之后", "之前").places() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('<a href="https://example.org/a" class="out">manual</a>', "[manual](https://example.org/a)"),
        ("# Doors", "# Doors {#doors}"),
        ("title: Doors\n", "title: Doors\nweight: 20\n"),
        ("draft: true\ntitle", "title"),
        ("first.", "first. {{< badge >}}"),
        ("the latch", "the `latch`"),
    ],
)
def test_markup_is_not_wording(folder, old, new):
    link = '<a href="https://example.org/a" class="out">manual</a>'
    english = f"---\ndraft: true\ntitle: Doors\n---\n\n# Doors\n\nRead the {link} on the latch first.\n"
    chinese = "---\ntitle: 门\n---\n\n# 门\n\n请先阅读 latch 的[手册](https://example.org/a)。\n"
    pages = Pages(folder.commit({"en/a.md": english, "zh/a.md": chinese}))
    assert pages.edit("en/a.md", old, new).places() == []
    assert pages.edit("en/a.md", new, old).places() == []


SWEEPS = [
    (EN, "until the server restarts, and", "until the\nserver restarts;  and"),
    (EN, "each answer", "**Each Answer**"),
    (EN, "\n- ", "\n1. "),
    (EN, "\n", "\r\n"),
    (EN, "Cache\n", "\ufeffCache\n"),
    (ZH, "，", ", "),
    (ZH, " 16 ", "16"),
    (ZH, "服务器重启", "服务\n器重启"),
    (ZH, f"{KEEPS_ZH}\n\n{CLEAR_ZH}", f"{CLEAR_ZH}\n\n{KEEPS_ZH}"),
]


@pytest.mark.parametrize("commit", [True, False])
@pytest.mark.parametrize(("path", "old", "new"), SWEEPS)
def test_a_sweep_neither_raises_nor_clears(pages, path, old, new, commit):
    assert pages.edit(path, old, new, commit).places() == []
    pages.folder.commit({EN: ENGLISH, ZH: CHINESE})
    pages.add_english().edit(path, old, new, commit)
    assert ["Failed requests" in finding.detail for finding in pages.findings()] == [True]


def test_a_wrapped_number_is_no_list_marker(pages):
    pages.edit(EN, "the disk.", "disk 2. It is slow.", commit=False).edit(ZH, "填充。", "填充。这很慢。")
    assert pages.edit(EN, "disk 2. It", "disk\n2. It").places() == []


def test_a_paragraph_that_is_moved_wrapped_and_edited_at_once(pages):
    moved = textwrap.fill(KEEPS + MORE, 40)
    pages.edit(EN, f"{KEEPS}\n\n{CLEAR}", f"{CLEAR}\n\n{moved}")
    (finding,) = pages.findings()
    assert finding.detail.endswith("disk. {+Failed requests are never kept.+}")


def test_a_passage_that_is_rewritten_from_scratch(pages):
    rewritten = (
        "Nothing survives a power cut, so expect some minutes with slow replies whenever one happens.\n\n"
    )
    pages.edit(EN, f"{KEEPS}\n\n{CLEAR}", f"{rewritten}Only root may ``purge``.")
    assert pages.places() == [(ZH, 4), (ZH, 6)]


def test_uncommitted_edits_at_both_ends_of_a_long_page(folder):
    code = "".join(f"Step {n}::\n\n    open({n})\n\n    close({n})\n\n" for n in range(500))
    chinese = f"{KEEPS_ZH}\n\n{code.replace('Step', '步骤')}{CLEAR_ZH}\n"
    pages = Pages(folder.commit({EN: f"{KEEPS}\n\n{code}{CLEAR}\n", ZH: chinese}))
    pages.add_english(commit=False).edit(EN, "to empty", "twice to empty", commit=False)
    assert pages.places() == [(ZH, 1), (ZH, 3003)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ref:`setup`", ":ref:`setup`"),
        (":ref:`cn_api_setup`", ":ref:`api_setup`"),
        (":doc:`setup_cn`", ":doc:`setup_en`"),
        ("https://example.org/zh_CN/setup", "https://example.org/en/setup"),
    ],
)
def test_mending_a_link_leaves_nothing_to_follow(pages, old, new):
    pages.edit(EN, "empty it", f"empty it; see {old} first", commit=False).edit(
        ZH, "清空", "清空，先参阅 :ref:`setup`"
    )
    assert pages.edit(EN, old, new).places() == []


def test_a_line_right_above_a_fence_is_not_part_of_the_code(folder):
    code = "```sh\nmake flash\n```\n"
    pages = Pages(
        folder.commit({"en/a.md": f"Use Make to flash:\n{code}", "zh/a.md": f"用 make 烧录：\n{code}"})
    )
    assert pages.edit("en/a.md", "Use Make to flash", "Use make, to Flash").places() == []


def test_following_the_glossary_leaves_nothing_to_follow(pages):
    pages.folder.write({"glossary.toml": '[[term]]\nen = "reply"\nzh = "应答"\navoid.en = ["answer"]\n'})
    assert pages.edit(EN, "each answer", "each reply").places() == []
    assert pages.edit(EN, "the server", "the proxy").places() == [(ZH, 4)]


def test_a_line_removed_from_a_wrapped_paragraph(pages):
    pages.edit(EN, KEEPS, f"{KEEPS}\n{MORE.strip()}", commit=False).edit(ZH, KEEPS_ZH, KEEPS_ZH + MORE_ZH)
    assert "[-Failed" in pages.edit(EN, f"\n{MORE.strip()}", "").findings()[0].detail


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (EN, "answer until", "anwser untill"),
        (EN, "the server restarts", "a server will restart"),
        (EN, "the disk", "the the disk"),
        (ZH, KEEPS_ZH, "在服务器重启之前，每个应答都会留在缓存中；重启后可从磁盘再次填充。"),
        (ZH, "填充", "添充"),
        (EN, CLEAR, f"{CLEAR}\n\nA paragraph of its own is for another rule to report, as is one that went."),
        (EN, "- Workers share it over TCP.\n", ""),
        (EN, f"{KEEPS}\n\n{CLEAR}", f"{KEEPS} {CLEAR}"),
        (EN, "restarts, and it", "restarts.\n\nAnd it"),
    ],
)
def test_typos_polish_and_whole_blocks_are_quiet(pages, path, old, new):
    assert pages.edit(path, old, new).places() == []


def test_a_translation_that_catches_up_is_quiet_in_both_directions(pages):
    assert pages.add_english().edit(ZH, KEEPS_ZH, KEEPS_ZH + MORE_ZH).places() == []
    assert pages.edit(ZH, CLEAR_ZH, CLEAR_ZH + "正在进行的请求不受影响。").places() == [(EN, 6)]
    assert pages.edit(EN, CLEAR, CLEAR + " Running requests are unaffected.").places() == []


def test_mending_an_omission_that_is_older_than_the_history_is_quiet(folder):
    pages = Pages(folder.commit({EN: ENGLISH.replace(KEEPS, KEEPS + MORE), ZH: CHINESE.replace("16", "61")}))
    assert pages.edit(ZH, KEEPS_ZH, KEEPS_ZH + MORE_ZH).edit(ZH, "61", "16").places() == []


def test_polish_does_not_hide_a_later_change(pages):
    assert pages.edit(ZH, "会保留", "将保存").add_english().places() == [(ZH, 4)]


def test_editing_another_paragraph_does_not_clear_it(pages):
    assert pages.add_english().edit(ZH, "即可清空", "就能将其清空").places() == [(ZH, 4)]


def test_a_change_that_is_taken_back_is_quiet(pages):
    assert pages.add_english().edit(EN, MORE, "").places() == []


def test_the_page_that_was_written_first_is_the_original(folder):
    pages = Pages(folder.commit({ZH: CHINESE}).commit({EN: ENGLISH}))
    assert pages.edit(EN, "to empty it", "in order to clear it").places() == []
    assert pages.edit(ZH, "服务器", "客户端").places() == [(EN, 4)]


@pytest.mark.parametrize(("source", "expected"), [("en", [(ZH, 4)]), ("zh", [(EN, 8)])])
def test_source_narrows_it_to_one_direction(pages, source, expected):
    pages.add_english().edit(ZH, "16", "32").folder.write({"reviewer.toml": f'source = "{source}"'})
    assert pages.places() == expected


def test_uncommitted_edits_raise_and_clear(pages):
    assert "in an uncommitted edit" in pages.add_english(commit=False).findings()[0].message
    pages.folder.commit()
    assert pages.edit(ZH, KEEPS_ZH, KEEPS_ZH + MORE_ZH, commit=False).places() == []


@pytest.mark.parametrize("state", ["unstaged", "staged", "committed"])
def test_renames_on_both_sides_keep_it(pages, state):
    folder = pages.add_english().folder
    folder.git("mv", "docs", "旧 [docs]")
    folder.commit()
    (folder.root / "旧 [docs]").rename(folder.root / ":manual")
    if state == "staged":
        folder.git("add", "--all")
    if state == "committed":
        folder.commit()
    assert pages.places() == [(":manual/zh/cache.rst", 4)]


def test_a_merged_branch_is_one_change(pages):
    git = pages.folder.git
    git("switch", "--quiet", "--create", "work")
    pages.add_english()
    git("switch", "--quiet", "main")
    pages.edit(ZH, "即可清空", "就能将其清空")
    git("merge", "--quiet", "--no-ff", "--no-edit", "work")
    (finding,) = pages.findings()
    assert git("rev-parse", "HEAD")[:8] in finding.message


def test_markdown_rows_and_items(folder):
    table = (
        "| Flag | Effect |\n|---|---|\n| `-q` | Prints less |\n| `-v` | Prints more |\n| `-y` | Agrees |\n"
    )
    rows = "| 选项 | 作用 |\n|---|---|\n| `-q` | 减少输出 |\n| `-v` | 增加输出 |\n| `-y` | 同意 |\n"
    pages = Pages(folder.commit({"README.md": table, "README_zh.md": rows}))
    pages.edit("README.md", "less |\n| `-v` | Prints more |", "nothing but errors |")
    assert pages.places() == [("README_zh.md", 3)]


def test_an_approval_clears_it_and_is_the_next_starting_point(pages):
    pages.add_english().approve()
    assert pages.places() == []
    (finding,) = pages.edit(EN, "Failed", "Slow").findings()
    assert "[-Failed-]{+Slow+} requests" in finding.detail
    assert pages.folder.git("rev-parse", "HEAD")[:8] in finding.message


def test_an_approval_stands_in_for_history(folder):
    pages = Pages(folder.write({EN: ENGLISH, ZH: CHINESE}))
    pages.approve()
    assert "since the pair was approved" in pages.add_english(commit=False).findings()[0].message
    assert pages.edit(ZH, KEEPS_ZH, KEEPS_ZH + MORE_ZH, commit=False).places() == []


@pytest.mark.parametrize(
    ("previous", "details"),
    [("Save the file.", ["Save [-the-]{+every open+} file."]), ("Save every open file", [])],
)
def test_a_fuzzy_entry_is_compared_with_its_previous_msgid(folder, previous, details):
    folder.catalogue(("Save every open file.", "保存文件。"), comment=f'#, fuzzy\n#| msgid "{previous}"')
    outcome = folder.check(select=["history"], hints=True)
    assert ([finding.detail for finding in outcome.findings], outcome.notes) == (details, [])


def test_since_reports_only_what_the_branch_left_behind(pages):
    pages.add_english().folder.git("switch", "--quiet", "--create", "work")
    pages.edit(EN, "answer until", "answer untill").edit(EN, "to empty it", "twice to empty it")
    done = pages.folder.run("check", "--since", "main", "--format", "concise", "--fail-on", "hint")
    assert (done.returncode, done.stdout.count("history/outdated")) == (1, 1)
    assert f"{ZH}:6:1" in done.stdout


def test_edits_made_before_the_other_page_existed_are_in_it_already(folder):
    folder.commit({EN: ENGLISH})
    pages = Pages(folder).add_english()
    folder.commit({ZH: CHINESE.replace(KEEPS_ZH, KEEPS_ZH + MORE_ZH)})
    assert pages.places() == []
    assert pages.edit(EN, MORE, f"{MORE} The oldest answer goes when the cache is full.").places() == [
        (ZH, 4)
    ]


@pytest.mark.parametrize("path", [EN, ZH])
def test_a_sentence_that_went_is_a_warning_while_the_other_side_has_it(folder, path):
    folder.commit(
        {EN: ENGLISH.replace(KEEPS, KEEPS + MORE), ZH: CHINESE.replace(KEEPS_ZH, KEEPS_ZH + MORE_ZH)}
    )
    (finding,) = Pages(folder).edit(path, MORE if path == EN else MORE_ZH, "").findings()
    assert (finding.severity, finding.path != path) == ("warning", True)


TEXTS = st.lists(
    st.lists(st.sampled_from(["pump", "Valve", "16", "水", "泵", "阀"]), max_size=12).map(" ".join)
)


@given(TEXTS, TEXTS)
def test_the_search_for_moved_text_misses_nothing(texts, candidates):
    expected = [[at for at, each in enumerate(candidates) if likeness(text, each) >= 0.6] for text in texts]
    assert list(find_alike(texts, candidates, 0.6)) == expected


def test_an_option_that_went_is_not_found_in_a_word_of_the_prose(folder):
    folder.commit({EN: "The pump will restart by itself.\n", ZH: "水泵会按 `--restart` 自动重启。\n"})
    assert folder.commit({ZH: "水泵会自动重启。\n"}).found(select=["history"]) == []


def test_a_terse_translation_that_grew_with_its_original_has_followed(folder):
    folder.commit({EN: f"{KEEPS}\n", ZH: "缓存保留应答直到重启，之后可从磁盘重填。\n"})
    pages = Pages(folder).edit(EN, KEEPS, f"{KEEPS} Stale leftovers are swept away nightly by a janitor.")
    assert [finding.severity for finding in pages.findings()] == ["warning"]
    assert pages.edit(ZH, "重填。", "重填，残余每夜清扫。").findings() == []


@pytest.mark.parametrize(
    ("old", "new", "theirs"),
    [
        (
            "[it](https://example.org/cups)",
            "[it](https://example.org/en/cups)",
            "https://example.org/zh/cups",
        ),
        ("[it](https://example.org/cpus)", "[it](https://example.org/cups)", "https://example.org/cups"),
        (
            "https://example.org/cups",
            "[the guide to cups](https://example.org/cups)",
            "https://example.org/cups",
        ),
        ("[it](https://example.org/a)", "[it](https://example.org/b)", "https://docs.example.cn/beizi"),
    ],
)
def test_a_link_that_drift_accepts_today_is_no_evidence(folder, old, new, theirs):
    files = {"en/a.md": f"# Cups\n\nRead {old} first.\n", "zh/a.md": f"# 杯子\n\n请先阅读[它]({theirs})。\n"}
    Pages(folder.commit(files)).edit("en/a.md", old, new)
    assert folder.found(select=["history"]) == []


def test_a_copy_edit_that_only_shortens_is_no_warning(pages):
    pages.edit(EN, KEEPS, "Answers stay cached until a server restart, then refill from disk.")
    assert pages.folder.found(select=["history"]) == []
