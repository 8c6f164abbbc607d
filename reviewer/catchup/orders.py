"""Work orders: tasks written as JSON, XLIFF or PO, and the answers read back from them."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import msgspec
import polib
from msgspec import Struct

from glossary.scripts import Script
from reviewer import __version__
from reviewer.catchup.tasks import Action, OtherPlace, Task
from reviewer.catchup.xml_files import for_xml, inner_text, read_xml
from reviewer.engine.fingerprint import digest
from reviewer.formats.po.catalogue import WORK_ORDER_FIELD
from reviewer.model import InputError, Language, Source, other
from reviewer.model.source import with_line_feeds
from reviewer.text.script import unwrap

VERSION = 1
REMOVE = "[remove]"
"""The answer that removes a block in XLIFF and PO, where an empty one means no answer."""

_XLIFF = "urn:oasis:names:tc:xliff:document:1.2"
_TASK = "task "
# Tools that wrap comments break this one at its space, or after a hyphen.
_IDENTITY = re.compile(r"(?m)^#\.\s+task\s+(?:#\.\s+)?(\[(?:\S*-\n#\. )*\S+)")
_DECLARATION = re.compile(r"\A<\?xml\s[^>\n]*>")
_SEGMENTS = ".//mrk[@mtype='seg']"
# A NUL, which XML cannot hold, stands for the end of a segment. A table's "|" keeps its space.
_CHINESE_END = re.compile(r"(?:(?<=[。！？；：])|(?<=[。！？][”」])) *\0 *(?=[^\s|])")
_ENGLISH_END = re.compile(r"(?:(?<=[.!?;:])|(?<=[.!?][\"”)]))\0(?=[^\s\0])")
_FENCE = re.compile(r"(?m)^ {0,3}(?:```|~~~)")
_FOREIGN = "not a work order; `reviewer todo --format json`, `xliff` or `po` writes one"


class _Origin(Struct, frozen=True):
    path: str
    line: int | None = None
    text: str = ""


class Answer(Struct, frozen=True):
    """What is read of a task. Only `translation` and `remark` are trusted; the rest finds its slot."""

    id: str
    action: Action
    language: Language
    path: str
    source: _Origin | None = None
    current: str | None = None
    translation: str | None = None
    remark: str | None = None
    line: int | None = None
    also: tuple[OtherPlace, ...] = ()
    unfinished: bool = False  # a tool has marked its text as needing work, so that is no `translation`


class _Order(Struct):
    version: int
    tasks: list[Answer]


def place_of(task: Task | Answer) -> tuple[str, int | None]:
    """Return the path and line of a task's present translation, or of its source where there is none."""
    return (task.source.path, task.source.line) if task.source and not task.line else (task.path, task.line)


def answer_to(task: Task, translation: str | None, remark: str | None = None) -> Answer:
    source = _Origin(task.source.path, task.source.line, task.source.text) if task.source else None
    fields = task.id, task.action, task.language, task.path, source, task.current
    return Answer(*fields, translation, remark, task.line)


def write_json(tasks: Sequence[Task]) -> str:
    written = [
        msgspec.to_builtins(task)
        | {"change": task.change and str(task.change), "reasons": list(map(str, task.reasons))}
        for task in tasks
    ]
    order = {"version": VERSION, "tasks": written}
    return json.dumps(order, ensure_ascii=False, indent=1)


def _identity(task: Task) -> str:
    """Return what XLIFF and PO must bring back of a task, as one line that tools leave alone."""
    source = [task.source.path, task.source.line] if task.source else None
    # With no space in it, no tool can wrap the line.
    fields: list[object] = [task.id, task.action, task.language, task.path, task.line, source]
    if task.action == "review":  # to tell a suggestion from the text that the tool was given
        fields.append(digest(unwrap(for_xml(task.current or ""))))
    elif task.also:
        fields.append(list(map(msgspec.structs.astuple, task.also)))
    return json.dumps(fields, separators=(",", ":")).replace(" ", "\\u0020")


def _answer(identity: str, source_text: str, text: str | None, remark: str, finished: bool) -> Answer:
    task_id, action, language, path, line, source, *given = json.loads(identity)
    unfinished = bool(text) and not finished and action != "review"
    # A suggestion changes no document, so it counts even if it is marked as needing work.
    if given == [digest(unwrap(text or ""))] or not (finished or action == "review"):
        text = None
    if action == "remove" and text is not None and text.strip().lower() == REMOVE:
        text = ""
    fields = {"id": task_id, "action": action, "language": language, "path": path, "line": line}
    origin = source and {"path": source[0], "line": source[1], "text": source_text}
    answered = {"current": None if source else source_text, "translation": text, "remark": remark or None}
    places = given[0] if given and action != "review" else ()
    also = [dict(zip(OtherPlace.__struct_fields__, place, strict=True)) for place in places]
    return msgspec.convert(
        {**fields, "source": origin, **answered, "also": also, "unfinished": unfinished}, Answer
    )


