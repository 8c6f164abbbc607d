"""What one language says and the other does not."""

from reviewer.rules.drift import (
    cell,
    code,
    front_matter,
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

_OF_BLOCKS = (missing, order, structure)
_OF_FACTS = (number, literal, reference, url, placeholder)

RULES: tuple[Rule, ...] = tuple(
    module.RULE
    for module in (*_OF_BLOCKS, *_OF_FACTS, cell, code, front_matter, wrong_language, untranslated)
)
COMPARE_FACTS = frozenset(module.RULE.name for module in _OF_FACTS)
COMPARE_CONTENT = COMPARE_FACTS | {code.RULE.name}
