"""Inline markup with a target or a role: links, literals and roles, and the mistakes made in them."""

import re

from reviewer.formats.rst.cursor import Cursor, is_quoted, may_follow, may_precede
from reviewer.model import Edit, RunKind
from reviewer.model.wording import Text, say

_EMBEDDED = re.compile(r"<(?<!\\<)([^<>]+)>\s?\Z")
_ADDRESS = re.compile(r"\s*(?:https?|ftp)://")
_STRAY_UNDERSCORES = re.compile(r" +(?=__?(?!\w))", re.ASCII)
_NAME_REVERSED = re.compile(
    r"[A-Za-z0-9]+(?:[-._+:][A-Za-z0-9]+)*|[^\W_]+(?:[-._+:][^\W_]+)*",
)
_LONGEST_NAME = 100
_SUBSTITUTION_NAME = re.compile(r"[A-Za-z][\w-]{2,40}\|(?![\w ]{0,40}\|)", re.ASCII)

_KINDS = {
    role: kind
    for kind, roles in {
        RunKind.LITERAL: "default code literal samp file kbd command program regexp makevar mimetype "
        "mailheader newsgroup c:expr c:texpr cpp:expr cpp:texpr raw-html",
        RunKind.MATH: "math raw-latex",
        RunKind.PROSE: "guilabel dfn abbr menuselection emphasis strong sub sup subscript superscript "
        "title-reference title t index",
        RunKind.REFERENCE: "any ref doc term download numref eq envvar option keyword token pep rfc manpage "
        "mod func data const class meth attr exc obj deco",
    }.items()
    for role in roles.split()
}
_PROSE, _REFERENCE = RunKind.PROSE, RunKind.REFERENCE
_LAYOUT = ("rspan", "cspan")  # of a flat-table's cell
_LABELLED = re.compile(r"<(?<!\\<)([^<>]+)>\Z")

ROLE_NAME = r"[A-Za-z][A-Za-z0-9_.+-]{0,30}(?::[A-Za-z0-9_.+-]{1,30}){0,3}"

_LOOK_BACK = 80
_NEAR_ROLE = re.compile(
    r"(?P<open>[:：] ?|(?<![\w:-]))(?P<name>[a-z][a-z_:-]*[a-z])(?P<close> ?[:：]\s*|)\Z", re.ASCII
)
_ROLE_BEFORE = re.compile(rf":{ROLE_NAME}:\Z")
_UNOPENED_ROLE = re.compile(r":(?P<name>[a-z:]+): ?(?P<body>[~!]?[\w.()-]+)\Z", re.ASCII)
_WORD = re.compile(r"(?:[!#-&(-+\--9=?-_a-z~]{0,80}[\w)])?", re.ASCII)


def read_hyperlink(cursor: Cursor, start: int, closer: int, end: int) -> bool:
    """Read backticked text as a link, if it is one or was meant as one."""
    text, body = cursor.text, start + 1
    target = _EMBEDDED.search(text, body, closer)
    fault, repair = None, []
    if text[end - 1] != "_":
        if not (target and _ADDRESS.match(target[1])):
            return False
        gap = _STRAY_UNDERSCORES.match(text, end)
        fault = say('is not a link: it needs "_" right after the closing backtick')
        repair.append(Edit(end, gap.end(), "") if gap else Edit(end, end, "_"))
        if gap:
            end = gap.end() + (2 if text.startswith("__", gap.end()) else 1)
    if target and target.start() > body and not text[target.start() - 1].isspace():
        if _ADDRESS.match(target[1]) or "/" in target[1]:
            fault = fault or say('is not a link: it needs a space before "<"')
            repair.append(Edit(target.start(), target.start(), " "))
        else:
            target = None
    if target and target[1] != target[1].strip():
        first, last = cursor.trim(*target.span(1))
        fault = fault or say('is not a link: remove the space inside "<" and ">"')
        repair += [Edit(a, b, "") for a, b in ((target.start(1), first), (last, target.end(1))) if a < b]
    cursor.settle(start, body, closer, end, fault, *repair)
    if target:
        cursor.prose(*cursor.trim(body, target.start()), "link")
        add_target(cursor, *cursor.trim(*target.span(1)))
    elif text.endswith("__", start, end):
        cursor.prose(*cursor.trim(body, closer), "link")
    else:
        cursor.runs.add(RunKind.REFERENCE, *cursor.trim(body, closer), "link")
    return True


def add_target(cursor: Cursor, start: int, end: int) -> None:
    target = cursor.text[start:end]
    if target.endswith("_") and not target.endswith("\\_") and "://" not in target:
        cursor.runs.add(RunKind.REFERENCE, start, end - 1, "link")
    else:
        cursor.runs.add(RunKind.URL, start, end, "link")


