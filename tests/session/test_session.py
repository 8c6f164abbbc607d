"""A session with no UI, on real files."""

import pickle
import subprocess
import sys
import time

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossary import Term
from reviewer.model import Finding, InputError, Severity
from reviewer.project.settings import DECISIONS_FILE
from reviewer.session import editor, export
from reviewer.session.batches import alike_fixes, run
from reviewer.session.pages import Item
from reviewer.session.queue import Queue
from reviewer.session.search import current_marks, find_marks, phrase_with_neighbour, uses_of
from reviewer.session.translating import current_task, save_translation

EN = "# Serving\n\nIt needs 16 GB of memory on kubernetes.\n\nSend `SIGTERM` to stop kubernetes.\n"
ZH = "# 部署\n\n在 Kubernetes 上需要 8 GB 内存。\n\n发送 `SIGTERM` 以停止 Kubernetes。\n"
PAGES = {"a_en.md": EN, "a_cn.md": ZH}
FOUND = ["drift/number a_cn.md:3", "glossary/case a_en.md:3", "glossary/case a_en.md:5"]


def queued(session):
    return [f"{item.finding.rule} {item.finding.path}:{item.finding.line}" for item in session.queue]


def marked(session):
    return [session.row.text(m.language)[m.start : m.end] for m in current_marks(session)]


def files(folder):
    found = (path for path in folder.root.rglob("*") if path.is_file() and path.name != DECISIONS_FILE)
    return {path.name: path.read_bytes() for path in found}


def test_the_queue_holds_what_check_finds_worst_first(folder, start):
    folder.write({**PAGES, "0_en.md": "Hello，world of `code`.\n"})
    session = start()
    assert queued(session) == [*FOUND, "style/punctuation 0_en.md:1"]
    assert {item.finding for item in session.queue} == set(
        folder.check(hints=True, ignore=["meaning"]).findings
    )


def test_the_words_are_marked_on_both_sides(folder, start):
    folder.write(PAGES)
    session = start()
    assert marked(session) == ["8", "16"]
    session.move(1)
    assert marked(session) == ["kubernetes", "Kubernetes"]


def test_a_mark_in_a_catalogue_counts_past_escapes(folder, start):
    folder.catalogue(('Say "hi"\nto Kubernetes', '向"它"\n和 kubernetes 问好'))
    assert marked(start())[0] == "kubernetes"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("rule:case", FOUND[1:]),
        ("-rule:case", FOUND[:1]),
        ("path:_cn", FOUND[:1]),
        ("内存", FOUND[:2]),
        ('"to STOP"', FOUND[2:]),
        ("error text:sigterm", FOUND[2:]),
        ("severity:hint", []),
        ('[ ( " -', []),
    ],
)
def test_filters(folder, start, query, expected):
    folder.write(PAGES)
    session = start()
    session.queue.filter(query, None)
    assert queued(session) == expected


def test_every_action_is_undone_to_the_byte(folder, start):
    folder.write({"a_en.md": "\ufeff" + EN.replace("\n", "\r\n"), "a_cn.md": ZH})
    before, session = files(folder), start()
    session.edit(session.unit, {session.row.zh[0]: "在 Kubernetes 上需要 16 GB 内存。"})
    session.accept()
    session.dismiss(session.item, "a command")
    session.add_term(Term(en=("memory",), zh=("内存",)))
    assert (queued(session), session.done) == ([], 3)
    assert folder.read("a_en.md") == "\ufeff" + EN.replace("on k", "on K").replace("\n", "\r\n")
    for _ in range(4):
        session.undo()
    session.live.finish()
    assert (files(folder), queued(session), session.done) == (before, FOUND, 0)
    assert len(folder.found()) == 3
    with pytest.raises(InputError, match="nothing to undo"):
        session.undo()


def test_a_dismissal_quiets_check_and_later_sessions_until_the_text_changes(folder, start):
    folder.write(PAGES)
    session = start()
    session.dismiss(session.item)
    assert len(folder.found()) == 2
    assert (queued(again := start()), again.done) == (FOUND[1:], 1)
    folder.write({"a_cn.md": ZH.replace("8 GB", "4 GB")})
    assert queued(start()) == FOUND


