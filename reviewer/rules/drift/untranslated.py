"""drift/untranslated: English sentences in a Chinese block, or Chinese in an English one."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from reviewer.model import LANGUAGES, Block, Kind, Language, Link, Pair, Severity, Span, other
from reviewer.model.wording import LANGUAGE_WORDS, say
from reviewer.rules.drift.gaps import GeneratedPages, switches_language
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.locales import marked_language
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN, count_han, find_han, quote
from reviewer.text.words import LINKING_WORD, SENTENCE_WORD

_WORD = re.compile(r"(?<![A-Za-z0-9_.])[A-Za-z][A-Za-z'’-]*+(?![0-9_])")
_LONG_LATIN = lazy_pattern(rf"[A-Za-z][^{HAN}。，：；]*")
_QUOTED = re.compile(
    r'"[^"]{1,400}"|“[^“”]{1,400}”|[(（][^()（）]{1,400}[)）]|[《「][^《「》」]{1,200}[》」]'
)
_CHINESE = lazy_pattern(f"[{HAN}]+(?:[，、。；： ]+[{HAN}]+)*")
_LANGUAGE_NAME = re.compile("[简簡繁正][体體]中文|中文版?|日本語")
_CITATION = re.compile(
    r"^\[\d+\]|\bet al\b|\b(?:19|20)\d\d[.)]|arXiv|\bpp\. |Copyright|\bProceedings\b"
    r"|[Ll]icensed under"
)
_CHINESE_COMMENT = lazy_pattern(rf"(?:^|\s)(?:#|//)[^\n\"'#/{HAN}]{{0,80}}(?P<words>[{HAN}].*)", re.MULTILINE)
_PROGRAM_MESSAGE = re.compile(r"[\w.]*(?:Error|Exception|Warning|ERROR|WARN(?:ING)?|error|fatal)\]?: ")
_SHORTEST_BLOCK, _SHORTEST_CLAUSE = 5, 10  # words
_FEWEST_LABELS = 2
_FEWEST_MIXED, _MIXED = 4, 0.1  # blocks, and their share of those in the page's own language


class Untranslated(NamedTuple):
    block: Block
    span: Span
    severity: Severity
    whole: bool = False


def find_untranslated(block: Block) -> Untranslated | None:
    if block.language == "en":
        return None if block.text.isascii() else _chinese_in(block)
    return _english_clause(block) if find_han(block.prose) else _english_block(block)


def is_in_own_language(block: Block) -> bool:
    if block.language == "zh":
        return bool(find_han(block.prose))
    return not find_han(block.prose) and _is_sentence(block.prose, _SHORTEST_BLOCK)


def _is_sentence(prose: str, least: int) -> bool:
    """Return whether English has the small words of a sentence, which titles and names lack."""
    words = _WORD.findall(prose)
    if len(words) < least or sum(word.islower() for word in words) < 0.6 * len(words):
        return False
    grammar = sum(1 for word in words if SENTENCE_WORD.fullmatch(word.lower()))
    linking = sum(1 for word in words if LINKING_WORD.fullmatch(word))
    return grammar > 0 and grammar + linking >= len(words) / 6


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _own_words(block: Block) -> str:
    """Return the prose without what is quoted, glossed or the title of something linked."""
    prose = list(block.prose)
    for run in block.runs:
        if run.role and run.role != "strong":
            prose[run.start : run.end] = " " * (run.end - run.start)
    return _QUOTED.sub(_blank, "".join(prose))


def _outside_links(block: Block) -> str:
    return "".join(
        block.prose[run.start : run.end] for run in block.runs if run.role not in ("link", "image")
    )


def _english_block(block: Block) -> Untranslated | None:
    prose = block.prose
    if " " not in prose or not _is_sentence(prose, _SHORTEST_BLOCK) or _CITATION.search(prose):
        return None
    if not _is_sentence(_own_words(block), _SHORTEST_BLOCK):
        return None
    # With no closing mark, it is as likely to be a program's message or a title.
    closed = block.text.rstrip("*_ ").endswith((".", ":", "?", "!", ".)", "。", "："))
    cited = _PROGRAM_MESSAGE.match(block.text.lstrip("*_")) or _is_quotation(block)
    severity = Severity.WARNING if closed and not cited else Severity.HINT
    return Untranslated(block, Span(0, len(block.text)), severity, True)


def _is_quotation(block: Block) -> bool:
    """Return whether a block stands in a Markdown block quote that is no callout."""
    source = block.source
    return source.line_text(block.line).lstrip().startswith(">") and not (
        block.line > 1 and source.line_text(block.line - 1).lstrip().startswith(">")
    )


def _english_clause(block: Block) -> Untranslated | None:
    if " the " in block.prose or " is " in block.prose:
        for found in _LONG_LATIN.finditer(_own_words(block)):
            if _is_sentence(found[0], _SHORTEST_CLAUSE) and not (
                _CITATION.search(found[0]) or _PROGRAM_MESSAGE.match(found[0])
            ):
                span = Span(found.start(), found.start() + len(found[0].rstrip(" \x00\ufffc")))
                return Untranslated(block, span, Severity.WARNING)
    return None


def _chinese_comment(block: Block) -> Untranslated | None:
    """Return the first Chinese comment that does more than repeat the code's data, as sample output does."""
    data = " ".join(_CHINESE.findall(_CHINESE_COMMENT.sub("", block.text)))
    for comment in _CHINESE_COMMENT.finditer(block.text):
        if any(words not in data for words in _CHINESE.findall(comment["words"])):
            return Untranslated(block, Span(*comment.span("words")), Severity.WARNING)
    return None


