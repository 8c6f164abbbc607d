"""Recognises code that stands in prose with no markup: paths, identifiers, addresses and commands."""

import re

from glossary.folding import HAN

_REACH = 100
_TOKEN_CHARACTERS = r"A-Za-z0-9_./\\@$%~=:+#-"
_TOKEN = re.compile(f"[{_TOKEN_CHARACTERS}]*")
_CODE_BEFORE = re.compile(r"[_\\@$%=]|^[~.]*/|^--?(?:[a-z]|$)|[A-Za-z0-9]\.(?:$|[a-z])|^\.$|::|[a-z]#$")
_CODE_AFTER = re.compile(r"[\\@=]|_|\.[a-z0-9]|\.[A-Z][a-z]*[A-Z]|::[A-Za-z]|^:[a-z0-9/]|/$")
_EMOJI_OR_CHANNEL = re.compile(r":[a-z0-9+-]+:|#[a-z]")
_ID_PART = re.compile(r"[A-Za-z0-9][-_.][A-Za-z0-9]|[A-Za-z]\d|\d[A-Za-z]")
_CALL = re.compile(r"\((?:\)|[a-z_]\w*[,=]|['\"])|\[[\w'\":]+\]", re.ASCII)
_WORD_PREFIX = re.compile(r"(?:non|pre|post|pure|anti|cross|multi)-", re.IGNORECASE)
_WORD_SUFFIX = re.compile(
    r"-(?:based|like|specific|style|compatible|only|native|friendly|related|level|aware|powered"
    r"|hosted|managed|enabled|ready|side)\b"
)
_COMMAND_BEFORE = re.compile(
    r"(?:^\$|\bsudo"
    r"|\b(?:pip3?|pipx|uv|conda|apt|apt-get|yum|dnf|brew|npm|yarn|cargo|gem|helm|docker|git"
    r"|kubectl) (?:(?:un)?install|add|remove|show|create|activate|run|exec|pull|push|build|clone|get|apply)"
    r"|(?:^|>>> )(?:from [\w.]+ )?import|\b(?:cd|mkdir|ls)|(?<![\w-])--?[a-z][\w-]*(?= $))"
    r"(?: +(?!(?:and|or|then|to|on|in|for|with|from|if|the|an?|is|as)\b)[!-~]*[^\W_])* +$",
    re.ASCII | re.MULTILINE,
)
_ARGUMENT = re.compile(r" +(?:--?[A-Za-z]|[.~]?/\w|[\w/-]+\.(?:py|sh|js|ya?ml)\b|import\b|[=<>]=)", re.ASCII)
# As in "**size** (int) - How many", where NUL masks the markup.
_TYPE_AND_DASH = re.compile(r"\x00*+ ?[(（][^\n]{1,80}?[)）]\x00*+ *+[-–—:：]")
_CHINESE_FILE_NAME = re.compile(rf"[{HAN}]{{0,10}}(?:\.(?:md|rst|png|jpe?g|svg|pdf|html|txt|docx|xlsx|py)\b)")


def is_code(text: str, start: int, end: int, *, name: bool) -> bool:
    """Return whether `text[start:end]` is part of something to type.

    Packages, commands and repositories are called after products, so a `name` gets more benefit of the doubt.
    """
    found = text[start:end]
    lead = text[max(start - _REACH, 0) : start]
    before, after = _token(lead[::-1])[::-1], _token(text[end : end + _REACH])
    if not found.isascii():
        in_path = before.endswith(("/", "\\")) and len(before) > 1 and after.startswith(("/", "\\"))
        return in_path or bool(_CHINESE_FILE_NAME.match(text, end))
    if before == "." and not lead[:-1][-1:].isascii():
        before = ""  # an ASCII full stop after Chinese
    if _CODE_BEFORE.search(before) or _CODE_AFTER.search(after) or _CALL.match(text, end):
        return True
    if _EMOJI_OR_CHANNEL.match(before + found + after):
        return True
    if _is_path(before, after, name) or (name and (_is_package(before, after) or _is_id(before, after))):
        return True
    if not found.islower():
        return False
    is_value = name and lead[-1:] in ("'", '"') and text[end : end + 1] == lead[-1]
    is_scope = lead.endswith("(") and text.startswith(("):", ")：", ")!:"), end)  # as in "fix(linux): ..."
    is_parameter = not lead.rpartition("\n")[2].strip("\x00 ") and _TYPE_AND_DASH.match(text, end)
    return (
        is_value
        or is_scope
        or bool(is_parameter or _ARGUMENT.match(text, end) or _COMMAND_BEFORE.search(lead))
    )


def _token(text: str) -> str:
    found = _TOKEN.match(text)
    return found[0] if found else ""


def _is_path(before: str, after: str, name: bool) -> bool:
    """Return whether the slashes are a path's. They also part alternatives, as in "Linux/macOS"."""
    others = [part for part in before.split("/")[:-1] + after.split("/")[1:] if part.islower()]
    return len(others) > (0 if name else 1)


def _is_id(before: str, after: str) -> bool:
    """Return whether the name is part of a dotted name, or of an id such as "owner/Model-2"."""
    is_dotted = after.startswith(".") and after[1:2].isalpha()
    has_owner = before.endswith("/") and _ID_PART.search(before)
    return is_dotted or bool(has_owner or (after.startswith("/") and _ID_PART.search(after)))


def _is_package(before: str, after: str) -> bool:
    joined_before = before.endswith("-") and not _WORD_PREFIX.fullmatch(before)
    return joined_before or (after.startswith("-") and after[1:2].isalnum() and not _WORD_SUFFIX.match(after))
