import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import Workbook

from glossary import GlossaryError, Term, load
from glossary.formats import export

TENSOR = Term(en=("tensor",), zh=("张量",), avoid_zh=("多维数组",))

TBX_2019 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
<langSec xml:lang="en-US"><termSec><term>tensor</term></termSec></langSec>
<langSec xml:lang="ja"><termSec><term>テンソル</term></termSec></langSec>
<langSec xml:lang="zh-Hans"><termSec><term>多维数组</term>
<termNote type="administrativeStatus">forbidden</termNote></termSec>
<termSec><term>张量</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""
PO = 'msgid "tensor"\nmsgstr "张量"\n\n#, forbidden\nmsgctxt "x"\nmsgid "tensor"\nmsgstr "多维数组"\n'


def read(path):
    return [replace(term, path=None, line=None) for term in load([path], packs=()).terms]


@pytest.fixture
def saved(tmp_path):
    def saved(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    "text",
    [
        "English,Chinese,Forbidden\ntensor,张量,多维数组\n",
        "术语表;;\r\n;;\r\n中文;ENGLISH ;禁用\r\n张量; tensor;多维数组\r\n\r\n张量;tensor;\r\n",
        "序号\t英文术语\t中文译名\t错误译法\t日文\n1\ttensor\t张量（数学）\t多维数组\tテンソル\n",
        "source,target,status\ntensor,张量,\ntensor,多维数组,forbidden\n",
        "en_US,zh-CN,Do not use (zh)\ntensor,张量,多维数组\nen_US,zh-CN,Do not use (zh)\n",
    ],
)
def test_a_table_as_people_save_it(saved, text, encoding):
    assert read(saved("terms.CSV", text, encoding)) == [TENSOR]


@pytest.mark.parametrize(
    ("row", "term"),
    [
        ("inference,推理/推断、推论", Term(en=("inference",), zh=("推理", "推断", "推论"))),
        ('"array, list","数组\n列表"', Term(en=("array", "list"), zh=("数组", "列表"))),
        ("I/O,输入/输出", Term(en=("I/O",), zh=("输入/输出",))),
        ("neural network (NN),神经网络", Term(en=("neural network", "NN"), zh=("神经网络",))),
        ("GitHub,GitHub", Term(name="GitHub")),
        ("Pod,不翻译", Term(name="Pod", zh=("Pod",), pair=("en",))),
        ("token,不译，保留英文", Term(en=("token",), zh=("token",), pair=("en",))),
        ("token,Do not translate", Term(en=("token",), zh=("token",), pair=("en",))),
        ("untranslated,不翻译", Term(en=("untranslated",), zh=("不翻译",))),
        ("socket,-", Term(en=("socket",))),
    ],
)
def test_cells(saved, row, term):
    assert read(saved("terms.csv", f"en,zh\n{row}\n")) == [term]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tbx", TBX_2019),
        ("a.po", PO),
        ("a.po", "\ufeff" + PO.replace("\n", "\r\n")),
        (
            "a.md",
            "| name | note |\n|-|-|\n| x | y |\n\nText.\n\n"
            "| 中文 | 英文 | 禁用 |\n|-|-|-|\n| **张量** | `tensor` | 多维数组 |\n",
        ),
    ],
)
def test_other_formats(saved, name, text):
    assert read(saved(name, text)) == [TENSOR]


def test_a_first_capital_makes_no_name_in_a_list_that_capitalises_everything(saved):
    text = "en,zh\nTensor,张量\nDropout,Dropout\nAdaGrad,AdaGrad\nKubernetes,Kubernetes\n"
    faults = load([saved("a.csv", text)]).faults("tensor, dropout, adagrad, kubernetes")
    assert [match.text for match in faults] == ["adagrad", "kubernetes"]


@pytest.mark.parametrize("header", ["繁體中文", "zh-TW", "Chinese (Traditional)", "Traditional Chinese"])
def test_a_column_of_traditional_terms(saved, header):
    text = f"English,简体中文,{header}\ntensor,张量,張量\n"
    assert read(saved("a.csv", text)) == [Term(en=("tensor",), zh=("张量",), zh_hant=("張量",))]


