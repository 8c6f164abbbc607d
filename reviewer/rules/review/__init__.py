"""Rules that report what reviewers have said."""

from reviewer.rules.review import remark

RULES = (remark.RULE,)