def test_an_approval_quiets_only_the_pair_and_outlives_a_fix(folder, start):
    folder.write(PAGES)
    session = start()
    session.approve()
    assert "d dismisses" in session.approve()
    session.accept()
    assert queued(session) == FOUND[2:]
    assert folder.found() == ["glossary/case a_en.md:5:24"]


def test_a_fix_does_not_bring_back_its_dismissed_neighbour(folder, start):
    folder.write({"a_en.md": "Run a prediction on kubernetes.\n"})
    session = start()
    session.move(1)
    session.dismiss(session.item)
    session.accept()
    assert (queued(session), folder.found()) == ([], [])
    session.undo()
    assert queued(session) == ["glossary/avoid a_en.md:1"]


def test_accepting_everywhere_is_one_step_and_passes_a_read_only_file(folder, start):
    folder.write({**PAGES, "b_en.md": "On kubernetes and github.\n", "c_en.md": "Or kubernetes.\n"})
    (folder.root / "b_en.md").chmod(0o444)
    before, session = files(folder), start()
    session.move(1)
    steps = list(run(session, alike_fixes(session)))
    assert [fixed for fixed, _ in steps] == [2, 2, 3]
    assert "read-only" in str(steps[1][1])
    assert folder.read("c_en.md") == "Or Kubernetes.\n"
    session.undo()
    session.live.finish()
    assert (files(folder), len(session.queue)) == (before, 6)


def test_a_file_changed_outside_is_reloaded_and_never_overwritten(folder, start):
    folder.write(PAGES)
    session = start()
    session.move(1)
    folder.write({"a_en.md": (outside := EN.replace("It needs", "\nIt needs"))})
    with pytest.raises(InputError, match="changed since it was read"):
        session.accept()
    assert folder.read("a_en.md") == outside
    session.accept()
    folder.write({"a_en.md": EN.replace("kubernetes", "Kubernetes").replace("16", "8")})
    assert session.reload() == ["a_en.md"]
    session.live.finish()
    assert queued(session) == []
    with pytest.raises(InputError, match="was not undone"):
        session.undo()


def test_an_edit_finds_its_text_after_lines_have_moved_but_not_after_it_has_changed(folder, start):
    folder.write(PAGES)
    session = start()
    unit, block = session.unit, session.row.zh[0]
    folder.write({"a_cn.md": ZH.replace("8 GB", "9 GB")})
    with pytest.raises(InputError, match="changed on disk"):
        session.edit(unit, {block: "需要 16 GB。"})
    folder.write({"a_cn.md": "\n" + ZH})
    session.edit(unit, {block: "需要 16 GB。"})
    assert folder.read("a_cn.md") == "\n" + ZH.replace(block.text, "需要 16 GB。")


def test_an_edit_of_both_sides_is_made_wholly_or_not_at_all(folder, start):
    folder.write(PAGES)
    (folder.root / "a_cn.md").chmod(0o444)
    session = start()
    with pytest.raises(InputError, match="read-only"):
        session.edit(session.unit, {session.row.en[0]: "It needs 4 GB.", session.row.zh[0]: "需要 4 GB。"})
    assert (folder.read("a_en.md"), queued(session), session.undo_log.actions) == (EN, FOUND, [])


def test_a_deleted_page_is_a_failure_and_the_session_goes_on(folder, start):
    folder.write(PAGES)
    session = start()
    session.toggle_reading()
    (folder.root / "a_cn.md").unlink()
    session.reload()
    assert (session.spot, queued(session)) == (None, FOUND[1:])
    assert "a_cn.md" in str(session.live.failures[0])


def test_two_sessions_lose_no_decision_and_see_each_other(folder, start):
    folder.write(PAGES)
    first, second = start(), start()
    second.move(2)
    first.dismiss(first.item)
    second.dismiss(second.item)
    first.reload()
    assert queued(first) == queued(second) == FOUND[1:2]
    first.undo()
    assert len(folder.found()) == 2


