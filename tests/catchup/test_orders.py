"""Work orders as translation tools and chat models give them back."""

import pytest

from reviewer.catchup.orders import read_order

EMPTY = '<target state="needs-translation" />'
ENGLISH, CHINESE = "Open the lid. Pour the tea.", "打开盖子。倒茶。"


@pytest.fixture
def project(folder):
    return folder.write({"en/a.md": f"# Tea\n\n{ENGLISH}\n", "zh/a.md": "# 茶\n"})


def order(project, kind):
    return project.run("todo", "--to", "zh", "--format", kind).stdout


@pytest.mark.parametrize(
    ("state", "is_written"),
    [
        *((state, False) for state in ("new", "needs-translation", "needs-l10n", "needs-adaptation")),
        ("needs-review-translation", False),
        *((state, True) for state in ("translated", "final", "signed-off")),
    ],
)
def test_an_unfinished_answer_is_held_back_and_counted(project, state, is_written):
    answered = order(project, "xliff").replace(EMPTY, f'<target state="{state}">{CHINESE}</target>')
    done = project.run("apply", "-", input=answered)
    assert (CHINESE in project.read("zh/a.md"), "unfinished" not in done.stderr) == (is_written, is_written)


def test_a_text_to_update_has_a_state_that_tools_show_as_unfinished(folder):
    folder.catalogue(("Wait 5 seconds.", "等待 6 秒。"))
    assert '<target state="needs-adaptation">等待 6 秒。</target>' in order(folder, "xliff")


@pytest.mark.parametrize(
    ("target", "text"),
    [
        ("[打开盖子。] [倒茶。]", CHINESE),
        ("[打开盖子。 ][倒茶。]", CHINESE),
        ("[他说：“打开。”]  [`pour` 倒茶。]", "他说：“打开。”`pour` 倒茶。"),
        ("[打开。 倒茶。]", "打开。 倒茶。"),
        ("[**打开。**] [倒茶。]", "**打开。** 倒茶。"),
        ("[打开。] [| 倒茶。]", "打开。 | 倒茶。"),
        ("[# 打开。]\n[pour()]", "# 打开。\npour()"),
        ("[Open the lid.][Pour the tea.]", ENGLISH),
        ("[Open the lid.] [Pour the tea.]", ENGLISH),
    ],
)
def test_segments_are_joined_as_their_language_wants(project, target, text):
    segments = target.replace("[", '<mrk mtype="seg">').replace("]", "</mrk>")
    (answer,) = read_order(
        "a.xlf", order(project, "xliff").replace(EMPTY, f"<target>{segments}</target>").encode()
    )
    assert answer.translation == text


def test_an_answer_with_an_empty_segment_is_unfinished(project):
    target = '<target><mrk mtype="seg">打开。</mrk> <mrk mtype="seg"/></target>'
    done = project.run("apply", "-", input=order(project, "xliff").replace(EMPTY, target))
    assert (project.read("zh/a.md"), "unfinished" in done.stderr) == ("# 茶\n", True)


@pytest.mark.parametrize("kind", ["json", "xliff", "po"])
@pytest.mark.parametrize(("before", "line"), [("", 1), ("Here it is:\n\n", 3)])
def test_a_fence_around_an_order_is_named(project, kind, before, line):
    project.write({"../reply.txt": f"{before}```{kind}\n{order(project, kind)}```\n"})
    done = project.run("apply", "../reply.txt")
    assert done.returncode == 2
    assert f"reply.txt:{line}: the work order is inside a Markdown code fence" in done.stderr


@pytest.mark.parametrize("kind", ["json", "xliff", "po"])
def test_a_fence_in_a_tasks_text_is_only_text(folder, kind):
    folder.catalogue(("Run this:\n```\npour\n```\n", ""))
    (answer,) = read_order("order", order(folder, kind).encode())
    assert "\n```\n" in answer.source.text