def notes_on(task: Task) -> Iterator[str]:
    """Yield what a translator should know of a task, beside its texts and its memory."""
    if task.action == "remove":
        yield f"The original no longer has this block. To remove it, answer {REMOVE}"
    if task.action == "review":
        yield "To make a remark, add a comment. To suggest a wording, change the translation."
    yield from map(str, task.reasons)
    if task.also:
        yield f"The answer is written to {len(task.also) + 1:,} places."
    for label, text in {
        "Context": task.context,
        "Section": task.section,
        "Before": task.before,
        "After": task.after,
    }.items():
        yield from [f"{label}: {text}"] if text else []
    if task.change:
        yield f"Changed: {task.change}"
    for term in task.terms:
        yield f"Term: {term.en} = {', '.join(term.zh)}"


def _draft(task: Task) -> str | None:
    """Return the text that a tool shows as the translation so far."""
    if not task.source:
        return None if task.translation is None else REMOVE
    return task.current if task.translation is None else task.translation


def _tag(language: Language, script: Script) -> str:
    return "en" if language == "en" else "zh-CN" if script == "simplified" else "zh-TW"


def write_xliff(tasks: Sequence[Task]) -> str:
    root = Element("xliff", version="1.2", xmlns=_XLIFF)
    for (path, language, script), own in groupby(tasks, key=attrgetter("path", "language", "script")):
        languages = {
            "source-language": _tag(other(language), script),
            "target-language": _tag(language, script),
        }
        file = SubElement(root, "file", languages, original=for_xml(path), datatype="plaintext")
        tool = {"tool-id": "reviewer", "tool-name": WORK_ORDER_FIELD, "tool-version": str(VERSION)}
        SubElement(SubElement(file, "header"), "tool", tool)
        SubElement(file, "body").extend(map(_trans_unit, own))
    if not tasks:  # the schema wants one file
        SubElement(
            SubElement(root, "file", {"source-language": "en"}, original="", datatype="plaintext"), "body"
        )
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, encoding="unicode")


def _trans_unit(task: Task) -> Element:
    unit = Element("trans-unit", {"xml:space": "preserve"}, id=task.id)
    SubElement(unit, "source").text = for_xml(task.text)
    draft = _draft(task)
    # Poedit and Weblate show "needs-review-translation" as finished.
    state = "needs-adaptation" if draft else "needs-translation"
    state = state if task.translation is None else "translated"
    SubElement(unit, "target", state=state).text = for_xml(draft or "")
    group = SubElement(unit, "context-group", name=f"task-{task.id}", purpose="information")
    SubElement(group, "context", {"context-type": "x-reviewer-task"}).text = _identity(task)
    for note in notes_on(task):
        SubElement(unit, "note", {"from": "developer"}).text = for_xml(note)
    if task.remark:
        SubElement(unit, "note").text = for_xml(task.remark)
    for match in task.memory:
        earlier = SubElement(unit, "alt-trans", {"match-quality": f"{match.score:.0%}"})
        for tag, side in (("source", other(task.language)), ("target", task.language)):
            SubElement(earlier, tag).text = for_xml(getattr(match, side))
    return unit


def _read_xliff(path: str, data: bytes) -> Iterator[Answer]:
    root = read_xml(path, data)
    if root.tag != "xliff":
        raise InputError(_FOREIGN, path)
    for tool in root.iter("tool"):
        if tool.get("tool-name") == WORK_ORDER_FIELD:
            _check_version(tool.get("tool-version"), path)
    for unit in root.iter("trans-unit"):
        identity = unit.findtext("context-group/context[@context-type='x-reviewer-task']")
        if not identity:
            raise InputError(_FOREIGN, path)
        target = unit.find("target")
        unfinished = target is not None and target.get("state", "").startswith(("new", "needs-"))
        segments = [] if target is None else target.findall(_SEGMENTS)
        unfinished |= len({bool(inner_text(segment).strip()) for segment in segments}) == 2
        remarks = (inner_text(note) for note in unit.findall("note") if note.get("from") != "developer")
        texts = inner_text(unit.find("source")), _joined_segments(target) or None, "\n".join(remarks)
        yield _answer(identity, *texts, finished=not unfinished or unit.get("approved") == "yes")


