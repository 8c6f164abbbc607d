"""Whatever is in a buffer, every request has an answer, and every place is inside the text."""

import random

import pytest
from lsprotocol import types
from pygls.uris import from_fs_path

from reviewer.engine.plan import Options
from reviewer.lsp import counterpart
from reviewer.lsp.actions import Actions, Wish
from reviewer.lsp.diagnostics import Marker
from reviewer.lsp.documents import Documents
from reviewer.lsp.positions import Buffer
from reviewer.model import InputError
from tests.conftest import PO_HEADER
from tests.lsp.client import index_of, units, with_edits

MARKDOWN = "---\ntitle: {0}\n---\n# {0}\n\n{1} [`a()`](b.md#c) 😀\n\n- github\n  - **{0}**\n\n"
MARKDOWN += "| a | {0} |\n|---|---|\n| 1 | {1} |\n\n```sh\nls -l\n```\n"
RST = (
    "{0}\n======\n\n{1} :ref:`a <b>` 😀\n\n.. note::\n\n   github ``x``\n\n=== ======\n1   {0}\n=== ======\n"
)
EN, ZH = ("Queue", "It holds 16 jobs on kubernetes."), ("队列", "它在kubernetes上容纳 18 个作业.")
STRINGS = {
    "json": '{{\n "a": "{0}",\n "b": {{"c": "{1} {{n}} 😀"}},\n "d": "On github."\n}}\n',
    "yml": "a: {0}\nb:\n  c: '{1} 😀'\nd: |\n  On github.\n",
    "properties": "a={0}\nb.c={1} \\\n  😀\nd=On github.\n",
    "ts": "export default {{\n a: '{0}',\n b: {{ c: `{1} 😀` }},\n d: 'On github.',\n}}\n",
}
PROJECTS = [
    *(
        {f"locales/en.{kind}": t.format(*EN), f"locales/zh.{kind}": t.format(*ZH)}
        for kind, t in STRINGS.items()
    ),
    {"en/a.md": MARKDOWN.format(*EN), "zh/a.md": MARKDOWN.format(*ZH)},
    {"en/a.rst": RST.format(*EN), "zh/a.rst": RST.format(*ZH)},
    {
        "docs/a.rst": RST.format(*EN),
        "docs/locale/zh_CN/LC_MESSAGES/a.po": PO_HEADER
        + "".join(
            f'#: ../../a.rst:1\nmsgid "{en}"\nmsgstr "{zh}"\n\n' for en, zh in zip(EN, ZH, strict=True)
        ),
    },
]
KEYS = [
    *'`*[]()<>{}|"\\#:\n\r\t\x0c\0\u2028\u200b\ufeff😀 中',
    "\r\n",
    "\n\n",
    "```",
    ".. ",
    "<!--",
    "github",
]


def half_typed(text, dice):
    for _ in range(dice.randint(1, 3)):
        at = dice.randint(0, len(text))
        text = text[:at] + dice.choice(["", *KEYS]) + text[at + dice.choice([0, 0, 1, 9, 10_000]) :]
    return text


@pytest.mark.parametrize("files", PROJECTS, ids=lambda files: list(files)[-1])
def test_half_typed_text(folder, files):
    folder.commit(files)
    dice, documents, fixed = random.Random(0), Documents(Options(jobs=1), True, units), 0
    uris = {name: from_fs_path(str(folder.root / name)) for name in files}
    texts, actions = dict(files), Actions(documents)
    for name in files:
        documents.put(uris[name], texts[name], 0)
    documents.follow_disk()
    for version in range(1, 60):
        name = dice.choice(list(files))
        texts[name] = half_typed(files[name], dice)
        documents.put(uris[name], texts[name], version)
        for path, diagnostics in Marker(documents).diagnostics().items():
            for where in (each.range for each in diagnostics):
                assert index_of(texts[path], where.start) <= index_of(texts[path], where.end)
        file, cursor = documents.files[name], types.Position(dice.randint(0, 14), dice.randint(0, 30))
        counterpart.hover(documents, file, cursor)
        counterpart.definition(documents, file, cursor)
        counterpart.completions(documents, file, cursor)
        for action in (each for each in actions.offered(file, types.Range(cursor, cursor)) if each.data):
            try:
                changes = actions.edits(Wish(*action.data)).document_changes
            except InputError:
                continue
            for change in changes:
                old = documents.get(change.text_document.uri).text
                fixed += with_edits(old, change.edits) != old
    assert fixed >= 3
    assert folder.git("status", "--porcelain") == ""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_edits_lead_from_any_text_to_any_other(line_end):
    dice = random.Random(0)
    for _ in range(500):
        old, new = ("".join(dice.choices("ab😀\n\n\u2028", k=dice.randint(0, 12))) for _ in "12")
        text = old.replace("\n", line_end)
        edited = with_edits(text, Buffer(text, units).edits_to(new))
        assert edited == new.replace("\n", line_end if "\n" in old else "\n")
