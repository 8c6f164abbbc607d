"""Follows links through a project's files. Nothing is fetched."""
