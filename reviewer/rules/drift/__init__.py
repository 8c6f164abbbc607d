"""What one language says and the other does not."""

from reviewer.rules.drift import (
    anchor,
    catalogue,
    cell,
    code,
    dead_link,
    front_matter,
    keys,
    literal,
    missing,
    number,
    order,
    placeholder,
    reference,
    structure,
    untranslated,
    url,
    wrong_language,
)
from reviewer.rules.rule import Rule

_OF_BLOCKS = (missing, catalogue, order, structure)
_OF_FACTS = (number, literal, reference, url, placeholder)
_OF_LINKS = (wrong_language, dead_link, anchor)

_OTHERS = (cell, code, front_matter, *_OF_LINKS, untranslated)

RULES: tuple[Rule, ...] = (
    *(module.RULE for module in (*_OF_BLOCKS, *_OF_FACTS, *_OTHERS)),
    keys.KEY,
    keys.NAVIGATION,
)
COMPARE_FACTS = frozenset(module.RULE.name for module in _OF_FACTS)
COMPARE_CONTENT = COMPARE_FACTS | {code.RULE.name}
