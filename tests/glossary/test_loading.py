import pytest

from glossary import GlossaryError, limits, load


@pytest.fixture
def write(tmp_path):
    def write(text, name="glossary.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def faults(glossary, text):
    return [match.text for match in glossary.faults(text)]


def test_the_packs_work_out_of_the_box():
    text = "Branch prediction aside, run prediction and forecasting on kubernetes with python."
    assert faults(load(), text) == ["prediction", "forecasting", "kubernetes"]
    assert faults(load(packs=["names"]), text) == ["kubernetes"]


def test_a_file_replaces_a_packs_term(write):
    glossary = load([write('[[term]]\nen = "Inference"\nzh = "推论"\n')])
    assert glossary.get("inference").zh == ("推论",)
    assert faults(glossary, "prediction") == []


def test_a_name_of_ones_own_drops_the_packs_exceptions(write):
    assert faults(load([write('[[term]]\nname = "Python"\n')]), "in python") == ["python"]


def test_a_file_may_approve_what_a_pack_avoids(write):
    glossary = load([write('[[term]]\nen = "prediction"\nzh = "预测"\n')])
    assert faults(glossary, "prediction, forecasting") == ["forecasting"]


def test_a_file_may_avoid_what_a_pack_approves(write):
    glossary = load([write('[[term]]\nen = "serving"\navoid.en = "inference"\n')])
    assert faults(glossary, "prediction, inference") == ["inference"]


def test_later_files_win_but_allowed_phrases_stay(write):
    first = write('[[term]]\nname = "FOO"\n[[term]]\nen = "bar"\nallow = ["pub quiz"]\n')
    second = write("name,en,avoid\nFoo,,\n,bar,pub\n", "terms.csv")
    assert faults(load([first, second]), "FOO Foo pub quiz, pubs") == ["FOO", "pubs"]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ('[[term]]\nen = "a"\n\n[[term]]\nen = "b"\naviod.en = ["c"]\n', 6, '"aviod"; did you mean "avoid"'),
        ('[[term]]\nen = "b"\navoid.cn = ["c"]\n', 3, '"cn"'),
        ('[[terms]]\nen = "b"\n', 1, 'did you mean "term"'),
        ('[term]\nen = "b"\n', 1, "double brackets"),
        ('# terms\nen = "b"\n', 2, "[[term]]"),
        ('[[term]]\nen = "b"\navoid = ["c"]\n', 3, "avoid.en"),
        ("[[term]]\nen = 3\n", 2, "a string"),
        ('[[term]]\nen = "b"\npair = "fr"\n', 3, '"pair"'),
        ('[[term]]\nen = ""\n', 1, "empty"),
        ('[[term]]\nnote = "b"\n', 1, "needs"),
        ('[[term]]\nen = "a\\u001b"\n', 1, "cannot be seen"),
        (f'[[term]]\nen = "{"a" * 201}"\n', 1, "longer"),
        ('[[term]]\nen = "b\n', 2, "TOML"),
        ("\nversion = 2\n", 2, "newer"),
        ('[[term]]\nname = "Foo"\n[[term]]\nname = "FOO"\n', 3, "glossary.toml:1"),
        ('[[term]]\nen = "a"\n[[term]]\nen = "b"\navoid.en = "A"\n', 3, "glossary.toml:1"),
        ('[[term]]\nen = "a"\nzh = "甲"\n[[term]]\nen = "a"\navoid.zh = "甲"\n', 4, "glossary.toml:1"),
    ],
)
def test_faults_name_their_line_and_cause(write, text, line, says):
    path = write(text)
    with pytest.raises(GlossaryError) as caught:
        load([path])
    assert (caught.value.path, caught.value.line) == (path.as_posix(), line)
    assert says in caught.value.message


def test_what_cannot_be_opened_is_named(tmp_path):
    with pytest.raises(GlossaryError, match=r"gone\.csv: cannot be read"):
        load([tmp_path / "gone.csv"])
    with pytest.raises(GlossaryError, match=r"terms\.xls: .*\.xlsx"):
        load([tmp_path / "terms.xls"])
    with pytest.raises(GlossaryError, match='did you mean "names"'):
        load(packs=["name"])


def test_too_many_terms_are_refused(write, monkeypatch):
    monkeypatch.setattr(limits, "TERMS", 1)
    with pytest.raises(GlossaryError, match="more than 1 terms"):
        load([write("en,zh\na,甲\nb,乙\n", "terms.csv")], packs=())


def test_a_word_that_is_avoided_only_as_a_translation_may_be_approved_for_another_term(tmp_path):
    path = tmp_path / "glossary.toml"
    text = (
        '[[term]]\nen = "directory"\nzh = "目录"\n[[term]]\nen = "folder"\nzh = "文件夹"\navoid.zh = "目录"\n'
    )
    path.write_text(text + 'scope = "translation"\n', "utf-8")
    assert [term.zh for term in load([path], ()).terms] == [("目录",), ("文件夹",)]
    for last_line, complaint in (("", "approved at"), ('scope = "page"\n', ':8: "scope" must be')):
        path.write_text(text + last_line, "utf-8")
        with pytest.raises(GlossaryError, match=complaint):
            load([path], ())
