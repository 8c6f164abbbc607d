import pytest

GRADIENT = '[[term]]\nen = "gradient"\nzh = "梯度"\n'


def found(folder, en, zh, glossary=GRADIENT):
    folder.write({"glossary.toml": glossary, "a_en.rst": f"{en}\n", "a_cn.rst": f"{zh}\n"})
    return folder.found(select=["glossary"])


def test_pair_points_at_the_side_that_lacks_the_term(folder):
    assert found(folder, "The gradients are averaged.", "对斜率求平均。") == ["glossary/pair a_cn.rst:1:1"]
    assert found(folder, "The slopes are averaged.", "对梯度求平均。") == ["glossary/pair a_en.rst:1:1"]


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("Average the gradient, then clip the gradient.", "对梯度求平均，再裁剪它。"),
        ("Average the gradients.", "对梯\n度求平均。"),
        ("Average the gradients.", "对 gradient 求平均。"),
        ("Call ``average_gradients`` now.", "现在对梯度求平均。"),
        ("Use an elevator.", "乘电梯度过高峰。"),
    ],
)
def test_pair_is_quiet(folder, en, zh):
    assert found(folder, en, zh) == []


def test_a_short_word_inside_another_is_no_mention(folder):
    glossary = '[[term]]\nen = "row"\nzh = "数据行"\n'
    assert found(folder, "Show a row in Arrow.", "在 Arrow 中显示一列。", glossary) == [
        "glossary/pair a_cn.rst:1:1"
    ]


def test_pair_can_be_held_to_one_direction(folder):
    assert found(folder, "The slopes are averaged.", "对梯度求平均。", GRADIENT + 'pair = "en"\n') == []


def test_either_sense_of_a_word_will_do(folder):
    glossary = '[[term]]\nen = "example"\nzh = "样本"\n[[term]]\nen = "instance"\nzh = "样本"\n'
    assert found(folder, "Take one instance.", "取一个样本。", glossary) == []
    assert found(folder, "Take one row.", "取一个样本。", glossary) == ["glossary/pair a_en.rst:1:1"]


def test_a_forbidden_word_is_one_finding(folder):
    assert found(folder, "Start prediction now.", "现在开始推理。", "") == ["glossary/avoid a_en.rst:1:7"]


def test_a_catalogue_is_checked_in_its_translation_only(folder):
    folder.write({"glossary.toml": GRADIENT})
    folder.catalogue(("The gradient on github.", "网上的斜率。"), ("The slope.", "该梯度。"))
    assert folder.found(select=["glossary"]) == ["glossary/pair zh_CN.po:6:9"]


def test_capitals_are_a_safe_fix_and_wording_is_not(folder):
    folder.write({"a_en.rst": "Run a prediction on a kubernetes.\n"})
    avoid, case = folder.check(select=["glossary"]).findings
    assert (avoid.subject, avoid.fix.safe) == ("inference", False)
    assert (case.subject, case.fix.safe) == ("Kubernetes", True)
    assert [(edit.column, edit.end_column, edit.text) for edit in case.fix.edits] == [(23, 24, "K")]


@pytest.mark.parametrize(
    ("msgid", "fixable"),
    [
        ("Type 'github' to confirm", []),
        ("Valid values: github", [False]),
        ("Sign in to GitHub at github.com", [True]),
    ],
)
def test_a_spelling_copied_from_the_msgid_is_never_rewritten(folder, msgid, fixable):
    folder.catalogue((msgid, "在 github 上确认"))
    assert [bool(finding.fix) for finding in folder.check(select=["glossary"]).findings] == fixable
