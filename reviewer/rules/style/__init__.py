"""Slips of typing that need only one language to be seen."""

from reviewer.rules.rule import Rule
from reviewer.rules.style import garbled, invisible, punctuation, script, spacing

RULES: tuple[Rule, ...] = (punctuation.RULE, invisible.RULE, script.RULE, garbled.RULE, spacing.RULE)