def _chinese_in(block: Block) -> Untranslated | None:
    if block.kind is Kind.CODE:
        return _chinese_comment(block)
    if not find_han(block.prose) or switches_language(block):
        return None
    prose = _LANGUAGE_NAME.sub(_blank, block.prose)
    whole = count_han(prose) > len(_WORD.findall(prose))
    found = _CHINESE.search(prose if whole else _QUOTED.sub(_blank, prose))
    if not found:
        return None
    # A picture's alternative text is seldom seen, and a link or three characters may be a name.
    seen = block.kind is not Kind.IMAGE and find_han(_outside_links(block))
    cited = "Chinese" in prose or not find_han(_QUOTED.sub("", prose))
    plain = seen and not cited and (whole or count_han(prose) > 3)
    return Untranslated(block, Span(*found.span()), Severity.WARNING if plain else Severity.HINT, whole)


_Stretch = list[tuple[Link, Untranslated]]


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    if pair.unit.kind == "catalogue":
        stretches = [[(link, left)] for link, block in pair.own_blocks if (left := find_untranslated(block))]
    elif pair.unit.kind == "strings":
        stretches = [stretch for language in LANGUAGES for stretch in _strings_left(pair, language)]
    else:
        stretches = [stretch for language in LANGUAGES for stretch in _stretches(pair, language)]
    generated = context.find(GeneratedPages)
    for stretch in [] if _serves_both_languages(pair, stretches) else stretches:
        problem = _problem(stretch)
        # The program that wrote the page would write it in the same way again.
        is_generated = generated and generated.includes(stretch[0][1].block.source.path)
        yield replace(problem, severity=Severity.HINT) if is_generated else problem


def _serves_both_languages(pair: Pair, stretches: list[_Stretch]) -> bool:
    """Return whether a page holds both languages on purpose.

    Its counterpart only includes it. Or it has none, its path names no language, and it has much of each.
    """
    pages = [page for page in (pair.en, pair.zh) if page]
    if len(pages) == 1 and pair.unit.kind == "pages" and not marked_language(pages[0].source.path):
        left = sum(map(len, stretches))
        return left >= max(_FEWEST_MIXED, _MIXED * sum(map(is_in_own_language, pages[0].blocks)))
    return any(len(page.blocks) == 1 and page.blocks[0].name == "include" for page in pages)


def _stretches(pair: Pair, language: Language) -> Iterator[_Stretch]:
    """Yield the leftovers in groups, with no translated text between them."""
    links = {block: link for link in pair.links for block in link.side(language) if block.editable}
    stretch: _Stretch = []
    find = _finder(pair, language)
    for block in sorted(links, key=lambda block: block.span):
        untranslated = find(block)
        if stretch and not (untranslated and untranslated.whole) and is_in_own_language(block):
            yield stretch
            stretch = []
        if untranslated:
            stretch.append((links[block], untranslated))
    if stretch:
        yield stretch


def _finder(pair: Pair, language: Language) -> Callable[[Block], Untranslated | None]:
    """Return what finds a page's leftovers. In a copy with no Chinese and no sentence, short texts count."""
    en, zh = pair.en, pair.zh
    if not (language == "zh" and en and zh) or any(find_han(block.prose) for block in zh.blocks):
        return find_untranslated
    copied = {block.text for block in en.blocks}
    labels = {block for block in zh.blocks if block.text in copied and _is_label(block)}
    if len(labels) < _FEWEST_LABELS or any(map(_is_evidence, map(find_untranslated, zh.blocks))):
        return find_untranslated
    return lambda block: _all_of(block) if block in labels else find_untranslated(block)


