"""The links of a pair that stay in the project, and whether two of them lead to the same place."""

from itertools import pairwise
from posixpath import basename

from msgspec.structs import replace

from reviewer.formats.anchors import path_span
from reviewer.model import Block, Kind, Link, Pair, Run, RunKind, Span
from reviewer.model.destination import NAME_ROLES, Destination, Resolver, is_external
from reviewer.model.links import CERTAIN
from reviewer.rules.rule import Fact, Problem
from reviewer.text.locales import strip_markers
from reviewer.text.script import find_han

_PATH_ROLES = ("doc", "download")


def is_path(run: Run) -> bool:
    return run.kind is RunKind.URL or (run.kind is RunKind.REFERENCE and run.role in _PATH_ROLES)


def local_paths(pair: Pair) -> list[tuple[Link, Fact]]:
    """Return the paths and anchors in a pair of pages. A catalogue does not show where its pages are."""
    if pair.unit.kind != "pages":
        return []
    return [
        (link, fact)
        for link, block in pair.own_blocks
        if block.prose != block.text and block.kind is not Kind.CODE
        for run in block.runs
        if run.kind is not RunKind.PROSE and is_path(run) and not is_external((fact := _path(block, run)).key)
    ]


def _path(block: Block, run: Run) -> Fact:
    start, end = (run.start + at for at in path_span(block.text_of(run)))
    return Fact(block, Span(start, end), block.text[start:end], run.role)


def destination_of(resolver: Resolver, fact: Fact) -> Destination:
    return resolver.resolve(fact.block.language, fact.text[slice(*path_span(fact.text))], fact.role)


def keeping_working_links(problem: Problem, resolver: Resolver | None) -> Problem:
    """Return the problem without each copy that would replace a link that works."""
    copies = (
        copy
        for copy in problem.copies
        if not (
            resolver and can_be_followed(copy.wrong) and destination_of(resolver, copy.wrong).state == "found"
        )
    )
    return replace(problem, copies=tuple(copies))


def can_be_followed(fact: Fact) -> bool:
    run = next(run for run in fact.block.runs if (run.start, run.end) == fact.span)
    return fact.role in NAME_ROLES or (is_path(run) and not is_external(_path(fact.block, run).key))


def is_same_file(resolver: Resolver, first: str, second: str) -> bool:
    """Return whether two files are one, or are the same page or picture in each language."""
    if first == second or second in resolver.editions(first).values():
        return True
    name = strip_markers(basename(first))
    return name == strip_markers(basename(second)) and not name.lower().endswith((".md", ".mdx", ".rst"))


def is_same_place(resolver: Resolver, first: Fact, second: Fact) -> bool:
    """Return whether two targets, one in each language, lead to the same thing."""
    one, two = destination_of(resolver, first), destination_of(resolver, second)
    if one.file and two.file:
        return is_same_file(resolver, one.file, two.file) and not _are_apart(resolver, one, two)
    if first.role in NAME_ROLES or second.role in NAME_ROLES:
        return False
    if one.file or two.file:
        return resolver.is_alias(second.text if one.file else first.text, one.file or two.file)
    return _climbs_to_the_same(first, second)


def _climbs_to_the_same(first: Fact, second: Fact) -> bool:
    """Return whether two paths to a file that is not here differ only in "../", as their pages' depths do."""
    depths = {fact.block.source.path.count("/") for fact in (first, second)}
    return len(depths) == 2 and first.text.lstrip("./") == second.text.lstrip("./")


def _are_apart(resolver: Resolver, one: Destination, two: Destination) -> bool:
    """Return whether each of two places in a page surely has another counterpart."""
    if not (one.block and two.block) or one.block is two.block:
        return False
    pair = resolver.pair_of(one.file)
    if one.file == two.file:
        return not (pair and _are_one_entry(pair, one.block, two.block))
    first, second = (pair and _link_of(pair, block) for block in (one.block, two.block))
    return bool(
        first and second and first is not second and min(first.confidence, second.confidence) >= CERTAIN
    )


def _are_one_entry(pair: Pair, first: Block, second: Block) -> bool:
    """Return whether a glossary that both languages share has a term beside its translation."""
    page = pair.side(first.language)
    if not page or bool(find_han(first.text)) == bool(find_han(second.text)):
        return False
    terms = [block for block in page.blocks if block.kind is Kind.TERM]
    return any({first, second} == {*both} for both in pairwise(terms))


def _link_of(pair: Pair, block: Block) -> Link | None:
    link = pair.links_by_block.get(block)
    return link if link and link.en and link.zh else None