def test_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Terms"], [], [None, "Chinese", "English", "Avoid"], [1, "张量", "tensor", "多维数组"]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [TENSOR]


def test_a_line_break_that_excel_escaped_parts_two_terms(tmp_path):
    book = Workbook()
    for row in (["English", "Chinese"], ["array_x000D_", "数组_x000D_\n列表"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [Term(en=("array",), zh=("数组", "列表"))]


def test_a_control_character_in_a_note_leaves_tbx_valid(saved):
    written = export([Term(en=("row",), note="one\x0btwo\x00")], "tbx")
    assert read(saved("a.tbx", written)) == [Term(en=("row",), note="one two")]


def test_vale(saved):
    text = "extends: substitution\nswap:\n  '(?:white|pass)[ -]?lists?': allowlist\n  '[Gg]ithub': GitHub\n"
    allowlist, github = read(saved("a.yml", text))
    assert allowlist.en == ("allowlist",)
    assert set(allowlist.avoid_en) == {f"{a}{b}list" for a in ("white", "pass") for b in ("", " ", "-")}
    assert github == Term(name="GitHub")


@pytest.mark.parametrize(
    ("name", "text", "line", "says"),
    [
        ("a.csv", "tensor,张量\n", None, "header"),
        ("a.csv", 'en,zh\n"tensor,张量\nrow,行\n', 2, "quotation"),
        ("a.csv", "en,zh,avoid\nrow,行,\ncolumn,列,行\n", 3, "a.csv:2"),
        ("a.md", "No table.\n", None, "header"),
        ("a.po", 'msgid "tensor"\nmsgstr "张量\n', 2, "not closed"),
        ("a.po", 'msgid "tensor"\nwhat\n', 2, "PO"),
        ("a.tbx", "<martif>\n<text>", 2, "XML"),
        ("a.tbx", "<martif>" + "<a>" * 40, 1, "nested"),
        pytest.param(
            "a.csv", "en,zh\n" + "".join(f"a,甲{n}\n" for n in range(600)), 501, "spellings", id="many"
        ),
        ("a.tbx", "<html/>", None, "not TBX"),
        (
            "a.tbx",
            '<!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><martif>&b;</martif>',
            None,
            "entities",
        ),
        ("a.xlsx", "en,zh\n", None, "workbook"),
        ("a.yml", "extends: existence\n", None, "substitution"),
        ("a.yml", "swap:\n  a: b\nlevel: fatal\n", 3, "suggestion"),
        ("a.yml", "swap:\n  a: b: c\n", 2, "YAML"),
    ],
)
def test_faults_name_their_cause(saved, name, text, line, says):
    with pytest.raises(GlossaryError) as caught:
        read(saved(name, text))
    assert caught.value.path.endswith(name)
    assert caught.value.line == line
    assert says in caught.value.message


@pytest.mark.parametrize(("content", "says"), [(b" " * 30, "unpacks"), (b"<c/>" * 2, "tags")])
def test_a_workbook_that_expands_enormously_is_refused(tmp_path, content, says):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content * 1_000_000)
    with pytest.raises(GlossaryError, match=says):
        read(tmp_path / "a.xlsx")


def test_a_formula_is_exported_as_text():
    assert "\n,'=SUM(A1),'@和," in export([Term(en=("=SUM(A1)",), zh=("@和",))], "csv")


@pytest.mark.parametrize("kind", ["csv", "tbx", "md"])
def test_the_packs_survive_an_export(saved, kind):
    terms = [replace(term, path=None, bundled=False) for term in load().terms]
    assert read(saved(f"a.{kind}", export(terms, kind))) == terms


_SPELLINGS = st.text("ab =-,/|*<&\"'(`\\)", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@pytest.mark.parametrize("kind", ["csv", "tbx", "md"])
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(_SPELLINGS, min_size=1, max_size=3, unique=True))
def test_any_spelling_survives_an_export(tmp_path_factory, kind, spellings):
    terms = [Term(en=tuple(spellings), zh=("词",))]
    path = tmp_path_factory.getbasetemp() / f"exported.{kind}"
    path.write_bytes(export(terms, kind).encode())
    assert read(path) == terms