def _is_evidence(found: Untranslated | None) -> bool:
    return bool(found and found.whole and found.severity is Severity.WARNING)


def _ordinary_words(block: Block) -> list[str]:
    return [word for word in _WORD.findall(block.prose) if len(word) > 2 and word[1:].islower()]


def _is_label(block: Block) -> bool:
    """Return whether a text is a phrase such as "Open the lid", and no name."""
    words = _ordinary_words(block)
    return len(words) > 1 and " " in block.prose and any(map(str.islower, words))


def _all_of(block: Block) -> Untranslated:
    return Untranslated(block, Span(0, len(block.text)), Severity.WARNING, True)


def _strings_left(pair: Pair, language: Language) -> Iterator[_Stretch]:
    """Yield the leftovers of a string file, with adjacent ones together.

    A short label counts if it is a copy of the English, and has ordinary words or stands among many copies.
    """
    links = {block: link for link in pair.links for block in link.side(language)}
    copies = {
        link.zh[0]
        for link in pair.aligned
        if language == "zh" and link.text("en") == link.text("zh") and not find_han(link.text("zh"))
    }
    is_mostly_copied = len(copies) > max(2, len(pair.aligned) / 2)

    def left(block: Block) -> Untranslated | None:
        if block in copies and (_is_label(block) or (is_mostly_copied and _ordinary_words(block))):
            return _all_of(block)
        return find_untranslated(block)

    for is_left, run in groupby(map(left, sorted(links, key=lambda block: block.span)), bool):
        if is_left:
            yield [(links[each.block], each) for each in run if each]


def left_in_the_original(pair: Pair, language: Language) -> list[list[Block]]:
    """Return the runs of a page's blocks that are still wholly in the other language.

    A heading or a short item is no evidence by itself. It belongs to the run of the sentences around it.
    """
    page = pair.side(language)
    if pair.unit.kind == "strings":
        stretches = _strings_left(pair, language)
        return [run for stretch in stretches if (run := [each.block for _, each in stretch if each.whole])]
    if not page or pair.unit.kind != "pages":
        return []

    def is_translated(block: Block) -> bool:
        has_han = bool(find_han(block.prose))
        if language == "zh":
            return has_han and block.kind is not Kind.FIELD and not switches_language(block)
        return any(map(str.isalpha, block.prose)) and not has_han

    find = _finder(pair, language)
    runs = [list(run) for translated, run in groupby(page.blocks, is_translated) if not translated]
    left = []
    for run in runs:
        if evidence := [at for at, block in enumerate(run) if _is_evidence(find(block))]:
            # Beside one sentence, a heading in English is more likely a name that the translator kept.
            left.append(
                run
                if len(evidence) > 2 or len(run) == len(page.blocks)
                else run[evidence[0] : evidence[-1] + 1]
            )
    return [[block for block in run if language == "en" or not find_han(block.prose)] for run in left]


def _problem(stretch: _Stretch) -> Problem:
    link, (block, span, _, _) = stretch[0]
    words, language = quote(block.text[span.start : span.end]), block.language
    message = say(
        "{other} left in the {language} text: {words}",
        other=LANGUAGE_WORDS[other(language)],
        language=LANGUAGE_WORDS[language],
        words=words,
    )
    if len(stretch) > 1:
        message = say(
            "{message}, and {count} more up to line {end_line}",
            message=message,
            count=len(stretch) - 1,
            end_line=stretch[-1][1].block.end_line,
        )
    severity = min((untranslated.severity for _, untranslated in stretch), key=lambda severity: severity.rank)
    return Problem(message, link, block, span, severity=severity, subject=words)


RULE = Rule(
    name="drift/untranslated",
    severity=Severity.WARNING,
    summary="Text is still in the other language",
    reason=(
        "A paragraph that was pasted in to be translated later is easily forgotten. Names, titles of papers, "
        "quotations, glosses in brackets and a code sample's data and output may stay in their own language. "
        "A stretch of untranslated blocks, or a whole page, is one finding."
    ),
    check=check,
    bilingual=True,
    invalid=(
        Example(zh="先安装驱动。\n\nThe driver is loaded when the system starts.\n"),
        Example(en="Install the driver.\n\n系统启动时会加载驱动。\n"),
    ),
    valid=(
        Example(zh="load_state\n==========\n\nAttention Is All You Need\n\n使用束搜索（beam search）。\n"),
        Example(
            en="English | [简体中文](page_cn.md)\n\nThe framework (飞桨) is open source.\n", suffix=".md"
        ),
    ),
)
