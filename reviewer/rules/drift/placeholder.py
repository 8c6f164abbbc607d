"""drift/placeholder: a placeholder that differs, and what else `msgfmt --check` refuses."""

import re
from collections.abc import Iterator
from itertools import count

from reviewer.formats.po.format_strings import format_languages
from reviewer.model import Block, Link, Pair, Run, RunKind, Severity, Span
from reviewer.model.wording import say
from reviewer.rules.drift.access_keys import lost_access_keys
from reviewer.rules.drift.difference import Difference, report
from reviewer.rules.drift.message_formats import UnknownFormatError, format_fault, icu_fault
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.facts import Side
from reviewer.rules.facts.numbers import possible_values
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.locales import strip_markers
from reviewer.text.script import find_han
from reviewer.text.words import compact, squash

_PRINTF = re.compile(r"%(?:\((?P<name>[^)]+)\)|(?P<position>\d+)\$)?[-+#\d.*]*(?P<type>[A-Za-z@]+)")
_BRACES = re.compile(r"\{(?P<name>[^{}!:]*)(?:[!:][^{}]*)?\}")
_DEFINITION = re.compile(r"\{[A-Z0-9_]+:")
_CASE = re.compile(r'(?<!\w)(?P<cases>\w+(?:, *\w+){0,30})\s*=\s*"[^"]*"')

_PRINTF_FLAGS = frozenset(("c-format", "python-format", "php-format", "perl-format", "javascript-format"))
_FORMATTED = ("plain", "markdown", "icu")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    yield from lost_access_keys(pair)
    differences = {}
    for link, en, zh in context.memo(suspects, pair).marked:
        english, chinese = _placeholders(en), _placeholders(zh)
        if (english or chinese) and link.en[0].name != "icu":
            differences[link] = _compare(
                link, _unmatched(english, chinese, zh), _unmatched(chinese, english, en)
            )
    for link in pair.aligned if pair.is_keyed else differences:
        difference = differences.get(link)
        # Sphinx's strings are never formatted, whatever their flags say.
        if link.message and link.en[0].name in _FORMATTED:
            yield from filter(None, [_message_problem(pair, link, difference)])
        elif difference:
            yield report(pair, link, difference)


def _message_problem(pair: Pair, link: Link, difference: Difference | None) -> Problem | None:
    """Return the one problem of a program's message. What still formats is no error."""
    msgid, msgstr = (link.en[0], link.zh[0]) if link.zh[0].editable else (link.zh[0], link.en[0])
    flags = link.message.flags if link.message else ()
    # A page's "20% of" may be flagged as a format by the tool that extracted it.
    is_prose = msgid.name == "markdown" and not any(run.kind is RunKind.PLACEHOLDER for run in msgid.runs)
    languages = [] if is_prose and "% " in msgid.text else format_languages(flags)
    faults, is_sound = [], bool(languages)
    for language in languages:
        try:
            plural = _plural_after(pair, link, msgid)
            faults.append(format_fault(language, (plural or msgid).text, msgstr.text, complete=not plural))
        except UnknownFormatError:
            is_sound = False
    fault = icu_fault(msgid.text, msgstr.text) if msgid.name == "icu" else next(filter(None, faults), None)
    is_sound = is_sound and not fault
    if difference and not is_sound:
        return report(pair, link, difference)
    printf = not (is_sound or _PRINTF_FLAGS.isdisjoint(flags))
    if printf and (span := _lone_percent(msgstr)) and not _lone_percent(msgid):
        message = say('a lone "%" breaks the format: write "%%" for a percent sign')
        return Problem(message, link, msgstr, span, subject="%")
    if fault:
        return Problem(fault.message, link, msgstr, fault.span, subject=fault.subject)
    mild = difference and report(pair, link, difference._replace(severity=Severity.WARNING))
    return _odd_line_break(link, msgid, msgstr) or mild


def _plural_after(pair: Pair, link: Link, msgid: Block) -> Block | None:
    """Return the msgid_plural, for the first of two forms. That form gets the plural's arguments."""
    if not (link.message and link.message.plural):
        return None
    following = pair.links[pair.positions[link] + 1 : pair.positions[link] + 2]
    return (
        following[0].side(msgid.language)[0] if following and following[0].message is link.message else None
    )


def _odd_line_break(link: Link, msgid: Block, msgstr: Block) -> Problem | None:
    for verb, has in (("start", str.startswith), ("end", str.endswith)):
        if has(msgid.text, "\n") != has(msgstr.text, "\n"):
            one, other = ("msgid", "msgstr") if has(msgid.text, "\n") else ("msgstr", "msgid")
            starts = say('the {one} starts with "\\n", the {other} does not', one=one, other=other)
            ends = say('the {one} ends with "\\n", the {other} does not', one=one, other=other)
            return Problem(starts if verb == "start" else ends, link, msgstr, subject=verb)
    return None


