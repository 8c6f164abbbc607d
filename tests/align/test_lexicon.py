from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.align.lexicon import Bitext, learn, match
from reviewer.align.term_mining import mine_terms
from reviewer.text.words import base_form

WORDS = {
    "cat": "猫",
    "dog": "狗",
    "fish": "鱼",
    "bird": "鸟",
    "horse": "马",
    "cow": "牛",
    "pig": "猪",
    "goat": "羊",
}
PAIRS = [([f"{a} {b}"], [WORDS[a] + WORDS[b]]) for a, b in permutations(WORDS, 2)]


def strength(lexicon, en, zh):
    return lexicon.strengths[lexicon.en.get(base_form(en), 0), lexicon.zh.get(zh, 0)]


def test_each_word_is_tied_to_its_translation_alone():
    lexicon = learn(Bitext(PAIRS))
    assert {(en, zh) for en in WORDS for zh in WORDS.values() if strength(lexicon, en, zh)} == set(
        WORDS.items()
    )


def test_one_pair_cannot_vouch_for_itself_however_often_it_repeats_a_word():
    once = [(["tiger, tiger, tiger"], ["虎，虎，虎"])]
    assert not strength(learn(Bitext(PAIRS + once)), "tiger", "虎")
    more = [(["tiger cat"], ["虎猫"]), (["dog tiger"], ["狗虎"])]
    assert strength(learn(Bitext(PAIRS + once + more)), "tiger", "虎")


def test_a_repeated_word_goes_with_its_own_clause():
    bitext = Bitext([(["cat dog fish", "cat pig goat"], ["猫猪羊", "猫狗鱼"])])
    ties = match(bitext, learn(Bitext(PAIRS)))
    votes = dict(zip(zip(ties.en.tolist(), ties.zh.tolist(), strict=True), ties.en_vote, strict=True))
    assert votes[0, 3] > 2 * votes[0, 0]


@pytest.mark.parametrize(
    "forms",
    ["note notes noted", "copy copies copied", "map maps mapped mapping", "class classes", "key keys"],
)
def test_inflections_share_a_base_form(forms):
    assert len(set(map(base_form, forms.split()))) == 1


def test_unrelated_words_do_not():
    assert len(set(map(base_form, ["not", "note", "compile", "compiler"]))) == 4


TEXT = st.lists(st.text(st.sampled_from("ab 猫狗,1"), max_size=12), max_size=3)


@given(st.lists(st.tuples(TEXT, TEXT), max_size=6))
def test_ties_stay_within_their_pair_and_no_token_votes_twice(pairs):
    bitext = Bitext(pairs)
    ties = match(bitext, learn(bitext))
    assert (bitext.en.text[ties.en] == bitext.zh.text[ties.zh]).all()
    assert all(ties.en_vote[ties.en == token].sum() <= 1 for token in range(len(bitext.en)))
    assert all(
        len(term.wordings) > 1 for term in mine_terms([(" ".join(en), "".join(zh)) for en, zh in pairs], {})
    )
