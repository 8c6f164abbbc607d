"""What a catalogue's string is written in: rST, Markdown, a program's message, or code."""

import re
from collections.abc import Iterable, Sequence

from reviewer.formats import inline_reader
from reviewer.formats.builder import RunCollector, read_opaque
from reviewer.formats.po.entries import Entry
from reviewer.formats.po.format_strings import SHELL_VARIABLE, format_languages
from reviewer.model import Inline, Markup, RunKind
from reviewer.text.script import count_han

_RST_SIGN = re.compile(r"(?<!`)``[^`]|:[a-z]+:`|>`_|::$")
_MARKDOWN_SIGN = re.compile(r"\]\(|(?<![`:])`[^`]+`(?![`_])|\*\*\w")
_PROGRAM_FILE = re.compile(
    r"\.(?:py|c|cc|cpp|h|js|jsx|ts|tsx|vue|go|rs|java|php|rb|sh|html|xml|ui)\b(?!:docstring)"
)

_PRINTF = (
    r"%(?:\([^()\s]+\)|\d+\$)?[-+#0]*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[zjtL])?[diouxXeEfFgGcrsap@]"
)
_NAMED_PRINTF = r"%\([^()\s]+\)[-+#0\d.]*[a-z]"
_BRACES = r"(?<!\{)\{[\w.\[\]]*(?:![rsa])?(?::[^{}\n]{0,40})?\}"
_FORMATS = {
    (False, False): re.compile(_NAMED_PRINTF),
    (True, False): re.compile(f"%%|{_PRINTF}"),
    (False, True): re.compile(f"{_NAMED_PRINTF}|{_BRACES}"),
    (True, True): re.compile(f"%%|{_PRINTF}|{_BRACES}"),
}
_NUMBERED_BRACES = re.compile(r"\{[0-9]+(?:[,:](?!choice)[^{}]*)?\}")
_OWN_SYNTAX = {"java": _NUMBERED_BRACES, "csharp": _NUMBERED_BRACES, "sh": SHELL_VARIABLE}
_QT_FLAGS = frozenset(("qt-format", "qt-plural-format", "kde-format"))
_QT = re.compile(r"%L?(?:[1-9][0-9]?|n)")
# Sphinx extracts the path of an image, so that a translation can have its own.
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_TAG = re.compile(r"</?[a-z][a-z0-9]*(?:\s[^<>]{0,500})?/?>|&#?\w{1,10};")
_ADDRESS = re.compile(r"""(?:href|src)=["']([^"']+)""")

_PROMPT = re.compile(r"\s*(?:```|~~~|>>>|\$ |#include\b|#define\b|#!|[A-Z]:\\\S*>|\(gdb\) )")
_STATEMENT = re.compile(
    r"\s*(?:[A-Za-z_][\w.\[\], *]{0,80}\s[-+|]?==?\s\S|[A-Za-z_][\w.]*(?:=\S|\(.*\)[;:]?\s*(?:#.*)?$)"
    r"|(?:def|class) \w+[(:]|(?:from [\w.]+ )?import [\w.]+(?:$|,| as )|[a-z][\w.-]* --?[a-z])"
)
# A list item, a quotation or a table row. "- name: x" is rather YAML.
_MARKDOWN_BLOCK = re.compile(r"\s*(?:(?:[-*+]|\d{1,3}\.) +(?![a-z][\w.-]*:(?:\s|$))|>[ \n]|\| |!!! )")
_COMMENT_OR_BRACKET = re.compile(r"\s*(?:#|//|/\*|[{<]|\[\s*$)", re.MULTILINE)
_PLAIN_WORD = re.compile(r"""[("'*]*[A-Za-z][A-Za-z'’-]*[)"'*.,;:!?]*""")


def usual_markup(entries: Iterable[Entry]) -> Markup:
    """Return the markup that most msgids show, for the entries whose comments name no source file."""
    votes: dict[Markup, int] = {"plain": 0, "rst": 0, "markdown": 0}
    for entry in entries:
        if entry.message.flags and format_languages(entry.message.flags):
            votes["plain"] += 1
        elif _RST_SIGN.search(entry.msgid):
            votes["rst"] += 1
        elif _MARKDOWN_SIGN.search(entry.msgid):
            votes["markdown"] += 1
    return max(votes, key=votes.__getitem__)


