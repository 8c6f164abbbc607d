from itertools import product

import pytest

import glossary

VERBS = {"Open": "打开", "Check": "检查", "Copy": "复制", "Close": "关闭", "Test": "测试", "Move": "移动"}
NOUNS = {
    "folder": ["目录", "文件夹"],
    "error code": ["错误代码", "错误码"],
    "window": ["窗口"],
    "printer": ["打印机"],
    "camera": ["相机"],
    "table": ["表格"],
}
TIMES = {"today": "今天", "tomorrow": "明天", "now": "现在", "again": "再次", "often": "经常"}


@pytest.fixture
def project(folder):
    entries = [
        (f"{verb} the {noun} on {time}.", f"{TIMES[time]}{VERBS[verb]}{NOUNS[noun][-(number % 3 == 0)]}。")
        for noun in NOUNS
        for number, (verb, time) in enumerate(product(VERBS, TIMES))
    ]
    return folder.catalogue(*entries)


def suggested(project, *arguments):
    done = project.run("glossary", "suggest", *arguments)
    project.write({"out.toml": done.stdout})
    return done, {term.en[0]: term.zh for term in glossary.load([project.root / "out.toml"], ()).terms}


def test_terms_with_several_translations_come_as_a_glossary(project):
    done, terms = suggested(project)
    assert done.returncode == 0
    assert terms == {"folder": ("目录", "文件夹"), "error code": ("错误代码", "错误码")}
    assert "# 文件夹 × 10, as in zh_CN.po:" in done.stdout
    assert len(suggested(project, "--top", "1")[1]) == 1


def test_a_settled_term_is_left_out_and_an_unreadable_file_is_named(project):
    project.write({"glossary.toml": '[[term]]\nen = "folder"\nzh = "目录"\n', "bad.po": 'msgid "open\n'})
    done, terms = suggested(project)
    assert list(terms) == ["error code"]
    assert done.returncode == 2
    assert "bad.po" in done.stderr


def test_too_little_text_is_said(folder):
    done = folder.write({"a_en.md": "Hello there.\n"}).run("glossary", "suggest")
    assert (done.returncode, done.stdout) == (0, "")
    assert "found no term" in done.stderr


def test_the_most_used_term_comes_first(project):
    project.write({"a_cn.md": "启动 LanternFish。\n\n" * 40 + "停止 Lanternfish。\n"})
    lines = project.run("glossary", "suggest").stdout.splitlines()
    assert lines[lines.index("[[term]]") + 1] == 'name = "LanternFish"'


def test_a_pasted_list_makes_no_finding(project):
    project.write({"a_cn.md": "启动 LanternFish。\n\n" * 40 + "停止 Lanternfish。\n"})
    assert len(project.found(select=["glossary"], hints=True)) == 3
    project.write({"glossary.toml": project.run("glossary", "suggest").stdout})
    assert project.found(select=["glossary"], hints=True) == []


def test_a_chosen_winner_is_written_and_only_its_fixes_are_made(project):
    project.write({"a_en.md": "Start a prediction server.\n"})
    done = project.run("glossary", "suggest", "--choose", input="\n7\n2\ny\n")
    assert done.returncode == 0
    assert 'en = "folder"\nzh = "文件夹"\navoid.zh = ["目录"]' in project.read("glossary.toml")
    assert "Fixed 20 places." in done.stdout
    assert (project.read("zh_CN.po").count("文件夹"), project.read("zh_CN.po").count("错误码")) == (30, 10)
    assert "prediction" in project.read("a_en.md")
    assert list(suggested(project)[1]) == ["error code"]


@pytest.mark.parametrize("answers", ["1\nq\nn\n", "1\n"])
def test_no_page_changes_without_a_yes(project, answers):
    before = project.read("zh_CN.po")
    done = project.run("glossary", "suggest", "--choose", input=answers)
    assert (done.returncode, project.read("zh_CN.po")) == (0, before)
    assert '+msgstr "今天打开错误代码。"' in done.stdout
    assert "lists the 10 places left" in done.stdout


def test_further_numbers_are_allowed_too(project):
    project.run("glossary", "suggest", "--choose", input="2 1\n")
    assert 'zh = ["错误码", "错误代码"]\nscope' in project.read("glossary.toml")
