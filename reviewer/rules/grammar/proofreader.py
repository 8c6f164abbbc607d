"""The grammar rule's interface to LanguageTool. `reviewer.project.languagetool` implements it."""

from collections.abc import Collection, Mapping, Set
from typing import NamedTuple

from msgspec import Struct

from reviewer.model import Language

_OFF = {
    "a matter of taste": """
        ADVERB_OR_HYPHENATED_ADJECTIVE AMERICAN_ENGLISH_STYLE BRITISH_ENGLISH COMMA_COMPOUND_SENTENCE
        COMMA_COMPOUND_SENTENCE_2 COMPRISED_OF EN_COMPOUNDS FILE_EXTENSIONS_CASE ID_CASING IN_WINDOWS
        NONSTANDARD_PHRASES NO_COMMA_BEFORE_SO PLAIN_ENGLISH PREFER_OVER_TO REDUNDANCY REPETITIONS_STYLE STYLE
        THEN_WHEN_COMMA UP_TO_DATE_HYPHEN
    """,
    "cannot be judged once markup is gone, or in a fragment": """
        DOUBLE_PUNCTUATION TYPOGRAPHY UNLIKELY_OPENING_PUNCTUATION UPPERCASE_SENTENCE_START
    """,
    "looks beyond one paragraph, so it would depend on what else is in the request": """
        EN_UNPAIRED_BRACKETS EN_UNPAIRED_QUOTES EN_WORD_COHERENCY
    """,
    "misreads technical usage, such as `a send`, `Id` and `the logs folder`": """
        ADMIT_ENJOY_VB AGREEMENT_SENT_START ATD_VERBS_TO_COLLOCATION A_ATTACH A_BIT A_BUT A_INFINITIVE
        A_INSTALL A_RB_NN A_UNCOUNTABLE DASH_RULE EN_CONTRACTION_SPELLING FILL_OF_WITH KIND_OF_A
        NON_STANDARD_WORD NUMBERS_IN_WORDS PHRASE_REPETITION POSSESSIVE_APOSTROPHE PREPOSITION_VERB
        RETURN_IN_THE SCENT_SENT TOO_ADJECTIVE_TO TO_NON_BASE
    """,
}


class Remark(Struct, frozen=True, gc=False):
    """One of LanguageTool's matches, in the code points of the text that it was given."""

    rule: str
    category: str
    message: str
    start: int
    end: int
    replacements: tuple[str, ...]


Remarks = tuple[Remark, ...]


class Proofreader:
    """A grammar checker. Ids in `disabled` are filtered from its answers, so the cache stays valid."""

    languages: tuple[Language, ...]
    disabled: frozenset[str]

    def read(self, texts: Collection[str], language: Language) -> Mapping[str, Remarks | None]:
        """Return each text's remarks, or None for one that is too long. A failure raises `InputError`."""
        raise NotImplementedError


class Rules(NamedTuple):
    """Ids of rules and of categories, where they differ from the server's own defaults."""

    on: tuple[str, ...]
    off: tuple[str, ...]


def rules_with(enabled: Set[str]) -> Rules:
    """Return the rules to turn on and off, given those that the user enabled."""
    off = {name for names in _OFF.values() for name in names.split()}
    return Rules(tuple(sorted(enabled)), tuple(sorted(off - enabled)))
