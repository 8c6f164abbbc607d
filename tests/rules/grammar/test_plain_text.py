"""What is sent for a page, and the way back to it."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.engine.load import load_pair
from reviewer.model import Unit
from reviewer.project.workspace import Workspace
from reviewer.rules.grammar.plain_text import plain_texts


def read(text, suffix, language="en"):
    path = f"page{suffix}"
    unit = Unit("pages", path, None) if language == "en" else Unit("pages", None, path)
    return list(
        plain_texts(
            load_pair(unit, Workspace(Path.cwd()).with_texts(dict.fromkeys(unit.paths, text.encode()))),
            language,
        )
    )


@pytest.mark.parametrize(
    ("text", "suffix", "sent"),
    [
        ("Call ``f``\\ s,\n*then*  :ref:`stop it <x>` [1]_ now.", ".rst", ["Call X1, then stop it now."]),
        ("See [the guide](a.md) and ![a cat](a.png).", ".md", ["See the guide and X1."]),
        ("One<br>two &amp; three", ".md", ["One two X1 three"]),
        ("Run a.py (or my_tool), e.g. with --fast.", ".md", ["Run X1 (or X1), e.g. with X1."]),
        ("Use f(x), (see a_b) and (a_b) 🎉!", ".md", ["Use X1, (see X1) and (X1) X1!"]),
        ("| one cell | `x` |\n|---|---|\n| two | three |", ".md", ["one cell", "two", "three"]),
        ("```\nsome code\n```\n\n$$\nsome maths\n$$", ".md", []),
        ("这一段还没有翻译成 English。", ".md", []),
    ],
)
def test_only_prose_is_sent(text, suffix, sent):
    assert [plain.text for plain in read(text + "\n", suffix)] == sent


_BITS = [
    "word",
    "An",
    " ",
    "  ",
    "\n",
    "\t",
    "`",
    "``",
    "*",
    "(",
    ")",
    ".",
    "_",
    "🎉",
    "汉字",
    "𠮷",
    "[a](b)",
    "&gt;",
]


@given(st.lists(st.sampled_from(_BITS)), st.sampled_from([".rst", ".md"]), st.sampled_from(["en", "zh"]))
def test_every_character_that_is_not_made_up_leads_back_to_itself(bits, suffix, language):
    for plain in read("".join(bits) + "\n", suffix, language):
        assert len(plain.text.encode("utf-16-le")) == 2 * len(plain.origins) == 2 * len(plain.text)
        assert "\n" not in plain.text
        for char, origin in zip(plain.text, plain.origins, strict=True):
            assert origin is None or char in (" ", plain.block.text[origin])