def test_kill_9_loses_nothing_and_leaves_no_process(folder):
    folder.write(PAGES)
    script = (
        "from reviewer.engine.plan import Options, make_plan\n"
        "from reviewer.session import session\n"
        "review = session.Session(make_plan([], Options()))\n"
        "review.live.finish()\n"
        "review.dismiss(review.item); review.accept()\n"
        "print(flush=True); input()\n"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        children = psutil.Process(run.pid).children(recursive=True)
        run.kill()
        assert run.stdout.read() == b""
    assert folder.found() == ["glossary/case a_en.md:5:24"]
    assert children
    for _ in range(300):
        if all(map(has_ended, children)):
            return
        time.sleep(0.05)
    pytest.fail("the background process outlived the session")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_project_large_enough_for_workers(folder, start):
    filler = "".join(f"Step {n} of this guide says the same thing at some length.\n\n" for n in range(2000))
    folder.write({f"{name}_en.md": f"On kubernetes.\n\n{filler}" for name in "abcde"})
    session = start(jobs=2)
    assert (len(session.queue), session.live.failures) == (5, [])


def test_an_allowed_phrase_quiets_every_page(folder, start):
    folder.write({"a_en.md": "Turn on colour prediction.\n", "b_en.md": "No colour prediction here.\n"})
    session = start()
    phrase = phrase_with_neighbour(session)
    session.allow_phrase(session.current_term(), phrase)
    session.live.finish()
    assert (phrase, queued(session), folder.found()) == ("colour prediction", [], [])


def test_an_ignored_term_is_one_finding_as_in_check(folder, start):
    folder.write({"glossary.toml": '[[term]]\nen = "tensor"\nzh = "张量"\n'})
    for name in "abcd":
        folder.catalogue(("Make a tensor.", "创建一个数组。"), name=f"{name}/zh_CN.po")
    session = start()
    assert [item.finding for item in session.queue] == folder.check().findings
    assert len(session.queue) == 1
    session.dismiss(session.item)
    assert (queued(session), folder.found()) == ([], [])


def test_saving_a_fuzzy_entry_takes_its_flag_off(folder, start):
    comment = '#: a.py:1\n#, fuzzy, python-format\n#| msgid "Open %s"'
    folder.catalogue(("Close %s at once", "打开 %s"), comment=comment)
    before, session = folder.read("zh_CN.po"), start()
    assert queued(session) == ["history/outdated zh_CN.po:8", "todo/update zh_CN.po:8"]
    save_translation(session, session.spot, current_task(session), "立即关闭 %s")
    session.live.finish()
    after = before.replace(comment, "#: a.py:1\n#, python-format").replace("打开", "立即关闭")
    assert (folder.read("zh_CN.po"), queued(session)) == (after, [])


def test_an_empty_entry_is_a_task_where_the_source_is_chinese_too(folder, start):
    folder.catalogue(("打开阀门。", "Open the valve."), ("关上盖子。", ""), name="en.po")
    assert [item.task.source.text for item in start().queue] == ["关上盖子。"]


def test_since_reviews_one_branch_and_history_outlasts_an_edit_elsewhere(folder, start):
    folder.commit(PAGES)
    longer = EN.replace("stop kubernetes.", "stop kubernetes. Open requests are then lost for good.")
    folder.write({"a_en.md": longer.replace("# Serving", "# Serving on github")})
    session = start(since="HEAD", select=["glossary", "history"])
    assert "glossary/case a_en.md:3" not in queued(session)
    assert queued(session)[0] == "glossary/case a_en.md:1"
    session.accept()
    assert "history/outdated a_cn.md:5" in queued(session)


def test_the_concordance_finds_a_phrase_in_either_language_across_wraps(folder, start):
    folder.write(PAGES).catalogue(("Out of\nmemory", "内\n存不足"), ("Memoryless", ""), ("Inmemory", "其他"))
    session = start()
    for phrase in ("of memory", "内存"):
        uses = uses_of(session, phrase)
        assert [use.spot.unit.zh for use in uses] == ["a_cn.md", "zh_CN.po"]
        assert all(list(find_marks(use.row, [phrase])) for use in uses)


def test_the_export_holds_findings_fixes_and_notes_and_replaces_only_itself(folder, start):
    folder.write(PAGES)
    session = start()
    session.dismiss(session.item, "ask @someone <b>")
    session.accept()
    export.export(session, "review.md")
    text = export.export(session, "review.md")
    assert (folder.read("review.md"), folder.found()) == (text, ["glossary/case a_en.md:5:24"])
    open_part, fixed, dismissed = text.split("###")
    assert ("a_en.md:5" in open_part, "a_en.md:3" in fixed) == (True, True)
    assert r"Note: ask `@someone` \<b\>" in dismissed
    with pytest.raises(InputError, match="not an earlier export"):
        export.export(session, "a_en.md")


def test_the_editor_opens_where_the_missing_text_belongs(folder, start, monkeypatch):
    folder.write(
        {"a_en.md": EN + "\nRun `lantern doctor --all` if the server 42 does not start.\n", "a_cn.md": ZH}
    )
    session = start(select=["drift/missing"])
    assert editor.place_to_edit(session) == ("a_cn.md", 6)
    assert editor.place_to_edit(session, other_side=True) == ("a_en.md", 7)
    monkeypatch.setenv("VISUAL", "no-such-editor --wait")
    with pytest.raises(InputError, match="set EDITOR"):
        editor.editor_command("a_cn.md", 6)


@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.sets(st.tuples(st.sampled_from(Severity), st.integers(1, 5))))
    )
)
def test_the_queue_is_always_its_groups_in_order(changes):
    queue, groups = Queue(), {}
    queue.filter("-hint", None)
    for path, places in changes:
        groups[path] = [
            Item(Finding("a/b", level, "", path, line, 1, line, 1, None, None, None, f"{path}{line}{level}"))
            for level, line in places
        ]
        queue.put({path: groups[path]})
        everything = sorted(
            (item for items in groups.values() for item in items), key=lambda item: item.order
        )
        assert list(queue) == [item for item in everything if item.finding.severity is not Severity.HINT]
        assert queue.total == queue.levels.total() == len(everything)
        assert bool(queue.current) == bool(len(queue))


