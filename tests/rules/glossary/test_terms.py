"""Terms inside sentences, in a project that is only a page long."""

import pytest

TEXTS = [
    ("A workflow is a graph of tasks.", "工作流是由任务组成的图。"),
    ("Create a workflow on the project page.", "在项目页面创建工作流。"),
    ("The scheduler starts the workflow every day.", "调度器每天启动工作流。"),
    ("You can stop a workflow at any time.", "你可以随时停止工作流。"),
    ("Each workflow has a name and an owner.", "每个工作流都有名称和负责人。"),
    ("Export the workflow to a file.", "把工作流导出到文件。"),
    ("The log shows why the workflow failed.", "日志会显示工作流失败的原因。"),
    ("Only the owner can delete a workflow.", "只有负责人可以删除工作流。"),
    ("The scheduler writes a log for each task.", "调度器为每个任务写日志。"),
    ("Open the project page to see the tasks.", "打开项目页面查看任务。"),
    ("Delete the file when the task has ended.", "任务结束后删除文件。"),
    ("Give the project a short name.", "给项目起一个简短的名称。"),
]


def messages(folder, *more, texts=TEXTS, **options):
    en, zh = ("\n\n".join(side) + "\n" for side in zip(*texts, *more, strict=True))
    outcome = folder.write({"a_en.md": en, "a_cn.md": zh}).check(select=["glossary/inconsistent"], **options)
    return [f"{each.path}:{each.line}:{each.column} {each.message}" for each in outcome.findings]


def test_a_consistent_page_is_quiet(folder):
    assert messages(folder, ("Stop the workflow, then delete it.", "先停止，再删除。"), hints=True) == []


@pytest.mark.parametrize(
    ("chinese", "variant", "column"),
    [("负责人可以停止流程。", "流程", 8), ("负责人可以停止 workflow。", "workflow", 9)],
)
def test_one_other_wording_is_a_hint(folder, chinese, variant, column):
    more = ("The owner can stop the workflow.", chinese)
    assert messages(folder, more) == []
    assert messages(folder, more, hints=True) == [
        f'a_cn.md:25:{column} "workflow" is "工作流" ×8, but also "{variant}" ×1'
    ]


@pytest.mark.parametrize(
    ("phrase", "usual", "other"), [("water tank", "水箱", "储罐"), ("access token", "访问令牌", "访问凭证")]
)
def test_a_phrase_is_one_term(folder, phrase, usual, other):
    verbs = {"Open": "打开", "Clean": "清理", "Close": "关闭", "Check": "检查", "Replace": "更换"}
    texts = [(f"{en} the {phrase}.", f"{zh}{usual}。") for en, zh in verbs.items()]
    assert messages(folder, (f"Remove the {phrase}.", f"移除{other}。"), texts=texts, hints=True) == [
        f'a_cn.md:11:3 "{phrase}" is "{usual}" ×5, but also "{other}" ×1'
    ]


def test_two_english_words_for_one_chinese(folder):
    more = [(en.replace("workflow", "pipeline"), zh) for en, zh in TEXTS[:4]]
    assert messages(folder, *more, hints=True) == [
        'a_en.md:25:3 "工作流" is "workflow" ×8, but also "pipeline" ×4'
    ]


@pytest.mark.parametrize(
    ("word", "usual", "other"), [("function", "函数", "功能"), ("image", "镜像", "图像")]
)
def test_a_word_with_several_senses_is_left_alone(folder, word, usual, other):
    def with_two_translations(english):
        more = [(en, zh.replace("工作流", other)) for en, zh in TEXTS[:4]]
        texts = [(en.replace("workflow", english), zh.replace("工作流", usual)) for en, zh in TEXTS + more]
        return messages(folder, texts=texts, hints=True)

    assert len(with_two_translations("routine")) == 1
    assert with_two_translations(word) == []


def test_the_interface_sets_the_term_however_often_the_documents_differ(folder):
    folder.catalogue(("Workflow Definition", "工作流定义"), comment="#: app.c:1")
    texts = [
        (en.replace("workflow", "workflow definition"), zh.replace("工作流", "流程定义")) for en, zh in TEXTS
    ]
    assert messages(folder, texts=texts, hints=True) == [
        'a_cn.md:1:1 "workflow definition" is "工作流定义" ×1, but also "流程定义" ×8'
    ]


def test_since_reports_only_the_wording_that_the_branch_brought(folder):
    old = ("The owner can stop the workflow.", "负责人可以停止流程。")
    messages(folder, old)
    folder.commit()
    assert messages(folder, old, ("Open the file.", "打开文件。"), hints=True, since="HEAD") == []
    (found,) = messages(folder, old, ("Create the workflow.", "创建流程。"), hints=True, since="HEAD")
    assert found.startswith("a_cn.md:27:3")
