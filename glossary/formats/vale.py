"""A Vale rule that extends `substitution`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from msgspec.structs import replace

from glossary import limits
from glossary.errors import GlossaryError, place
from glossary.formats import Skipped, decode
from glossary.formats.entries import by_language
from glossary.inflect import inflections
from glossary.terms import Level, Term

_MOST = 200
_LEVELS: dict[str, Level] = {"suggestion": "hint", "warning": "warning", "error": "error"}
_GROUP_REFERENCE = re.compile(r"\$\{?[1-9]")
_TOKEN = re.compile(r"\(\?i\)|\(\?:|\\s[+*]?|\\.|\[[^\]]*\]|.", re.DOTALL)


class _Rule(NamedTuple):
    """What a Vale rule says of all its swaps."""

    match_case: bool
    level: Level
    exceptions: list[str]


def read(data: bytes, path: str) -> Iterator[Term | Skipped]:
    keys = _keys(decode(data, path))
    exceptions: list[str] = []
    for node in _items(keys.get("exceptions")):
        try:
            exceptions += expand(node.value)
        except (ValueError, RecursionError):
            yield _unsupported(node, path)
    rule = _Rule(
        _scalar(keys.get("ignorecase")) not in ("true", "yes", "on"), _level(keys.get("level")), exceptions
    )
    for wrong, right in _swaps(keys.get("swap")):
        line = wrong.start_mark.line + 1
        if not isinstance(wrong, yaml.ScalarNode) or not isinstance(right, yaml.ScalarNode):
            raise GlossaryError('each line under "swap" must be "wrong: right"', path, line)
        if _GROUP_REFERENCE.search(right.value):
            yield Skipped(f"{place(path, line)}: skipped {right.value!r}, which refers to a group")
            continue
        try:
            spellings = expand(wrong.value)
        except (ValueError, RecursionError):
            yield _unsupported(wrong, path)
            continue
        own = rule._replace(match_case=False) if "(?i)" in wrong.value else rule
        if term := _term(spellings, right.value, own):
            yield replace(term, path=path, line=line)


def _unsupported(pattern: yaml.Node, path: str) -> Skipped:
    where = place(path, pattern.start_mark.line + 1)
    return Skipped(f"{where}: skipped {pattern.value!r}, which is more than a list of words")


def _scalar(node: yaml.Node | None) -> str:
    return str(node.value).lower() if isinstance(node, yaml.ScalarNode) else ""


def _items(node: yaml.Node | None) -> list[yaml.ScalarNode]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return [item for item in items if isinstance(item, yaml.ScalarNode)]


def _level(node: yaml.Node | None) -> Level:
    if node is None:
        return "error"
    if _scalar(node) not in _LEVELS:
        raise GlossaryError('"level" must be suggestion, warning or error', line=node.start_mark.line + 1)
    return _LEVELS[_scalar(node)]


def _keys(text: str) -> dict[str, yaml.Node]:
    """Return the values as YAML nodes, which keep their lines and leave "no" and "on" as they are written."""
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it cannot be parsed"
        raise GlossaryError(f"not valid YAML: {cause}", line=mark.line + 1 if mark else None) from None
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _swaps(swap: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    groups: list[Any] = swap.value if isinstance(swap, yaml.SequenceNode) else [swap]
    if not all(isinstance(group, yaml.MappingNode) for group in groups):
        raise GlossaryError('not a Vale substitution rule: it needs "swap", with lines of "wrong: right"')
    if sum(len(group.value) for group in groups) > limits.TERMS:
        raise GlossaryError(f"more than {limits.TERMS:,} terms")
    return [pair for group in groups for pair in group.value]


def _term(spellings: list[str], replacement: str, rule: _Rule) -> Term | None:
    right = [text for part in replacement.split("|") if (text := " ".join(part.split()))]
    wrong = [text for text in spellings if text not in right and text not in rule.exceptions]
    if not (wrong or right):
        return None
    allow = tuple(text for text in rule.exceptions if any(each.lower() in text.lower() for each in spellings))
    # Left to the matcher, an inflected form gets a replacement in the same form.
    inflected = {form for text in wrong for form in inflections(text).values() if form != text}
    wrong = [text for text in wrong if text not in inflected]
    name = right[0] if right and _is_name(right[0], wrong) else ""
    wrong = [text for text in wrong if text.lower() != name.lower()]
    approved = by_language(text for text in right if text != name)
    return Term(
        name,
        *approved,
        *by_language(wrong),
        allow,
        match_case=rule.match_case and bool(wrong),
        level=rule.level,
    )


def _is_name(right: str, wrong: list[str]) -> bool:
    return right != right.lower() and right.lower() in map(str.lower, wrong)


def expand(pattern: str) -> list[str]:
    """Return every string that matches. Raises ValueError for more than groups, `|`, `?` and classes."""
    tokens = _TOKEN.findall(pattern)[::-1]
    strings = _choice(tokens)
    if tokens:
        raise ValueError(pattern)
    return list(dict.fromkeys(text for string in strings if (text := " ".join(string.split()))))


def _choice(tokens: list[str]) -> list[str]:
    finished: list[str] = []
    current = [""]
    while tokens and tokens[-1] != ")":
        if tokens[-1] == "|":
            tokens.pop()
            finished, current = finished + current, [""]
            continue
        endings = _atom(tokens)
        if tokens and tokens[-1] == "?":
            tokens.pop()
            endings = ["", *endings]
        if len(finished) + len(current) * len(endings) > _MOST:
            raise ValueError("too many")
        current = [start + ending for start in current for ending in endings]
    return finished + current


def _atom(tokens: list[str]) -> list[str]:
    token = tokens.pop()
    if token in ("(", "(?:"):
        strings = _choice(tokens)
        if not tokens:
            raise ValueError("unclosed group")
        tokens.pop()
        return strings
    if token in (r"\b", "(?i)"):
        return [""]
    if token.startswith(r"\s"):
        return ["", " "] if token.endswith("*") else [" "]
    if re.fullmatch(r"\[-?(?:[^\\^-]|\\s)*-?\]", token):
        return list(token[1:-1].replace(r"\s", " "))
    # In a term, a bare full stop is meant as one.
    if re.fullmatch(r"\\\W|[^\\\[*+?{^$]", token):
        return [token[-1]]
    raise ValueError(token)
