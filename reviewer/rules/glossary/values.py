"""Tells a product's name from a value that is spelt like it: a login, a setting, a constant or a label.

A name in small letters or in capitals is prose only on evidence: it stands among the words of a sentence,
and its page does not use that spelling as code.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from glossary import Glossary, Match
from reviewer.model import MARKUP, OPAQUE, Block, Document, Kind, Pair, RunKind, Span
from reviewer.rules.facts import is_identifier, typed_words
from reviewer.rules.quoted import is_interface_text, quotation_at
from reviewer.rules.rule import Context
from reviewer.text.patterns import lazy_pattern
from reviewer.text.script import HAN, find_han, simplified
from reviewer.text.words import STOP_WORDS, half_width

_REACH = 80

# The heads of columns, and the names of fields, under which everything is typed as the program wants it.
_VALUE_HEAD = lazy_pattern(
    r"(?:(?:default|valid|allowed|accepted|possible|supported|optional|example|sample|enum|initial) )?values?"
    r"(?: range)?|defaults?(?: setting)?|examples?|choices|options|enum|command|output|syntax|path"
    r"|user(?: ?name)?|password|(?:默认|预设|缺省|有效|可选|示例|枚举|初始|参数|允许的?|取)?值(?:范围)?"
    r"|默认|预设|示例|样例|可选项|命令|输出|路径|用户名?|密码"
)
_NAMED_BEFORE = lazy_pattern(
    r"(?:\b(?:user ?name|user|login|password|host ?name|named|called|namespace|branch|folder|directory|tag"
    r"|label|value|key|option|parameter|argument|profile|group|type|enter|defaults?(?: value)?"
    r"|(?:log|logged|sign|signed) in as|set(?:ting)?(?: \S+){0,4} (?:to|as))(?: is| to| of(?= \x00))?"
    r"|(?:用户名|账号|帐号|密码|主机名|命名空间|名称|[认设省取]值|默认|预设|参数)\s?均?[为是：:]|用户名|密码"
    r"|[名设置改值]为|[设置名]成|叫[做作]?|输入|填写|填入|\w ?=)[\s\x00:：]*$",
    re.IGNORECASE,
)
# The word names something to type. In the first group, it surely does.
_KIND_AFTER = lazy_pattern(
    r"[\s\x00]*+(?:((?:folder|target|user account|executable)\b|文件夹|资料夹"
    r"|(?:from|to|[到为至])[\s\x00]*(?:v?\d+\.\d|true\b|false\b))"
    r"|(?:directory|user|group|command|binary|package|module|branch|namespace|option|key|field|tag|label"
    r"|profile|provider|plugin|extra|backend|engine)\b|(?:的[\s\x00]*)?\ufffc"
    r"|目录|用户(?!名)|命令|指令|模块|模组|套件|分支|命名空间|选项|参数|字段|标签|插件|后端|引擎|包(?![含括]))"
)
_TOKEN = lazy_pattern(
    rf"[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*|{OPAQUE}+|[-=]+>|或者|[改而][为成非]|[{HAN}]|[^\s\x00]"
)
_ALTERNATIVES = frozenset(("、", "|", "or", "或", "或者"))
_SEPARATORS = _ALTERNATIVES | {",", "and", "和"}
_PLACE_WORDS = frozenset(("on", "onto", "在", "到"))  # what follows them is a platform, and no value
_COPULAS = frozenset(("is", "are", "be", "是", "为"))
_CORRECTS = frozenset((">", "->", "-->", "=>", "→", "改为", "改成"))
_CONTRASTS = frozenset(("not", "to", "而非"))
# Systems that are often listed with a slash, but whose names are too ordinary for the glossary.
_SYSTEMS = frozenset({"windows", "mac", "unix", "ios", "gnu", "bsd", "wsl"})
_QUOTED_ENGLISH = 4  # so many more English words in a row, in a Chinese text, are a program's message


class Use(IntEnum):
    PROSE = auto()
    DOUBTFUL = auto()  # it may be typed so; a fix is unsafe
    VALUE = auto()  # it is no finding


class _Place(NamedTuple):
    """A word with the tokens on each side of it, the nearest first. An empty token ends each side."""

    word: str
    before: list[str]
    after: list[str]


class _Column(NamedTuple):
    holds_values: bool
    holds_identifiers: bool


def is_verbatim(pair: Pair, block: Block, match: Match, context: Context) -> bool:
    """Return whether a match is in an interface's text, or in a column or field of values."""
    if is_interface_text(block, match.start, context):
        return True
    if block.kind is Kind.FIELD:
        return _is_value_head(block.name)
    column = _column_of(pair, block, match, context)
    return bool(column and column.holds_values)


