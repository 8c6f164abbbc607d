import itertools

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.formats.po.catalogue import read_catalogue
from reviewer.formats.po.icu import read_icu
from reviewer.model import InputError, Kind, RunKind, Source, ThirdLanguageError
from reviewer.rules.drift.message_formats import format_fault, icu_fault


def read(body, language="zh_CN", path="a.po"):
    return read_catalogue(Source(path, f'msgid ""\nmsgstr "Language: {language}\\n"\n\n{body}'))


def texts(pair):
    return [(link.text("en"), link.text("zh")) for link in pair.links]


def test_contexts_plurals_fuzzy_untranslated_and_obsolete_entries():
    pair = read(
        'msgctxt "verb"\nmsgid "Open"\nmsgstr "打开"\n\n'
        '#, fuzzy\n#~ msgid "Gone"\n#~ msgstr "没了"\n\n'
        'msgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] "%d 个文件"\n\n'
        '#, fuzzy\n#| msgid ""\n#| "Old"\nmsgid "New"\nmsgstr "旧"\n'
        'msgid "Later"\nmsgstr ""\n\n#~ msgid "Last"\n#~ msgstr "最后"\n'
    )
    assert texts(pair) == [("Open", "打开"), ("%d files", "%d 个文件"), ("New", "旧"), ("Later", "")]
    assert [link.message.fuzzy for link in pair.links] == [False, False, True, False]
    assert (pair.links[0].message.context, pair.links[2].message.previous) == ("verb", "Old")
    assert pair.aligned == pair.links[:2]


def test_a_msgid_may_recur_in_another_context():
    pair = read('msgid "Open"\nmsgstr "打开"\n\nmsgctxt "state"\nmsgid "Open"\nmsgstr "开启"\n')
    assert texts(pair) == [("Open", "打开"), ("Open", "开启")]


def test_chinese_may_be_the_source_and_then_english_is_editable():
    pair = read('msgid "打开文件"\nmsgstr "Open the file"\n', language="en")
    (link,) = pair.links
    assert (pair.original, link.en[0].line, link.en[0].editable, link.zh[0].editable) == (
        "zh",
        5,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("language", "path", "msgstr"),
    [
        ("ja", "a.po", "開"),
        ("", "fr/LC_MESSAGES/a.po", ""),
        ("", "a.po", "Ouvrir"),
    ],
)
def test_a_third_language_is_told_apart(language, path, msgstr):
    with pytest.raises(ThirdLanguageError):
        read(f'msgid "Open"\nmsgstr "{msgstr}"\n', language, path)


@pytest.mark.parametrize(
    ("comment", "msgid", "kind", "text"),
    [
        ("#: a.rst:1", "Use ``x`` now.", RunKind.LITERAL, "x"),
        ("#: a.md:1", "See [it](b.md).", RunKind.URL, "b.md"),
        ("", "See :func:`x`.", RunKind.REFERENCE, "x"),
        ("#, c-format", "100%% of %1$s", RunKind.PLACEHOLDER, "%1$s"),
        ("#: a.py:1", "Hello {name}, `you`", RunKind.PLACEHOLDER, "{name}"),
        ("#: a.html:1", "<a href='b.html'>Go</a>", RunKind.URL, "b.html"),
    ],
)
def test_strings_are_read_in_their_own_markup(comment, msgid, kind, text):
    (block,) = read(f'{comment}\nmsgid "{msgid}"\nmsgstr "文字"\n').en.blocks
    assert [(run.kind, block.text_of(run)) for run in block.runs if run.kind != RunKind.PROSE] == [
        (kind, text)
    ]


@pytest.mark.parametrize(
    ("msgid", "msgstr", "kind"),
    [
        ("for x in y:\\n    run(x)", "for x in y:\\n    run(x)", Kind.CODE),
        (">>> f(*a)  # call", ">>> f(*a)  # 调用", Kind.CODE),
        ("python -m venv env", "python -m venv env", Kind.CODE),
        ("Getting started", "Getting started", Kind.PARAGRAPH),
        ("Call it twice.", "调用两次。", Kind.PARAGRAPH),
    ],
)
def test_code_is_told_from_prose(msgid, msgstr, kind):
    assert read(f'#: a.rst:1\nmsgid "{msgid}"\nmsgstr "{msgstr}"\n').en.blocks[0].kind == kind


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ('msgid "a"\nmsgstr "你好', 5, "not closed"),
        ('msgid "a"\nmsgstr ""\n"好"\n"你好\\"\n', 7, "not closed"),
        ('msgid "a"\nmsgstr "说"好"吧"\n', 5, "a quote inside a string"),
        ('msgid "a"\n', 4, "incomplete"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "甲"\nmsgstr[0] "乙"\n', 7, r"expected msgstr\[1\]"),
        ('msgid "a"\nmsgstr "甲"\n\n#| old "b"\nmsgid "b"\nmsgstr "乙"\n', 8, "comments of this entry"),
        ('msgid "a"\n\nmsgid "b"\nmsgstr "乙"\n', 4, "incomplete"),
        ('msgid "a"\nmsgstr "甲"\n\nmsgi', 7, "not a line of a catalogue"),
    ],
)
def test_a_broken_catalogue_is_refused_at_its_line(body, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(body)
    assert raised.value.failure.line == line


def test_a_repeated_msgid_is_named_and_the_catalogue_is_still_read():
    pair = read('msgid "ab"\nmsgstr "甲"\n\nmsgid "a"\n"b"\nmsgstr "乙"\n')
    (flaw,) = pair.en.flaws
    assert str(flaw.message) == "this msgid is already on line 4; keep one of the two"
    assert (pair.en.source.line_at(flaw.span.start), pair.failures) == (7, ())
    assert texts(pair) == [("ab", "甲"), ("ab", "乙")]


@given(st.text('ab 中😀"\\\n\t\u2028#', min_size=1, max_size=30), st.sets(st.integers(0, 30), max_size=4))
def test_every_character_is_found_however_the_string_is_wrapped(text, cuts):
    bounds = [0, *sorted(cuts), 31]
    wrapped = (" \n  " if 7 in cuts else "\n").join(
        f'"{polib.escape(text[a:b])}"' for a, b in itertools.pairwise(bounds)
    )
    (block,) = read(f'msgid "Some words"\nmsgstr {wrapped}\n').zh.blocks
    assert block.text == text
    assert [block.source.text[slice(*block.locate(i, i + 1))] for i in range(len(text))] == [
        *map(polib.escape, text)
    ]


@given(
    st.lists(
        st.sampled_from(["msgid ", "msgstr ", "msgstr[0] ", "msgid_plural ", '"', '"中"', "\n", "#| ", "\\"])
    )
)
def test_any_text_is_read_whole_or_refused_with_its_path(parts):
    try:
        pair = read("".join(parts))
    except InputError as error:
        outcome = error.failure.path
    else:
        outcome = pair.unit.en
    assert outcome == "a.po"


@given(
    st.lists(
        st.sampled_from([*"{}',#= n1中%$", "{n, plural, ", "other {", "offset:", "select", "{0,choice,"])
    )
)
def test_any_translation_of_a_formatted_message_is_judged(parts):
    msgstr = "".join(parts) + "文"
    faults = [
        format_fault(language, "Done", msgstr) for language in ("c", "python", "python-brace", "java", "sh")
    ]
    faults.append(icu_fault("{n, plural, other {# files}}", msgstr))
    assert all(
        0 <= fault.span.start < fault.span.end <= len(msgstr) for fault in faults if fault and fault.span
    )
    assert len(read_icu(msgstr).prose) == len(msgstr)