def read_named_link(cursor: Cursor, token: re.Match[str]) -> None:
    """Read `name_`, which is found by its underscore."""
    text, (last, end) = cursor.text, token.span()
    name = _NAME_REVERSED.match(text[max(cursor.done, last - _LONGEST_NAME) : last][::-1])
    if not name or not may_follow(text[end : end + 1]):
        return
    start = last - name.end()
    before = cursor.before(start)
    if before == "/" or not (may_precede(before) or before.isalpha()):
        return
    cursor.take(start, end)
    cursor.runs.add(RunKind.REFERENCE if end - last == 1 else RunKind.PROSE, start, last, "link")


def read_footnote(cursor: Cursor, token: re.Match[str]) -> None:
    start, end = token.span()
    before, after = cursor.before(start), cursor.text[end : end + 1]
    if (may_precede(before) or not before.isascii()) and (may_follow(after) or not after.isascii()):
        cursor.settle(start, start + 1, end - 2, end)
        cursor.runs.add(RunKind.REFERENCE, start + 1, end - 2, "footnote")


def read_markdown_link(cursor: Cursor, token: re.Match[str]) -> None:
    start, end = token.span()
    label, address = token["label"], token["address"]
    plain = label.strip() == label and cursor.before(start) != "!" and not re.search("[<>*]", label)
    repair = [Edit(start, end, f"`{label} <{address}>`__")] if plain else []
    fault = say("is a Markdown link: in reStructuredText, write `text <address>`__")
    cursor.settle(start, start, end, end, fault, *repair)
    cursor.prose(*token.span("label"), "link")
    cursor.runs.add(RunKind.URL, *token.span("address"), "link")


def read_substitution(cursor: Cursor, token: re.Match[str]) -> None:
    text, (start, body) = cursor.text, token.span()
    if body - start > 1:
        return
    opens = cursor.opens(start, body)
    name = _SUBSTITUTION_NAME.match(text, body)
    if name and (not cursor.before(start).isascii() or (opens and not text[name.end() :][:1].isascii())):
        closer = name.end() - 1
    elif not opens:
        return
    elif (closer := cursor.next_closer("|", body + 1)) < 0:
        cursor.report(start, body, say('starts a substitution that is never closed: write "\\|" for a bar'))
        return
    cursor.settle(start, body, closer, cursor.end_of("|", closer))
    cursor.runs.add(RunKind.REFERENCE, body, closer, "substitution")


def is_standard(role: str) -> bool:
    """Return whether Sphinx has the role, so that a near miss is surely meant as one."""
    return role in _KINDS or role.startswith(("py:", "c:", "cpp:", "js:", "std:"))


def role_kind(role: str) -> RunKind:
    return _KINDS.get(role, _REFERENCE)


def add_role(cursor: Cursor, role: str, start: int, end: int) -> None:
    """Add the runs of the text between a role's backticks."""
    role = role.lower()
    kind = role_kind(role)
    if role in _LAYOUT:
        return
    if kind is _PROSE:
        cursor.prose(start, end, role)
        return
    if kind is _REFERENCE and cursor.text[end - 1] == ">":
        target = _LABELLED.search(cursor.text, start + 1, end)
        if target:
            cursor.prose(*cursor.trim(start, target.start()), role)
            start, end = target.span(1)
    cursor.runs.add(kind, start, end, role)


def read_role(cursor: Cursor, token: re.Match[str]) -> None:
    """Read a role whose name is written as it should be."""
    start, body = token.span()
    _read_interpreted(cursor, start, body, token["role"])


def read_backticks(cursor: Cursor, token: re.Match[str]) -> None:
    start, end = token.span()
    if end - start > 1:
        _read_literal(cursor, start)
    elif _read_unopened_role(cursor, start):
        return
    elif near := _near_role(cursor, start):
        role = near["name"]
        fault = say("is not read as a role: write :{role}: right before the backtick", role=role)
        _read_interpreted(cursor, near.start(), end, role, fault, Edit(near.start(), start, f":{role}:"))
    elif _may_be_meant(cursor, start, end):
        _read_interpreted(cursor, start, end, "")


def _near_role(cursor: Cursor, tick: int) -> re.Match[str] | None:
    """Return a role's name before the backtick, if it has a stray space or a missing or full-width colon."""
    near = _NEAR_ROLE.search(cursor.text, max(cursor.done, tick - _LOOK_BACK), tick)
    if not near:
        return None
    opening, closing, standard = near["open"], near["close"], is_standard(near["name"])
    before = cursor.before(near.start())
    if opening == ":" and closing:
        # At the start of a line, ":name: " is a field.
        meant = standard or (before not in "\n" and not (before.isascii() and before.isalnum()))
    elif opening == ":":
        meant = standard or may_precede(before)
    else:
        meant = standard and (closing == ":" or (opening == "：" and bool(closing)))
    return near if meant else None


