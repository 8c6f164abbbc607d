"""drift/placeholder: a placeholder that differs, and what else `msgfmt --check` refuses."""

import re
from collections.abc import Iterator
from itertools import count

from reviewer.model import Block, Link, Pair, Run, RunKind, Severity, Span
from reviewer.rules.drift.facts import Difference, Side, report
from reviewer.rules.drift.numbers import possible_values
from reviewer.rules.drift.prefilter import suspects
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.locales import strip_markers
from reviewer.text.script import find_han
from reviewer.text.words import compact, squash

_PRINTF = re.compile(r"%(?:\((?P<name>[^)]+)\)|(?P<position>\d+)\$)?[-+#\d.*]*(?P<type>[A-Za-z]+)")
_BRACES = re.compile(r"\{(?P<name>[^{}!:]*)(?:[!:][^{}]*)?\}")
_DEFINITION = re.compile(r"\{[A-Z0-9_]+:")
_CASE = re.compile(r'(?<!\w)(?P<cases>\w+(?:, *\w+){0,30})\s*=\s*"[^"]*"')

_PRINTF_FLAGS = frozenset(("c-format", "python-format", "php-format", "perl-format", "javascript-format"))
_PERCENT = re.compile("%%?")


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    reported = set()
    for link, en, zh in context.memo(suspects, pair).marked:
        english, chinese = _placeholders(en), _placeholders(zh)
        if (english or chinese) and (
            difference := _compare(link, _unmatched(english, chinese, zh), _unmatched(chinese, english, en))
        ):
            reported.add(link)
            yield report(pair, link, difference)
    if pair.unit.kind == "catalogue":
        # Sphinx's strings are never formatted, whatever their flags say.
        messages = (link for link in pair.aligned if link.en[0].name in ("plain", "markdown"))
        yield from filter(None, (refusal(link) for link in messages if link not in reported))


def _placeholders(side: Side) -> list[Fact]:
    """A placeholder with no name is known by its position, so "%s %d" agrees with "%2$d %1$s"."""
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
        facts.append(Fact(block, Span(run.start, run.end), key))
    return facts


def _cases(block: Block, run: Run) -> Iterator[Fact]:
    """A variable may be defined with a value for each case, as in {CORES:default="two", small="one"}."""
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
    return [f for f in facts if f.key not in keys and (f.text in written or f.text not in opposite.text)]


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


def refusal(link: Link) -> Problem | None:
    msgid, msgstr = (link.en[0], link.zh[0]) if link.zh[0].editable else (link.zh[0], link.en[0])
    printf = link.message and not _PRINTF_FLAGS.isdisjoint(link.message.flags)
    if printf and (span := _lone_percent(msgstr)) and not _lone_percent(msgid):
        message = 'a lone "%" breaks the format: write "%%" for a percent sign'
        return Problem(message, link, msgstr, span, subject="%")
    for verb, has in (("start", str.startswith), ("end", str.endswith)):
        if has(msgid.text, "\n") != has(msgstr.text, "\n"):
            one, other = ("msgid", "msgstr") if has(msgid.text, "\n") else ("msgstr", "msgid")
            return Problem(f'the {one} {verb}s with "\\n", the {other} does not', link, msgstr, subject=verb)
    return None


def _lone_percent(block: Block) -> Span | None:
    """Placeholders are masked in the prose."""
    return next((Span(*found.span()) for found in _PERCENT.finditer(block.prose) if found[0] == "%"), None)


RULE = Rule(
    name="drift/placeholder",
    severity=Severity.ERROR,
    summary="A format placeholder or a template variable differs between the languages",
    reason=(
        "A program fails when it formats a message whose placeholders were renamed, dropped or swapped, and "
        "a page shows the wrong value. Named and numbered placeholders may come in any order. A lone % in "
        "a format, and a line break that starts or ends only one of the two strings, are refused by msgfmt."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example("Sent {count} files.", "已发送 {数量} 个文件。", ".po", flags="python-brace-format"),
        Example("%s has %d jobs.", "%d 个任务属于 %s。", ".po", flags="c-format"),
        Example("%(n)d%% done", "已完成 %(n)d%", ".po", flags="python-format"),
        Example("Opened %1 in %2", "已打开 %1", ".po", flags="qt-format"),
        Example("It has {CORE_COUNT} cores.", "它有 {PIN_COUNT} 个核。"),
    ),
    valid=(
        Example("%(n)d%% done", "已完成 %(n)d%%", ".po", flags="python-format"),
        Example("Opened %1 in %2", "已在 %2 中打开 %1", ".po", flags="qt-format"),
        Example("%s has %d jobs.", "%2$d 个任务属于 %1$s。", ".po", flags="c-format"),
        Example("{user} sent {count}.", "{count} 个来自 {user}。", ".po", flags="python-brace-format"),
    ),
)