def use_of_name(pair: Pair, block: Block, match: Match, context: Context) -> Use:
    """Return how a name with the wrong capitals is used."""
    if is_verbatim(pair, block, match, context) or match.text in context.memo(_typed_in, (block,)):
        return Use.VALUE
    cell, word = _cell_of(block, match), match.text
    prose = context.memo(_without_addresses, block)
    before = simplified(prose[max(match.start - _REACH, cell.start) : match.start])
    after = simplified(prose[match.end : min(match.end + _REACH, cell.end)])
    left, right = (_TOKEN.findall(half_width(text)) for text in (before, after))
    place = _Place(word, [*reversed(left), ""], [*right, ""])
    joiners = _joiners(place, match.pattern.written)
    if joiners & _CORRECTS:
        return Use.VALUE
    glossary = context.find(Glossary)
    use = Use.DOUBTFUL if joiners & _CONTRASTS else _beside_slash(before, place, after, glossary)
    if quotation := quotation_at(block, match.start, context):
        use = max(use, Use.VALUE if quotation == (match.start - 1, match.end + 1) else Use.DOUBTFUL)
    is_title = block.kind is Kind.HEADING and block.level == 1 and not (left or right)
    if (word.islower() or word.isupper()) and not is_title:  # as values are written
        column = _column_of(pair, block, match, context)
        is_key = (
            column and column.holds_identifiers and not any(map(_is_word, place.before + place.after[:1]))
        )
        use = max(use, Use.VALUE if is_key else _in_sentence(before, place, after, glossary))
    page = pair.side(block.language)
    if use is not Use.VALUE and page and word in context.memo(_typed_in, page.blocks):
        return Use.DOUBTFUL if _has_neighbour(place) else Use.VALUE
    return use


def _without_addresses(block: Block) -> str:
    """Return the prose with the addresses of links masked as markup, since a reader does not see them."""
    prose = list(block.prose)
    for run in block.runs:
        if run.kind is RunKind.URL and run.role:
            prose[run.start : run.end] = MARKUP * (run.end - run.start)
    return "".join(prose)


def _typed_in(blocks: Sequence[Block]) -> set[str]:
    """Return the words that the blocks show as a whole code span, or as a key or a value in code."""
    typed = set()
    for block in blocks:
        if block.kind is Kind.CODE:
            typed |= typed_words(block.text)
        else:
            spans = (
                run for run in block.runs if run.kind is RunKind.LITERAL and not _is_package(block, run.start)
            )
            typed |= {block.text_of(run).strip("\"'") for run in spans}
    return typed


def _is_package(block: Block, at: int) -> bool:
    """Return whether code is something to import or install. That is called after a product, and no value."""
    before = block.prose[max(at - _REACH, 0) : at].rstrip(f" {MARKUP}").lower()
    return before.endswith(("import", "install", "导入", "安装"))


def _is_word(token: str) -> bool:
    return token[:1].isalnum()


def _has_neighbour(place: _Place) -> bool:
    """Return whether a word of the sentence stands right beside it, other than "is" before it."""
    return _is_word(place.after[0]) or (_is_word(place.before[0]) and place.before[0] not in _COPULAS)


def _joiners(place: _Place, right: str) -> set[str]:
    """Return the tokens between it and the right spelling, such as the arrow of "Github -> GitHub"."""
    sides = ([token for token in side if token not in ",\"'"] for side in (place.before, place.after))
    return {side[0] for side in sides if side[1:2] == [right]}


def _in_sentence(before: str, place: _Place, after: str, glossary: Glossary | None) -> Use:
    word, left, right = place
    # "The default linux kernel" and "enter github issues" name no value, so the word must end its phrase.
    ends_phrase = not (right[0].isascii() and right[0].isalpha()) or right[0] in STOP_WORDS
    if (
        (ends_phrase and _NAMED_BEFORE.search(before))
        or (left[0] == ":" and right[0] == "")
        or (find_han(left[0]) and _is_english(right[:_QUOTED_ENGLISH]))
        or (listed := _in_list(place, glossary)) is Use.VALUE
    ):
        return Use.VALUE
    if kind := _KIND_AFTER.match(after):
        return Use.VALUE if kind.lastindex else Use.DOUBTFUL
    if word.isupper() or (left[0], right[0]) == ("为", "时"):
        return Use.DOUBTFUL
    return listed or (Use.PROSE if _has_neighbour(place) or "/" in (left[0], right[0]) else Use.DOUBTFUL)


def _in_list(place: _Place, glossary: Glossary | None) -> Use | None:
    """Return what the items beside a word show, if anything. Choices in one style are values."""
    siblings, opener = _siblings(place), _word_before_list(place.before)
    in_style = str.islower if place.word.islower() else str.isupper
    alike = [each for each in siblings if each.isascii() and in_style(each)]
    if OPAQUE in "".join(siblings):
        return Use.DOUBTFUL
    if not alike:
        return Use.PROSE if any(map(str.istitle, siblings)) else None
    if opener in _PLACE_WORDS:
        return Use.PROSE
    if glossary and glossary.words.issuperset(alike):
        return Use.DOUBTFUL  # all are names, which may have lost their capitals together
    is_choice = opener == ":" or not _ALTERNATIVES.isdisjoint((place.before[0], *place.after[:3]))
    return Use.VALUE if is_choice else Use.DOUBTFUL