def _joined_segments(target: Element | None) -> str:
    """Return a target's text. A tool that splits it into sentences keeps the source's spaces between them."""
    for segment in target.iterfind(_SEGMENTS) if target is not None else ():
        segment.tail = "\0" + (segment.tail or "")
    return _ENGLISH_END.sub(" ", _CHINESE_END.sub("", inner_text(target))).replace("\0", "")


def write_po(tasks: Sequence[Task]) -> str:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Project-Id-Version": "work order",
        "PO-Revision-Date": "1970-01-01 00:00+0000",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": _tag(tasks[0].language, tasks[0].script).replace("-", "_") if tasks else "zh_CN",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "X-Generator": f"reviewer {__version__}",
        WORK_ORDER_FIELD: str(VERSION),
    }
    for task in tasks:
        memory = (f"Memory {match.score:.0%}: {match.en} = {match.zh}" for match in task.memory)
        notes = [
            *(" ".join(for_xml(note).split()) for note in (*notes_on(task), *memory)),
            _TASK + _identity(task),
        ]
        texts = {"msgid": for_xml(task.text), "msgstr": for_xml(_draft(task) or "")}
        flags = ["fuzzy"] if texts["msgstr"] and task.translation is None else []
        comments = {"comment": "\n".join(notes), "tcomment": for_xml(task.remark or "")}
        catalogue.append(polib.POEntry(msgctxt=task.id, flags=flags, **comments, **texts))
    return str(catalogue).rstrip("\n")


def _read_po(path: str, text: str) -> Iterator[Answer]:
    from reviewer.formats.po.entries import read_entries

    source = Source(path, with_line_feeds(text))
    header, entries = read_entries(source)
    if WORK_ORDER_FIELD not in header:
        raise InputError(_FOREIGN, path)
    _check_version(header[WORK_ORDER_FIELD], path)
    for entry in entries:
        comments = source.text[slice(*entry.place.comments)]
        if not (identities := _IDENTITY.findall(comments)):
            line = source.line_at(entry.place.body.start)
            raise InputError(f'this entry has lost its "#. {_TASK}" comment', path, line)
        texts = entry.msgid, entry.msgstrs[0] or None, "\n".join(re.findall(r"(?m)^# (.*)", comments))
        yield _answer(identities[-1].replace("\n#. ", ""), *texts, finished=not entry.message.fuzzy)


def _check_version(version: object, path: str) -> None:
    if version not in (VERSION, str(VERSION)):
        raise InputError(f"work order version {version} is not known to this release; upgrade reviewer", path)


def _read_json(path: str, text: str) -> list[Answer]:
    try:
        order = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from error
    if not (isinstance(order, dict) and {"version", "tasks"} <= order.keys()):
        raise InputError(_FOREIGN, path)
    _check_version(order["version"], path)
    return msgspec.convert(order, _Order, strict=False).tasks


def read_order(path: str, data: bytes) -> list[Answer]:
    """Return every task of a work order in any of its formats. Raises `InputError` for a damaged one."""
    return [each for answer in _read_any(path, data) for each in in_each_place(answer)]


def in_each_place(answer: Answer) -> Iterator[Answer]:
    """Yield an answer, and a copy for each other place that its task stands for."""
    yield answer
    for place in answer.also:
        source = _Origin(place.source_path, place.source_line, answer.source.text if answer.source else "")
        yield msgspec.structs.replace(
            answer, id=place.id, path=place.path, source=source, current=None, line=None, also=()
        )


def _read_any(path: str, data: bytes) -> list[Answer]:
    try:
        # Windows PowerShell redirects output as UTF-16.
        text = data.decode(json.detect_encoding(data))
        if text.lstrip().startswith("<"):
            # The declaration need not name the encoding that the file has now.
            return list(_read_xliff(path, _DECLARATION.sub("", text.lstrip()).encode()))
        if ('"tasks"' in text or WORK_ORDER_FIELD in text) and (fence := _FENCE.search(text)):
            message = "the work order is inside a Markdown code fence; save only the text between the fences"
            raise InputError(message, path, text.count("\n", 0, fence.start()) + 1)
        if text.lstrip().startswith(("{", "[")) or ('"tasks"' in text and WORK_ORDER_FIELD not in text):
            return _read_json(path, text)
        if WORK_ORDER_FIELD not in text:
            raise InputError(_FOREIGN, path)
        return list(_read_po(path, text))
    except UnicodeError as error:
        raise InputError("not valid UTF-8; save the work order as UTF-8", path) from error
    except (ValueError, TypeError, LookupError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"the work order is damaged: {error}", path) from error
