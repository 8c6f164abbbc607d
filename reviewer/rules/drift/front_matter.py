"""drift/front-matter: a setting at the top of a page that was translated, lost or left behind."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from reviewer.conventions import CONVENTIONS, any_of
from reviewer.formats import front_matter_of
from reviewer.formats.builder import read_plain
from reviewer.model import Block, Document, Kind, Language, Pair, Severity, Span, other
from reviewer.model.blocks import Setting
from reviewer.model.wording import LANGUAGE_WORDS, say
from reviewer.rules.drift.gaps import compares_pages
from reviewer.rules.drift.habits import HABITS
from reviewer.rules.rule import Context, Copy, Example, Fact, Problem, Rule
from reviewer.text.locales import strip_markers
from reviewer.text.script import find_han, quote

_MAY_DIFFER = re.compile(any_of(CONVENTIONS.free_setting_patterns), re.IGNORECASE).fullmatch
# A key whose value cannot break the syntax.
_KEY = re.compile(r"""[\w:-]+(?=(?:: | *= *)(?:\w(?!.*: )|"[^"]*"$|'[^']*'$)|:$)""")
_TRUTH = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
_VERSION = re.compile(r"v?\d+(?:\.\d+)+[\w.+-]*")
_NAME = re.compile(r"[a-z][\w./-]*", re.ASCII)

_Settings = dict[str, Setting]


def check(pair: Pair, _context: Context) -> Iterator[Problem]:
    if not (compares_pages(pair) and pair.en and pair.zh and _may_have_drifted(pair.en, pair.zh)):
        return
    language = other(pair.original or "en")
    original, translation = (pair.en, pair.zh) if language == "zh" else (pair.zh, pair.en)
    theirs, ours = _settings(original), _settings(translation)
    if theirs and not ours and _lines(translation):
        message = say(
            "the {language} front matter cannot be read; look for a stray colon or quote",
            language=LANGUAGE_WORDS[language],
        )
        yield Problem(message, None, language, Span(0, 3), subject="syntax")
        return
    lost = {key: setting for key, setting in theirs.items() if key not in ours}
    for key, setting in ours.items():
        if key in theirs:
            yield from _compare(original, theirs[key], translation, setting)
        elif find_han(str(setting.path[-1])) and not any(map(find_han, theirs)):
            yield _translated_key(original, lost, translation, setting)
    needed = [setting for setting in lost.values() if _is_needed(setting, original)]
    if needed:
        yield _lost(needed, original.language)


def _lines(page: Document) -> list[str]:
    """Return the lines of a page's front matter."""
    text = page.source.text
    if page.markup != "markdown" or not text.startswith(("---", "+++")):
        return []
    from reviewer.formats.markdown.front_matter import front_matter_end

    return text[: front_matter_end(text)].split("\n")[1:-1]


def _may_have_drifted(en: Document, zh: Document) -> bool:
    """Return whether a line differs that is not plainly a title or the like. It saves parsing most pages."""
    if en.markup != zh.markup or en.source.path == zh.source.path:
        return False
    keys = map(_KEY.match, set(_lines(en)) ^ set(_lines(zh)))
    return not all(key and _MAY_DIFFER(key[0]) for key in keys)


def _name(setting: Setting) -> str:
    return ".".join(map(str, setting.path))


def _settings(page: Document) -> _Settings:
    return {_name(setting): setting for setting in front_matter_of(page)}


def _is_free(setting: Setting) -> bool:
    """Return whether each language has its own. The items of a list cannot be matched by their places."""
    return any(isinstance(step, int) or _MAY_DIFFER(step) for step in setting.path)


def _is_for_the_site(setting: Setting) -> bool:
    return setting.path[-1] in CONVENTIONS.site_settings


def _is_needed(setting: Setting, page: Document) -> bool:
    """Return whether a page is built differently without a setting."""
    if _is_free(setting) or _TRUTH.get(setting.value.lower()) == "false":
        return False
    if setting.path[-1] in ("id", "slug") and setting.value.strip("/") == PurePath(page.source.path).stem:
        return False
    return (len(setting.path) == 1 and _is_for_the_site(setting)) or bool(_VERSION.fullmatch(setting.value))


def _plain(value: str) -> str:
    return _TRUTH.get(value.lower()) or strip_markers(value.strip())


