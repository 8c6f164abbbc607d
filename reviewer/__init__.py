"""Aligns Chinese and English documentation, enforces a glossary and flags drift."""

__version__ = "0.3.0"
