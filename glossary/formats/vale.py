"""A Vale rule that extends `substitution`."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from glossary import limits
from glossary.errors import GlossaryError
from glossary.formats import decode
from glossary.formats.entries import by_language
from glossary.inflect import inflections
from glossary.terms import Term

_MOST = 200
_TOKEN = re.compile(r"\(\?i\)|\(\?:|\\s[+*]?|\\.|\[[^\]]*\]|.", re.DOTALL)


def read(data: bytes, path: str) -> Iterator[Term]:
    for wrong, right in _swaps(decode(data, path)):
        line = wrong.start_mark.line + 1
        if not isinstance(wrong, yaml.ScalarNode) or not isinstance(right, yaml.ScalarNode):
            raise GlossaryError('each line under "swap" must be "wrong: right"', path, line)
        yield _term(wrong.value, right.value, path, line)


def _swaps(text: str) -> list[tuple[yaml.Node, yaml.Node]]:
    """Return the swaps as YAML nodes, which keep their lines and leave "no" and "on" as they are written."""
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it cannot be parsed"
        raise GlossaryError(f"not valid YAML: {cause}", line=mark.line + 1 if mark else None) from None
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    keys = {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}
    swap = keys.get("swap")
    groups: list[Any] = swap.value if isinstance(swap, yaml.SequenceNode) else [swap]
    if not all(isinstance(group, yaml.MappingNode) for group in groups):
        raise GlossaryError('not a Vale substitution rule: it needs "swap", with lines of "wrong: right"')
    if sum(len(group.value) for group in groups) > limits.TERMS:
        raise GlossaryError(f"more than {limits.TERMS:,} terms")
    return [pair for group in groups for pair in group.value]


def _term(pattern: str, replacement: str, path: str, line: int) -> Term:
    right = [text for part in replacement.split("|") if (text := " ".join(part.split()))]
    try:
        wrong = [text for text in expand(pattern) if text not in right]
    except (ValueError, RecursionError):
        raise GlossaryError(f'"{pattern}" is more than a list of words; spell them out', path, line) from None
    if "$1" in replacement:
        raise GlossaryError(f'"{replacement}" refers to a group; give each word its own line', path, line)
    # Left to the matcher, an inflected form gets a replacement in the same form.
    inflected = {form for text in wrong for form in inflections(text).values() if form != text}
    wrong = [text for text in wrong if text not in inflected]
    name = right[0] if right and _is_name(right[0], wrong) else ""
    wrong = [text for text in wrong if text.lower() != name.lower()]
    approved = by_language(text for text in right if text != name)
    return Term(name, *approved, *by_language(wrong), path=path, line=line)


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