def _placeholders(side: Side) -> list[Fact]:
    """Return the placeholders. One with no name is known by its place, so "%s %d" agrees with "%2$d %1$s"."""
    facts: list[Fact] = []
    positions = count(1)
    for block, run in side.runs(RunKind.PLACEHOLDER):
        text = block.text_of(run)
        if _DEFINITION.match(text):
            facts += _cases(block, run)
            continue
        if printf := _PRINTF.fullmatch(text):
            which = printf["name"] or printf["position"] or next(positions)
            key = f"%{which}:{printf['type'].replace('i', 'd')}"
        elif braces := _BRACES.fullmatch(text):
            key = strip_markers(f"{{{braces['name'] or next(positions) - 1}}}")
        else:
            key = compact(text)
        facts.append(Fact(block, run.span, key))
    return facts


def _cases(block: Block, run: Run) -> Iterator[Fact]:
    """Yield a variable's name and its value for each case, as in {CORES:default="two", small="one"}."""
    name = block.text_of(run).partition(":")[0]
    yield Fact(block, Span(run.start + 1, run.start + len(name)), name, name)
    for found in _CASE.finditer(block.text, run.start, run.end):
        yield Fact(block, Span(*found.span()), name + squash(found[0]), name + squash(found["cases"]))


def _says_the_same(english: Fact, chinese: Fact) -> bool:
    en, zh = (fact.text.partition('"')[2][:-1] for fact in (english, chinese))
    if find_han(zh) or zh in en.partition(" ")[2:] or strip_markers(en) == strip_markers(zh):
        return True
    return en.isalpha() and zh in possible_values(en)


def _unmatched(facts: list[Fact], others: list[Fact], opposite: Side) -> list[Fact]:
    keys, written = {fact.key for fact in others}, {fact.text for fact in others}
    # It may be inside a code span or an address on the other side.
    odd = [f for f in facts if f.key not in keys and (f.text in written or f.text not in opposite.text)]
    # Java's `{0,choice,...}` is a plural, for which Chinese needs only `{0}`.
    return [fact for fact in odd if f"{fact.text[:-1]},choice," not in compact(opposite.text)]


def _compare(link: Link, odd_en: list[Fact], odd_zh: list[Fact]) -> Difference | None:
    cases = {fact.role: fact for fact in odd_en if fact.role}
    alike = {fact.role for fact in odd_zh if fact.role in cases and _says_the_same(cases[fact.role], fact)}
    odd_en, odd_zh = ([fact for fact in odd if fact.role not in alike] for odd in (odd_en, odd_zh))
    if not (odd_en or odd_zh):
        return None
    if link.message and link.message.plural and link.en[0].editable and not odd_en:
        return None  # an English singular may say "one"
    if link.message or (odd_en and odd_zh):
        return Difference(odd_en, odd_zh, Severity.ERROR)
    # A page's variable is a word like any other, which a translation may repeat or leave implied.
    defined = any(fact.role for fact in odd_en + odd_zh)
    return Difference(odd_en, odd_zh, Severity.WARNING if defined else Severity.HINT)


def _lone_percent(block: Block) -> Span | None:
    """Return the first "%" in the prose, where placeholders are masked."""
    at = block.prose.replace("%%", "  ").find("%")
    return Span(at, at + 1) if at >= 0 else None


RULE = Rule(
    name="drift/placeholder",
    severity=Severity.ERROR,
    summary="A format placeholder or a template variable differs between the languages",
    reason=(
        "A program fails when it formats a message whose placeholders were renamed, dropped or swapped, and "
        "a page shows the wrong value. Named and numbered placeholders may come in any order. A lone % in "
        "a format, and a line break that starts or ends only one of the two strings, are refused by msgfmt. "
        "C, Objective-C, Python, Java and shell formats are read as msgfmt reads them, and ICU messages are "
        "parsed. A lost access key, such as &F, is a warning where the catalogue's other labels keep theirs."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("Sent {count} files.", "已发送 {数量} 个文件。", ".po", flags="python-brace-format"),
        Example("%s has %d jobs.", "%d 个任务属于 %s。", ".po", flags="c-format"),
        Example("%(n)d%% done", "已完成 %(n)d%", ".po", flags="python-format"),
        Example("Opened %1 in %2", "已打开 %1", ".po", flags="qt-format"),
        Example("It has {CORE_COUNT} cores.", "它有 {PIN_COUNT} 个核。"),
        Example("%s of %d", "%2$d 中的 %1$s", ".po", flags="python-format"),
        Example("{n, plural, other {# jobs}}", "{n, 复数, other {# 个任务}}", ".po", flags="no-wrap"),
    ),
    valid=(
        Example("{n, plural, one {job} other {jobs}}", "{n, plural, other {任务}}", ".po", flags="no-wrap"),
        Example("%(n)d%% done", "已完成 %(n)d%%", ".po", flags="python-format"),
        Example("Opened %1 in %2", "已在 %2 中打开 %1", ".po", flags="qt-format"),
        Example("%s has %d jobs.", "%2$d 个任务属于 %1$s。", ".po", flags="c-format"),
        Example("{user} sent {count}.", "{count} 个来自 {user}。", ".po", flags="python-brace-format"),
    ),
)
