"""Terms, and how to find them in text."""

from glossary.errors import GlossaryError
from glossary.glossary import DEFAULT_PACKS, Glossary, load
from glossary.match import Match
from glossary.terms import Term

__all__ = ["DEFAULT_PACKS", "Glossary", "GlossaryError", "Match", "Term", "load"]
