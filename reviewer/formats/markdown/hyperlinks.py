"""What follows a link's label: a destination or a reference, sound or mistyped."""

import re
from collections import Counter
from string import ascii_letters, digits
from typing import NamedTuple

from reviewer.formats.markdown.marks import LENIENT
from reviewer.model import Edit, RunKind
from reviewer.model.site import Renderer
from reviewer.model.wording import Text, say
from reviewer.text.script import find_han, quote

_DESTINATION = re.compile(
    r"\(\s*+(?:<(?P<angled>[^<>\n]*+)>"
    r"|(?P<bare>(?:\{\{[^{}\n]*+\}\}|\\\S|[^ \t\n()]|\((?:[^ \t\n()]|\([^ \t\n()]*+\))*+\))*+))"
    r"""(?:\s++(?:"(?:\\.|[^"]){0,999}+"|'(?:\\.|[^']){0,999}+'|\([^()]*+\)|=\d*x\d*))?\s*+\)"""
)
_MISTYPED = re.compile(r"(?P<gap>[ \t]?)(?P<open>[(（]) *+(?P<address>[^()（）\n`]++)(?P<close>[)）])")
_ADDRESS = re.compile(r"https?://|\.{1,2}/|#[^\s\d]|[^\s.]++\.(?:md|html|rst|png|jpg|svg|gif)\b")
_REFERENCE = re.compile(r"\[(?!\^)([^\[\]]{0,999}+)\](?!\()")
_NAME_CHARACTERS = f"{ascii_letters}{digits}_"
_BRACKETED = re.compile(r"\[([^\[\]]++)\]")
_LONGEST_LABEL = 999


class Target(NamedTuple):
    """`closes` is where the whole link ends. `fault` says why it does not render."""

    kind: RunKind
    start: int
    end: int
    closes: int
    fault: Text | None = None
    repair: tuple[Edit, ...] = ()
    sound_in: tuple[Renderer, ...] = ()


def normal_label(label: str) -> str:
    return " ".join(label.split()).casefold()


class Labels(NamedTuple):
    """Those of a page's link definitions."""

    defined: frozenset[str] = frozenset()
    unused: tuple[str, ...] = ()  # a Chinese one first, if there is any


NO_LABELS = Labels()


def page_labels(text: str, definitions: list[str]) -> Labels:
    defined = frozenset(map(normal_label, definitions))
    written = Counter(map(normal_label, _BRACKETED.findall(text) if defined else ()))
    unused = sorted(label for label in defined if written[label] == 1 and any(map(str.isalnum, label)))
    return Labels(defined, tuple(sorted(unused, key=str.isascii)))


def find_target(text: str, left: int, right: int, labels: Labels) -> Target | None:
    """Return the target of the label between the brackets at `left` and `right`, if they make a link."""
    square = text[left] + text[right] == "[]"
    if square and (found := _DESTINATION.match(text, right + 1)):
        return Target(RunKind.URL, *found.span(found.lastgroup or 0), found.end())
    if right - left > _LONGEST_LABEL:
        return None
    return (_reference(text, left, right, labels) if square else None) or _mistyped(text, left, right)


def _reference(text: str, left: int, right: int, labels: Labels) -> Target | None:
    label = text[left + 1 : right]
    found = _REFERENCE.match(text, right + 1)
    name = (found and found[1]) or label
    # A catalogue has no definitions, and mkdocs finds its own; but `a[i][j]` and `[1][2]` are no links.
    before = text[left - 1] if left else " "
    is_subscript = before.isascii() and (before.isalnum() or before in "_])")
    is_likely = found and not is_subscript and len(label) > 1 and any(map(str.isalpha, label))
    is_defined = normal_label(name) in labels.defined
    if not (is_likely or is_defined):
        return None
    start, end = found.span(1) if found and found[1] else (left + 1, right)
    return Target(
        RunKind.REFERENCE,
        start,
        end,
        found.end() if found else right + 1,
        None if is_defined else _undefined(name, labels),
    )


def _undefined(name: str, labels: Labels) -> Text | None:
    """Return the fault of an undefined label that seems translated. A site may define others elsewhere."""
    if not labels.unused or not find_han(name + labels.unused[0]):
        return None
    spare = quote(labels.unused[0])
    return say(
        "this is no link, since {name} is not defined; the definition of {spare} is never used",
        name=quote(name),
        spare=spare,
    )


def _mistyped(text: str, left: int, right: int) -> Target | None:
    found = _MISTYPED.match(text, right + 1)
    if not found or not _ADDRESS.match(found["address"]) or text[left + 1 : right].isdigit():
        return None
    # A task's box or a subscript, and then a remark in brackets.
    if found["gap"] and (right - left <= 2 or (left and text[left - 1] in _NAME_CHARACTERS)):
        return None
    if text[left + 1 : right] in ("x", "X", " ") and not left:
        return None
    brackets = text[left] + text[right] + found["open"] + found["close"]
    address = found["address"].rstrip()
    start, end = found.start("address"), found.start("address") + len(address)
    if " " in address:
        if brackets != "[]()" or found["gap"]:
            return None
        fault = say("a space in the address keeps this from being a link; write it as %20 or remove it")
        return Target(RunKind.URL, start, end, found.end(), fault, (), () if "://" in address else LENIENT)
    if brackets == "【】（）":  # plain Chinese punctuation around a title and its address
        return None
    cause = (
        say('the space between "]" and "(" keeps this from being a link')
        if brackets == "[]()"
        else say("full-width brackets keep this from being a link")
    )
    repair = (Edit(left, left + 1, "["), Edit(right, start, "]("), Edit(end, found.end(), ")"))
    return Target(
        RunKind.URL,
        start,
        end,
        found.end(),
        say("{message}; write [text](address)", message=cause),
        tuple(edit for edit in repair if text[edit.start : edit.end] != edit.text),
    )