def _read_unopened_role(cursor: Cursor, tick: int) -> bool:
    found = _UNOPENED_ROLE.search(cursor.text, max(cursor.done, tick - _LOOK_BACK), tick)
    if not found or not is_standard(found["name"]):
        return False
    body = found.start("body")
    repair = Edit(found.end("name") + 1, body, "`")
    cursor.settle(found.start(), body, tick, tick + 1, say("lacks its opening backtick"), repair)
    add_role(cursor, found["name"], body, tick)
    return True


def _may_be_meant(cursor: Cursor, start: int, body: int) -> bool:
    """Return whether backticks open something, for docutils or only for their writer."""
    text, mark = cursor.text, cursor.text[start:body]
    if cursor.opens(start, body):
        return True
    closer = cursor.next_delimiter(mark, body + 1)
    if closer < 0 or is_quoted(cursor.before(start), text[body]) or text[body:closer].isspace():
        return False
    # A stray backtick must not take the opener of the next construct for its end.
    return not _opens_another(cursor, mark, closer) and text.find("`", body, closer) < 0


def _opens_another(cursor: Cursor, mark: str, tick: int) -> bool:
    text, body = cursor.text, tick + len(mark)
    if mark == "`" and text[tick - 1] == ":" and _ROLE_BEFORE.search(text, max(tick - _LOOK_BACK, 0), tick):
        return cursor.next_delimiter(mark, body) >= 0 and not text[body].isspace()
    if not text[tick - 1].isspace() or not text[body : body + 1].strip():
        return False
    following = cursor.next_delimiter(mark, body)
    return following >= 0 and (following == body or cursor.closes(mark, following))


def _read_interpreted(
    cursor: Cursor, start: int, body: int, role: str, fault: Text | None = None, *repair: Edit
) -> None:
    text = cursor.text
    closer = cursor.next_delimiter("`", body + 1)
    if closer < 0 or (text[closer - 1] in ": \n" and _opens_another(cursor, "`", closer)):
        _read_unclosed(cursor, start, body, role or "default")
        return
    end = cursor.end_of("`", closer)
    if text[end : end + 1] == "`" and end == closer + 1:
        fault, repair, end = say("ends with a backtick too many"), (), end + 1
    suffix = text[closer + 1 : end]
    if not role and not fault and suffix[:1] != ":" and read_hyperlink(cursor, start, closer, end):
        return
    if role and suffix.endswith("_"):
        fault, repair = say('is both a role and a link: remove the "_"'), (*repair, Edit(closer + 1, end, ""))
    if not role and suffix.startswith(":"):
        role = suffix.rstrip("_")[1:-1]
    elif not role and cursor.before(start) == "_":
        start, role = start - 1, "title"  # an inline target: words that can be linked to
    cursor.settle(start, body, closer, end, fault, *repair)
    add_role(cursor, role or "default", *cursor.trim(body, closer))


def _read_literal(cursor: Cursor, start: int) -> None:
    text, body = cursor.text, start + 2
    closer = cursor.meant_closer("``", body)
    single = text.find("`", body + 1, closer if closer >= 0 else len(text))
    lopsided = single >= 0 and (closer < 0 or not cursor.closes("``", closer)) and text[body] != "`"
    if (
        lopsided
        and not text[single - 1].isspace()
        and text[single - 1] != ":"
        and text[single + 1 :][:1] != "`"
    ):
        cursor.settle(
            start, body, single, single + 1, say("lacks a closing backtick"), Edit(single, single, "`")
        )
        cursor.runs.add(RunKind.LITERAL, body, single)
    elif not _may_be_meant(cursor, start, body):
        return
    elif closer < 0:
        _read_unclosed(cursor, start, body, "")
    elif (role := _role_before_literal(cursor, start)) and is_standard(role[0][1:-1]):
        repair = Edit(start, start + 1, ""), Edit(closer + 1, closer + 2, "")
        cursor.settle(
            role.start(), body, closer, closer + 2, say("is a role, so it takes single backticks"), *repair
        )
        add_role(cursor, role[0][1:-1], body, closer)
    else:
        cursor.settle(start, body, closer, closer + 2)
        cursor.runs.add(RunKind.LITERAL, *cursor.trim(body, closer))


def _role_before_literal(cursor: Cursor, start: int) -> re.Match[str] | None:
    if cursor.before(start) != ":":
        return None
    return _ROLE_BEFORE.search(cursor.text, max(cursor.done, start - _LOOK_BACK), start)


def _read_unclosed(cursor: Cursor, start: int, body: int, role: str) -> None:
    """Report backticks that are never closed, and take the first word for their content."""
    word = _WORD.match(cursor.text, body)
    end = word.end() if word else body
    cursor.take(start, end)
    cursor.report(
        start,
        end,
        say("is never closed: add the closing backtick")
        if role
        else say("is never closed: add the closing backticks"),
    )
    if role:
        add_role(cursor, role, body, end)
    else:
        cursor.runs.add(RunKind.LITERAL, body, end)
