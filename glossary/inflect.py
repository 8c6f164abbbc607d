"""Just enough English to find a term's forms, and to put another term in the same form."""

import re
from typing import Literal

Form = Literal["base", "plural", "past", "gerund"]

_IRREGULAR_PLURALS = {
    "appendix": "appendices",
    "child": "children",
    "corpus": "corpora",
    "criterion": "criteria",
    "datum": "data",
    "half": "halves",
    "index": "indices",
    "leaf": "leaves",
    "man": "men",
    "matrix": "matrices",
    "maximum": "maxima",
    "minimum": "minima",
    "mouse": "mice",
    "person": "people",
    "vertex": "vertices",
    "woman": "women",
}
_UNCOUNTABLE = frozenset({"data", "firmware", "hardware", "information", "metadata", "series", "software"})
_LAST_WORD = re.compile(r"(?<![^ -])[A-Za-z]{2,}$")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SHORT_SYLLABLE = re.compile(r"(?:^[^aeiou]*[aeiou][^aeiouwxy]|bug|mit)$")
_SUFFIX = re.compile(r"(?<=.{4})(?:i[sz]ations?|ations?|ions?|ences?|ments?|ings?|ed|[eo]rs?|ies|es|[esy])$")
_VOWEL_SOUND = re.compile(r"(?!uni(?![nmd])|u[bcklrst][aeiou]|eu|one\b|once)[aeiou8]|hour|honest|hono|heir")


def inflections(phrase: str, *, verb: bool = True) -> dict[Form, str]:
    """Return the phrase with its last word in each other form. What is not English has none."""
    found = _LAST_WORD.search(phrase)
    if not found or not phrase.isascii():
        return {}
    lead, word = phrase[: found.start()], found[0]
    if word.isupper():
        return {"plural": f"{phrase}s"}
    forms: dict[Form, str] = {"plural": lead + _plural(word)}
    # Shorter words would turn into others: "str" into "string".
    if verb and len(word) >= 4:
        root = word + word[-1] if _SHORT_SYLLABLE.search(word) else word.removesuffix("e")
        forms["past"] = lead + (f"{word[:-1]}ied" if _CONSONANT_Y.search(word) else f"{root}ed")
        forms["gerund"] = f"{lead}{root}ing"
    return forms


def _plural(word: str) -> str:
    lowered = word.lower()
    if lowered in _UNCOUNTABLE:
        return word
    if lowered in _IRREGULAR_PLURALS:
        return word[0] + _IRREGULAR_PLURALS[lowered][1:]
    if word.endswith(("sis", "xis")):
        return f"{word[:-2]}es"
    if word.endswith(("ss", "us", "as", "x", "z", "sh", "ch")) and not word.endswith("epoch"):
        return f"{word}es"
    if word.endswith("s"):
        return word
    return f"{word[:-1]}ies" if _CONSONANT_Y.search(word) else f"{word}s"


def stem(word: str) -> str:
    """Return what a lower-case word shares with its relatives: "quant" for "quantization"."""
    return _SUFFIX.sub("", word)


def article(phrase: str) -> str:
    """Return the indefinite article that goes before the phrase."""
    initials = re.match(r"[A-Z]+(?![a-z])", phrase)
    # Four letters or more with a vowel are said as a word: a NAND gate, but an LSTM.
    if initials and not (len(initials[0]) > 3 and initials[0][1] in "AEIOU"):
        return "an" if phrase[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(phrase.lower()) else "a"
