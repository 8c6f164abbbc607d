"""style/script: finds characters of the other Chinese script, and radicals in the place of characters."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from glossary import Glossary
from glossary.scripts import Script, convert, foreign_characters
from reviewer.model import Block, Document, Edit, Link, Pair, Severity, Span
from reviewer.model.source import HONG_KONG_LOCALES
from reviewer.model.wording import say
from reviewer.rules.quoted import is_interface_text, quotation_at
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN, THIRD_SCRIPT, count_han, quote, simplified

_WORDS = {
    "radical": (say("radical"), say("radicals"), say("in the place of Chinese text")),
    "Traditional character": (
        say("Traditional character"),
        say("Traditional characters"),
        say("in Simplified Chinese"),
    ),
    "Simplified character": (
        say("Simplified character"),
        say("Simplified characters"),
        say("in Traditional Chinese"),
    ),
}
_OTHER_SCRIPT: dict[Script, str] = {"simplified": "Traditional", "traditional": "Simplified"}
_LANGUAGE_NAME = lazy_pattern("[简簡繁正][体體]|[中台臺][国國湾灣]|[日韓韩][本國国]?[語语]|[粵粤][語语]")

# Unicode maps the Kangxi radicals to their characters, but not these of the supplement.
_SUPPLEMENT = dict(
    zip(
        "\u2ea0\u2ec1\u2ec4\u2ec5\u2ec6\u2ec9\u2ecb\u2ed1\u2ed3\u2ed4\u2ed8\u2ed9\u2eda\u2edb\u2edc\u2edd"
        "\u2ee2\u2ee3\u2ee4\u2ee5\u2ee6\u2ee7\u2ee8\u2ee9\u2eec\u2eee\u2ef0\u2ef3",
        "民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
        strict=True,
    )
)
_RADICALS = f"\u2f00-\u2fd5{''.join(_SUPPLEMENT)}"
_RADICAL = re.compile(f"[{_RADICALS}]")
_IN_A_WORD = f"[{HAN}{_RADICALS}]{{2}}"  # slow to compile, and seldom needed

_SHOWN = 6  # characters in a message
_MANY_BLOCKS = 5


def check(pair: Pair, context: Context) -> Iterator[Problem]:
    if not (page := pair.zh):
        return
    text = "".join([block.text for block in page.blocks if block.editable])
    if foreign := foreign_characters(text, page.script):
        yield from _other_script(pair, page, re.compile(f"[{''.join(foreign)}]"), context)
    if _RADICAL.search(text):
        for link, block in _chinese_blocks(pair):
            if edits := _radical_edits(link, block, page):
                yield _problem("radical", link, block, edits, safe=True)


def _chinese_blocks(pair: Pair) -> list[tuple[Link, Block]]:
    return [(link, block) for link, block in pair.own_blocks if block.language == "zh"]


def _other_script(pair: Pair, page: Document, foreign: re.Pattern[str], context: Context) -> list[Problem]:
    """Return a problem for each block, or only one if most of the file is in the other script."""
    name, blocks = _OTHER_SCRIPT[page.script], _chinese_blocks(pair)
    problems = [
        _problem(f"{name} character", link, block, edits, safe=False)
        for link, block in blocks
        if foreign.search(block.prose) and (edits := _script_edits(link, block, page, foreign, context))
    ]
    if len(problems) < max(_MANY_BLOCKS, sum(count_han(block.prose) > 0 for _, block in blocks) / 2):
        return problems
    first = problems[0]
    message = say(
        "{count} texts of this {locale} file are {where}; convert the file",
        count=f"{len(problems):,}",
        locale=page.locale,
        where=say("in Traditional Chinese") if page.script == "simplified" else say("in Simplified Chinese"),
    )
    return [Problem(message, first.link, first.at, first.span, subject=name)]


def _script_edits(
    link: Link, block: Block, page: Document, foreign: re.Pattern[str], context: Context
) -> list[Edit]:
    prose = block.prose
    # Some characters convert by the word that they are in, and OpenCC knows no word in mixed scripts.
    converted = _in_script(simplified(prose), page)
    if THIRD_SCRIPT.search(prose) or len(converted) != len(prose):
        return []  # Japanese has characters of both scripts
    names = {at for name in _LANGUAGE_NAME.finditer(prose) for at in range(*name.span())}
    terms = (context.find(Glossary) or Glossary()).find(prose, "zh")
    names.update(at for term in terms for at in range(term.start, term.end))
    return [
        Edit(at, at + 1, converted[at])
        for at in (found.start() for found in foreign.finditer(prose))
        if converted[at] != prose[at] and at not in names and not _is_cited(link, block, at, context)
    ]


def _is_cited(link: Link, block: Block, at: int, context: Context) -> bool:
    """Return whether a character is a sample or a label, which is written as it is found elsewhere."""
    if block.text[at] in link.text("en") or is_interface_text(block, at, context):
        return True
    quotation = quotation_at(block, at, context)
    return bool(quotation and quotation[1] - quotation[0] <= len("「繁體」"))


def _radical_edits(link: Link, block: Block, page: Document) -> list[Edit]:
    """Return the edits for radicals inside words. One that stands alone may be what the text is about."""
    prose = block.prose
    return [
        Edit(*found.span(), _character_for(found[0], page))
        for found in _RADICAL.finditer(prose)
        if re.search(_IN_A_WORD, prose[max(found.start() - 1, 0) : found.end() + 1])
        and found[0] not in link.text("en")
        and "部首" not in prose
    ]


def _character_for(radical: str, page: Document) -> str:
    character = _SUPPLEMENT.get(radical) or normalize("NFKC", radical)
    return _in_script(character, page) if foreign_characters(character, page.script) else character


def _in_script(text: str, page: Document) -> str:
    return convert(text, page.script, hong_kong=page.locale in HONG_KONG_LOCALES)


def _problem(what: str, link: Link, block: Block, edits: Sequence[Edit], safe: bool) -> Problem:
    changes = {block.text[edit.start]: edit.text for edit in edits}
    wrong, right = (quote("".join(each), _SHOWN + 1) for each in (changes, changes.values()))
    one, several, where = _WORDS[what]
    kind = several if len(changes) > 1 else one
    message = say("{kind} {wrong} {where}; write {right}", kind=kind, wrong=wrong, where=where, right=right)
    span = Span(edits[0].start, edits[-1].end)
    return Problem(message, link, block, span, tuple(edits), safe, subject=what)


RULE = Rule(
    name="style/script",
    severity=Severity.WARNING,
    summary="A character of the other Chinese script, or a radical in the place of a character",
    reason=(
        "Machine translation and input methods mix Traditional characters into Simplified text, and the "
        "reverse. Text that is copied from a PDF brings radicals, which look like characters. A search finds "
        "neither. A name may be meant as it is written, so only the fix for radicals is safe. "
        "To accept a name, add it to the glossary."
    ),
    check=check,
    invalid=(
        Example(zh="保存設置後，重新启动服务。\n"),
        Example(zh="在\u2f64户\u2f6c录中新建\u2f42件。\n"),
    ),
    valid=(
        Example(zh="简体中文 | 繁體中文\n"),
        Example(zh="把“國”这样的字和 ``設置`` 当作输入。\n"),
        Example(zh="日文的标题是：設定を保存する。\n"),
    ),
)
