import pytest

from reviewer.fixes import place_fix, place_text
from reviewer.formats.edit import WithheldError
from reviewer.model import Edit, InputError, Source

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "Some words."\n'


def test_only_the_characters_that_differ_are_edited(editor):
    fix = editor.fix("a.rst", "Push it to github now.\n", "github", "GitHub")
    assert [(edit.column, edit.end_column, edit.text) for edit in fix.edits] == [(12, 13, "G"), (15, 16, "H")]


@pytest.mark.parametrize(
    ("name", "before", "old", "new", "after"),
    [
        (
            "a.rst",
            "- Use a deep\n  net here.\n",
            "a deep\nnet",
            "an old model",
            "- Use an old\n  model here.\n",
        ),
        ("a.md", "> Use a deep\n> net here.\n", "deep\nnet", "model", "> Use a model here.\n"),
        ("a.rst", "- 开始放\n  量。\n", "放\n量", "发布", "- 开始发布。\n"),
        ("a.rst", "去放量\n======\n", "放量", "灰度发布", "去灰度发布\n==========\n"),
        ("a.rst", "去灰度发布\n==========\n", "灰度发布", "放量", "去放量\n======\n"),
        ("a.rst", "去放量\n============\n", "放量", "灰度发布", "去灰度发布\n============\n"),
        ("a.rst", "=======\n 去放量\n=======\n", "放量", "发布会", "=========\n 去发布会\n=========\n"),
        ("a.md", "去放量\n===\n", "放量", "灰度发布", "去灰度发布\n===\n"),
        ("a.md", "---\ntitle: One，two\n---\n", "，", ", ", "---\ntitle: One, two\n---\n"),
        ("a.md", "---\ntitle: One：two\n---\n", "：", ": ", None),
        ("a.md", '---\ntitle: "One：two"\n---\n', "：", ": ", '---\ntitle: "One: two"\n---\n'),
    ],
)
def test_a_fix_in_a_page(editor, name, before, old, new, after):
    assert editor.replace(name, before, old, new) == after


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ('"在 git"\n"hub 上"', "github", "GitHub", '"在 Git"\n"Hub 上"'),
        ('"先放"\n"量再看"', "放量", "灰度发布", '"先灰度发布"\n"再看"'),
        ('"先放"\n"量"\n"再看"', "放量", "发布", '"先发布"\n"再看"'),
        ('"说\\"放量\\"时"', "放量", 'a\\b"\n', '"说\\"a\\\\b\\"\\n\\"时"'),
        ('"说\\"放量\\"时"', '"放量"', "“放量”", '"说“放量”时"'),
    ],
)
def test_a_fix_in_a_catalogue(editor, before, old, new, after):
    assert editor.replace("zh_CN.po", f"{HEADER}msgstr {before}\n", old, new) == f"{HEADER}msgstr {after}\n"


def test_a_msgid_is_never_edited(editor):
    block = editor.block("zh_CN.po", f'{HEADER}msgstr "一些话。"\n', "words")
    assert place_fix(block.source, block, [Edit(0, 1, "s")], safe=True) is None
    assert (
        place_fix(block.source, None, [Edit(block.span.end - 2, block.span.end - 1, "!")], safe=True) is None
    )
    with pytest.raises(WithheldError, match="edited there"):
        place_text(block, "Other words.")


def test_python_source_is_never_edited():
    assert place_fix(Source("net.py", '"""github"""\n'), None, [Edit(3, 4, "G")], safe=True) is None


def test_what_the_charset_cannot_hold_is_withheld(editor):
    block = editor.block(
        "zh_CN.po", f'{HEADER}msgstr "一些话。"\n'.replace("UTF-8", "GBK").encode("gbk"), "话"
    )
    assert place_text(block, "两句话。")
    with pytest.raises(WithheldError, match="GBK cannot hold '🙂'"):
        place_text(block, "一些话🙂")


@pytest.mark.parametrize(
    ("name", "before", "typed", "after"),
    [
        ("a.rst", "- One old line.\n", "One\nnew line.", "- One\n  new line.\n"),
        ("a.rst", "#. One old\n   line of\n   three.\n", "One line.", "#. One line.\n"),
        (
            "a.rst",
            "  One old  \n  line.\n",
            "One new\nline.\r\n  More. \n",
            "  One new  \n  line.\n  More.\n",
        ),
        (
            "a.rst",
            ".. note:: An old one.\n\n  More.\n",
            "A new\none.",
            ".. note:: A new\n  one.\n\n  More.\n",
        ),
        ("a.rst", ":参数: old\n", "新的\n说明", ":参数: 新的\n   说明\n"),
        (
            "a.rst",
            "::\n\n   if old:\n       go()\n",
            "if new:\n    go()\n\nend()",
            "::\n\n   if new:\n       go()\n\n   end()\n",
        ),
        ("a.md", "> 1. One old line.\n", "One\nnew line.", "> 1. One\n>    new line.\n"),
        ("a.rst", "The old\n=======\n", "新的标题在此", "新的标题在此\n============\n"),
        ("a.rst", "One old line.\r\n", "One\nline.", "One\r\nline.\r\n"),
    ],
)
def test_typed_text_keeps_the_indentation(editor, name, before, typed, after):
    assert editor.retype(name, before, "old", typed) == after


def test_typed_text_keeps_a_catalogue_wrapped(editor):
    before = f'{HEADER}msgstr ""\n"第一行很"\n"怪。第二行"\n"也怪。第三"\n"行。"\n'
    after = editor.retype("zh_CN.po", before, "怪", "第一行很怪。第 2 行也怪。第三行。完。")
    assert after == f'{HEADER}msgstr ""\n"第一行很"\n"怪。第 2 行"\n"也怪。第三"\n"行。完。"\n'


def test_the_same_text_is_no_edit(editor):
    assert place_text(editor.block("a.rst", "One\nline.\n", "One"), "One\nline.\n") is None


@pytest.mark.parametrize(
    ("name", "before", "typed", "reason"),
    [
        ("a.rst", "The old\n=======\n", "Two\nlines", "must stay on one line"),
        ("a.rst", "An old line.\n", "One.\n\nTwo.", "structure"),
        ("a.md", "An old line.\n", "# A title", "structure"),
        ("a.md", "An old line.\n", "A\0line.", "structure"),
        ("zh_CN.po", f'{HEADER}msgstr "old 的话"\n', "新的话\n", "structure"),
    ],
)
def test_typed_text_that_would_harm_the_file_is_refused(editor, name, before, typed, reason):
    with pytest.raises(InputError, match=reason):
        editor.retype(name, before, "old", typed)
    assert editor.folder.read(name) == before
