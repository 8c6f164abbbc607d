"""Properties of the parts that work on lines and words."""

import re

from hypothesis import given
from hypothesis import strategies as st

from reviewer.history.blame import find_hunks
from reviewer.text.diff import word_diff
from reviewer.text.words import same_wording

WORDS = st.lists(st.sampled_from(["cache", "16", "v1.2", "缓存", "的", "max_size", "runs"]), max_size=12)
GAPS = st.lists(st.sampled_from([" ", "\n", ", ", "，", " **", "  ", "。 "]), min_size=12, max_size=12)


@given(WORDS, WORDS)
def test_undoing_the_hunks_gives_the_old_lines(old, new):
    lines = list(new)
    for hunk in reversed(find_hunks(old, new)):
        lines[hunk.start : hunk.end] = hunk.old
    assert lines == old


@given(WORDS, WORDS)
def test_a_word_diff_holds_both_texts(old, new):
    diff = str(word_diff(" ".join(old), " ".join(new)))
    assert re.sub(r"\{\+.*?\+\}|\[-|-\]| ", "", diff) == "".join(old)
    assert re.sub(r"\[-.*?-\]|\{\+|\+\}| ", "", diff) == "".join(new)


@given(WORDS, GAPS)
def test_spacing_and_punctuation_are_not_wording(words, gaps):
    swept = "".join(word + gap for word, gap in zip(words, gaps, strict=False))
    assert same_wording(" ".join(words), swept)
    assert not same_wording(" ".join(words), swept + " not")


def test_a_long_unchanged_stretch_is_left_out_of_the_diff():
    middle = " ".join(f"w{number}" for number in range(100))
    diff = str(word_diff(f"One {middle} two", f"Three {middle} four"))
    assert diff.startswith("[-One-]{+Three+} w0 ")
    assert " w11 … w88 " in diff
