"""drift/key and drift/navigation: a key, or a page in a list of pages, that only one language has."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from reviewer.formats.strings.keys import UNEVEN, quote_key
from reviewer.model import Block, Language, Link, Pair, Severity, other
from reviewer.model.wording import LANGUAGE_WORDS, say
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import quote


def _lone(pair: Pair) -> Iterator[tuple[Link, Block, str]]:
    """Yield each link that lacks a side which it needs, with its block and its key."""
    for link in pair.links if pair.translated else ():
        if link.message and link.message.context and not (link.gone or (link.en and link.zh)):
            yield link, (link.en + link.zh)[0], link.message.context


def _groups(key: str) -> list[str]:
    """Return the groups that hold a key, the outermost first: "a" and "a.b" for "a.b.c"."""
    parts = [] if " " in key else key.split(".")  # with spaces, it is a sentence
    return [".".join(parts[:count]) for count in range(1, len(parts))]


def _uneven_lists(pair: Pair) -> Iterator[Problem]:
    """Yield one problem for each list whose items cannot be matched, since their numbers differ."""
    seen = set()
    for link in pair.links if pair.unit.kind == "strings" else ():
        flags, block = link.message.flags if link.message else (), (link.en + link.zh)[0]
        if flags[:1] == (UNEVEN,) and flags[1] not in seen:
            seen.add(flags[1])
            en, zh = flags[2:] if link.en else flags[:1:-1]
            message = say(
                "the list {key} is {en} long in English and {zh} in Chinese, so its items are not compared",
                key=quote_key(flags[1]),
                en=en,
                zh=zh,
            )
            # Each language may have its own number of keywords, but hardly of sentences.
            severity = Severity.WARNING if block.text.count(" ") > 1 else Severity.HINT
            yield Problem(message, link, block, severity=severity, subject=flags[1])


def _check_keys(pair: Pair, _context: Context) -> Iterator[Problem]:
    yield from _uneven_lists(pair)
    if pair.unit.kind != "strings" or not (lone := list(_lone(pair))):
        return
    keys = (link.message.context or "" for link in pair.links if link.message and not link.gone)
    sizes = Counter(group for key in keys for group in _groups(key))
    lacking = Counter((block.language, group) for _, block, key in lone for group in _groups(key))

    def defect_of(entry: tuple[Link, Block, str]) -> tuple[Language, str]:
        """Return the outermost group that is missing as a whole, or else the key itself."""
        _, block, key = entry
        whole = (group for group in _groups(key) if lacking[block.language, group] == sizes[group] > 3)
        return block.language, next(whole, key)

    for (language, name), entries in groupby(lone, defect_of):
        (link, block, key), *more = entries
        lacks = LANGUAGE_WORDS[other(language)]
        message = say("the {language} file has no text for the key {key}", language=lacks, key=quote_key(key))
        if more:
            message = say(
                "the {language} file has none of the keys under {group}: {key} and {count} more",
                language=lacks,
                group=quote_key(name),
                key=quote_key(key),
                count=len(more),
            )
        is_plural = link.message and link.message.plural
        detail = say('Chinese uses only the plural form "other"') if is_plural else None
        yield Problem(message, link, block, subject=name, detail=detail)


def _check_navigation(pair: Pair, _context: Context) -> Iterator[Problem]:
    for link, block, page in _lone(pair) if pair.unit.kind == "navigation" else ():
        lacks = LANGUAGE_WORDS[other(block.language)]
        message = say("the {language} navigation does not list {page}", language=lacks, page=quote(page))
        yield Problem(message, link, block, subject=page)


def _strings(en: str, zh: str) -> Example:
    return Example(files=(("locales/en.json", en), ("locales/zh.json", zh)))


def _navigation(en: str, zh: str, *translated: str) -> Example:
    pages = [
        ("en/tea.md", "# Tea\n"),
        ("en/cups.md", "# Cups\n"),
        *((f"zh/{n}.md", "# 茶\n") for n in translated),
    ]
    return Example(files=(("en/_meta.json", en), ("zh/_meta.json", zh), *pages))


_CUPS = '{"cups_one": "{{count}} cup", "cups_other": "{{count}} cups"}\n'

KEY = Rule(
    name="drift/key",
    severity=Severity.WARNING,
    summary="A key of a string file has a text in only one language",
    reason=(
        "The interface then shows the other language, or the bare key. Or the key is dead: the program no "
        'longer uses it. Of the plural forms, Chinese needs only "other".'
    ),
    check=_check_keys,
    bilingual=True,
    invalid=(
        _strings('{"tea": {"brew": "Brew", "pour": "Pour"}}\n', '{"tea": {"brew": "冲泡"}}\n'),
        _strings(_CUPS, '{"cups_one": "{{count}} 杯"}\n'),
    ),
    valid=(_strings(_CUPS, '{"cups_other": "{{count}} 杯"}\n'),),
)

NAVIGATION = Rule(
    name="drift/navigation",
    severity=Severity.WARNING,
    summary="A translated page is in the navigation of only one language",
    reason="Readers of the other language cannot find the page. A page with no translation is not reported.",
    check=_check_navigation,
    bilingual=True,
    invalid=(_navigation('["tea", "cups"]\n', '["tea"]\n', "tea", "cups"),),
    valid=(_navigation('["tea", "cups"]\n', '["tea"]\n', "tea"),),
)