def test_a_meaning_hint_arrives_with_its_words_marked_and_outlasts_a_fix_elsewhere(folder, start):
    folder.catalogue(
        ("The cache can be shared.", "缓存不可以共享。"), ("It is on GitHub.", "它在 github 上。")
    )
    session = start()
    assert [item.finding.rule for item in session.queue] == ["glossary/case", "meaning/negation"]
    session.accept()
    assert (session.item.finding.rule, session.row.text("en")) == (
        "meaning/negation",
        "The cache can be shared.",
    )
    assert marked(session) == ["缓存不可以共享。"]
    session.dismiss(session.item)
    assert folder.found(hints=True) == []


def test_fixing_one_of_two_equal_faults_does_not_jump_to_the_other(folder, start):
    folder.write({"a_en.md": "On github.\n\nOn kubernetes.\n\nOn github.\n"})
    session = start()
    session.edit(session.unit, {session.row.en[0]: "On GitHub."})
    session.move(1)
    assert (session.item.finding.line, session.done) == (3, 1)


def test_an_editor_that_saves_later_is_followed_until_the_next_action(folder, start):
    folder.write({"a_en.md": "On github.\n", "b_en.md": "On github.\n"})
    session = start()
    session.watch("a_en.md")
    folder.write({"a_en.md": "On GitHub.\n"})
    assert (session.reload(), session.done) == (["a_en.md"], 1)
    session.move(1)
    session.accept()
    folder.write({"a_en.md": "Changed by git.\n"})
    session.reload()
    assert session.undo() == "Undid: fix b_en.md:1"
    with pytest.raises(InputError, match="has changed since"):
        session.undo()


def test_a_hyperlink_that_has_just_died_is_queued(folder, start):
    folder.write({"a_en.md": "See [the lid](b_en.md#the-lid).\n", "a_cn.md": "参见[杯盖](b_cn.md#杯盖)。\n"})
    folder.write({"b_en.md": "# Parts\n\n## The lid\n", "b_cn.md": "# 部件\n\n## 杯盖\n"})
    session = start(hints=False)
    assert queued(session) == []
    folder.write({"b_cn.md": "# 部件\n\n## 盖子\n"})
    due = time.monotonic() + 30
    while not queued(session) and time.monotonic() < due:  # nobody asks: the background notices
        session.live.poll(wait=0.1)
    assert queued(session) == ["drift/dead-link a_cn.md:1"]


def test_a_report_that_began_before_an_edit_does_not_undo_it(folder, start):
    folder.write({"a_en.md": "On kubernetes.\n"})
    session = start()
    (before,) = session.store.pages.values()
    session.accept()
    session.live.finish()
    session.live._background._arrived.put(pickle.dumps(before))  # as if it had been slow
    assert session.live.poll(wait=1)
    assert queued(session) == []