def _fact(page: Document, span: Span) -> Fact:
    """Return a key or a value as a block of its own, which a fix can edit."""
    text, pieces = page.source.text[slice(*span)], [(0, *span)]
    inline = read_plain(text)
    block = Block(Kind.FIELD, page.language, page.source, span, text, pieces, inline.runs, inline.prose)
    return Fact(block, Span(0, len(text)), text)


def _compare(original: Document, theirs: Setting, translation: Document, ours: Setting) -> Iterator[Problem]:
    if _is_free(ours) or _plain(theirs.value) == _plain(ours.value):
        return
    en, zh = (theirs, ours) if translation.language == "zh" else (ours, theirs)
    is_value = en.value.lower() in _TRUTH or _VERSION.fullmatch(en.value) or en.value.lstrip("-").isdigit()
    if not (is_value or (_is_for_the_site(en) and _NAME.fullmatch(en.value.lstrip("/")))):
        return
    translated = find_han(zh.value)
    message = say(
        "{text} is {other_text} in English, but {last_text} in Chinese",
        text=quote(_name(en)),
        other_text=quote(en.value),
        last_text=quote(zh.value),
    )
    wrong, right = _fact(translation, ours.value_span), _fact(original, theirs.value_span)
    copies = (Copy(wrong, right), Copy(right, wrong)) if wrong.text and right.text else ()
    yield Problem(
        say("{message}; the site reads this value, so it is not translated", message=message)
        if translated
        else message,
        None,
        translation.language,
        ours.value_span if ours.value else ours.key_span,
        subject=f"{_name(en)}={theirs.value}",
        copies=tuple(copy for copy in copies if not find_han(copy.right.text)),
        habit=f"{_name(en)}={en.value}={zh.value}",
    )


def _translated_key(original: Document, lost: _Settings, translation: Document, ours: Setting) -> Problem:
    """Return the problem of a key in Chinese, and take the key that it stands for out of `lost`."""
    line = translation.source.line_at(ours.key_span.start)
    siblings = [setting for setting in lost.values() if setting.path[:-1] == ours.path[:-1]]
    likely = [setting for setting in siblings if setting.value == ours.value] or [
        setting for setting in siblings if original.source.line_at(setting.key_span.start) == line
    ]
    message = say(
        "the key {text} is translated, so the site does not read it", text=quote(str(ours.path[-1]))
    )
    copies: tuple[Copy, ...] = ()
    if len(likely) == 1:
        theirs = lost.pop(_name(likely[0]))
        message = say("{message}; English has {text}", message=message, text=quote(str(theirs.path[-1])))
        copies = (Copy(_fact(translation, ours.key_span), _fact(original, theirs.key_span)),)
    return Problem(message, None, translation.language, ours.key_span, subject=_name(ours), copies=copies)


def _lost(settings: list[Setting], language: Language) -> Problem:
    names = ", ".join(quote(_name(setting)) for setting in settings)
    message = say(
        "the {other} front matter lacks {names}", other=LANGUAGE_WORDS[other(language)], names=names
    )
    return Problem(message, None, language, settings[0].key_span, subject=names)


def _page(*settings: str) -> str:
    return "\n".join(["---", *settings, "---", "", "`sync`"])


RULE = Rule(
    name="drift/front-matter",
    severity=Severity.WARNING,
    summary="A setting in the front matter was translated, lost or left behind",
    reason=(
        "The site generator reads these keys and values, so a translated one is ignored or breaks the build, "
        "and an old version or position shows on one language's pages only. Titles, descriptions, tags, "
        "dates, redirects and the markers that record what a translation follows may differ. "
        "What differs alike on five pages or more is one finding with a count."
    ),
    check=check,
    bilingual=True,
    gathering=HABITS,
    invalid=(
        Example(_page("layout: wide"), _page("layout: 宽"), ".md"),
        Example(_page("weight: 20"), _page("权重: 20"), ".md"),
        Example(_page("release: 2.4.0"), _page("release: 2.1.0"), ".md"),
        Example(_page("title: Sync", "slug: keep-in-step"), _page("title: 同步"), ".md"),
    ),
    valid=(
        Example(
            _page("title: Sync", "tags: [files]", "weight: 20"),
            _page("title: 同步", "tags: [文件, 备份]", "weight: 20", "source_commit: 4f2a9c1"),
            ".md",
        ),
    ),
)