def _word_before_list(before: list[str]) -> str:
    """Return the token before the list that a word is in, such as "on" in "on linux, macos and android"."""
    at = 0
    while before[at] in _SEPARATORS and before[at + 1]:
        at += 1 if before[at + 1] in _SEPARATORS else 2
    return before[at].lower()


def _is_english(tokens: list[str]) -> bool:
    return all(token.isascii() and token.isalpha() and token.islower() for token in tokens)


def _siblings(place: _Place) -> list[str]:
    """Return the items beside it, where it is an item of a list and they are single words too."""

    def ends_item(token: str) -> bool:
        return token in _SEPARATORS or not (token.isascii() and _is_word(token))

    siblings = []
    for side in (place.before, place.after) if ends_item(place.after[0]) else ():
        tokens = side[1:] if side[0] in _SEPARATORS and side[1] in _SEPARATORS else side  # as in ", or"
        if tokens[0] in _SEPARATORS and tokens[1] and tokens[1].lower() not in (*STOP_WORDS, "etc"):
            # The first item of a list follows the words of its sentence.
            is_first = side is place.before and (tokens[0] != "," or place.after[0] in _SEPARATORS)
            siblings += [tokens[1]] if is_first or ends_item(tokens[2]) else []
    return siblings


def _beside_slash(before: str, place: _Place, after: str, glossary: Glossary | None) -> Use:
    """Return whether a slash parts products, as in "linux/macOS", or may part an owner from a repository."""
    sides = ((before.endswith("/"), place.before), (after.startswith("/"), place.after))
    others = {
        side[1].lower() for slashed, side in sides if slashed and side[1].isascii() and side[1].isalpha()
    }
    is_owner = place.word.islower() and not before.endswith("/")
    if all(part in _SYSTEMS or (glossary and part in glossary.words) for part in others):
        return Use.DOUBTFUL if is_owner and others - _SYSTEMS - {"macos", "linux"} else Use.PROSE
    return Use.VALUE if is_owner else Use.DOUBTFUL


def _cell_number(block: Block, match: Match) -> int:
    return max(bisect_right(block.cells, match.start, key=lambda cell: cell.start) - 1, 0)


def _cell_of(block: Block, match: Match) -> Span:
    return block.cells[_cell_number(block, match)] if block.cells else Span(0, len(block.text))


def _column_of(pair: Pair, block: Block, match: Match, context: Context) -> _Column | None:
    if not (block.cells and (page := pair.side(block.language))):
        return None
    number = _cell_number(block, match)
    if len(block.cells) == 2 and number == 1 and _is_value_head(_cell_texts(block)[0]):
        return _Column(holds_values=True, holds_identifiers=False)  # the heads are down the side
    columns = context.memo(_columns, page).get(block, ())
    return columns[number] if number < len(columns) else None


def _columns(page: Document) -> dict[Block, Sequence[_Column]]:
    """Return, for each row below a table's first, what the table's columns hold."""
    tables: list[list[Block]] = []
    for block in page.blocks:
        if block.kind is Kind.ROW:
            if block.level == 1 or not tables:
                tables.append([])
            tables[-1].append(block)
    found: dict[Block, Sequence[_Column]] = {}
    for head, *rows in tables:
        body = [_cell_texts(row) for row in rows]
        columns = [
            _Column(_is_value_head(name), _are_identifiers([row[at] for row in body if at < len(row)]))
            for at, name in enumerate(_cell_texts(head))
        ]
        found |= dict.fromkeys(rows, columns)
    return found


def _cell_texts(row: Block) -> list[str]:
    """Return what each cell shows, without its markup and the addresses of its links."""
    shown = list(_without_addresses(row))
    for run in row.runs:
        if run.kind is RunKind.LITERAL:
            shown[run.start : run.end] = row.text_of(run)
    return ["".join(shown[start:end]).replace(MARKUP, "").strip() for start, end in row.cells]


def _is_value_head(text: str) -> bool:
    return bool(_VALUE_HEAD.fullmatch(re.split(r"[(（:：]", simplified(text.lower()))[0].strip()))


def _are_identifiers(cells: list[str]) -> bool:
    """Return whether most cells are single words that are written as keys and constants are."""
    single = [cell for cell in cells if cell.isascii() and " " not in cell]
    words = [cell for cell in single if cell.islower() or cell.isupper() or is_identifier(cell)]
    return len(words) > max(len(cells) / 2, 1)
