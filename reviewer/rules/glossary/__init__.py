"""Holds documents to the glossary."""

from reviewer.rules.glossary import avoid, case, inconsistent, pair
from reviewer.rules.rule import Rule

RULES: tuple[Rule, ...] = (avoid.RULE, case.RULE, pair.RULE, inconsistent.RULE)