def named_markup(comments: str) -> Markup | None:
    if ".rst" in comments or "docstring of" in comments:
        return "rst"
    if ".md" in comments:
        return "markdown"
    return "plain" if _PROGRAM_FILE.search(comments) else None


def is_code(msgid: str, msgstr: str, markup: Markup) -> bool:
    """Return whether a message is a literal block, which Sphinx extracts without marking it.

    Sphinx joins the lines of a paragraph, but the tools for Markdown keep them.
    """
    multiline = "\n" in msgid.rstrip("\n")
    if _PROMPT.match(msgid):
        return True
    if ("`" in msgid and not multiline) or (multiline and markup == "markdown" and _is_markdown(msgid)):
        return False
    if not (multiline or msgid == msgstr or _STATEMENT.match(msgid)):
        return False
    plain_share = _plain_share(msgid)
    if multiline or msgid == msgstr:
        sentences = plain_share >= 0.8 and msgid[:1].isupper() and "\n " not in msgid
        return not (sentences or count_han(msgid) * 3 > len(msgid))
    return "#" in msgid or not (plain_share >= 0.5 and msgid.endswith((".", ":")))


def _plain_share(text: str) -> float:
    words = text.split()
    return sum(1 for word in words if _PLAIN_WORD.fullmatch(word)) / max(len(words), 1)


def _is_markdown(text: str) -> bool:
    """Return whether several lines open as a Markdown block or a sentence does, and not as code."""
    if _MARKDOWN_BLOCK.match(text):
        return True
    first = text.lstrip().partition("\n")[0]
    if _STATEMENT.match(first) or _COMMENT_OR_BRACKET.match(first):
        return False
    sentence = " " in first and first.split()[0].istitle() and _plain_share(first) >= 0.6
    return (
        sentence or (first.endswith(".") and _plain_share(text) >= 0.8) or bool(_MARKDOWN_SIGN.search(text))
    )


def read_string(text: str, markup: Markup, flags: Sequence[str]) -> Inline:
    if text.endswith(_IMAGE_SUFFIXES) and " " not in text:
        return read_opaque(text, RunKind.URL, "image")
    inline = _read_message(text) if markup == "plain" else inline_reader(markup)(text)
    if not (flags or markup == "plain" or "%(" in text):
        return inline
    if not _QT_FLAGS.isdisjoint(flags):
        return _with_placeholders(text, inline, _QT)
    formats = format_languages(flags)
    if own := next((_OWN_SYNTAX[name] for name in formats if name in _OWN_SYNTAX), None):
        return _with_placeholders(text, inline, own)
    printf = any("brace" not in name for name in formats)
    unflagged = markup == "plain" and not any(flag.endswith("-format") for flag in flags)
    braces = unflagged or any("brace" in name for name in formats)
    return _with_placeholders(text, inline, _FORMATS[printf, braces])


def _read_message(text: str) -> Inline:
    """Return the runs of a program's or a template's message, which may hold HTML."""
    runs, at = RunCollector(text), 0
    for tag in _TAG.finditer(text):
        runs.prose(at, tag.start())
        at = tag.end()
        if address := _ADDRESS.search(text, *tag.span()):
            kind = RunKind.PLACEHOLDER if address[1][0] in "%{" else RunKind.URL
            runs.add(kind, *address.span(1), "link")
    runs.prose(at, len(text))
    return runs.finish()


def _with_placeholders(text: str, inline: Inline, placeholder: re.Pattern[str]) -> Inline:
    runs = RunCollector(text)
    for run in inline.runs:
        at = run.start
        if run.kind is RunKind.PROSE:
            for found in placeholder.finditer(text, run.start, run.end):
                if found[0] != "%%":
                    runs.add(RunKind.PROSE, at, found.start(), run.role)
                    runs.add(RunKind.PLACEHOLDER, *found.span())
                    at = found.end()
        runs.add(run.kind, at, run.end, run.role)
    marked = runs.finish()
    return Inline(marked.runs, marked.prose, inline.flaws)
