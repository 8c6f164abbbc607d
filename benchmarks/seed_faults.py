"""Writes a tree's translated paragraphs to a catalogue, with faults of meaning seeded into some.

    python benchmarks/seed_faults.py TREE zh.po

Each entry's `msgctxt` starts with its kind of fault, or with "sound". The same tree gives the same file.
"""

import argparse
import random
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import polib

from reviewer.engine.plan import Options, make_plan
from reviewer.formats import format_of
from reviewer.model import LANGUAGES, InputError, Kind, Language, Markup, Pair
from reviewer.rules.meaning.clauses import Clause, Segment, segments
from reviewer.text.opposites import find_uses
from reviewer.text.script import unwrap

SOUND = "sound"
SEEDED_SHARE = 0.15  # with many more, the lexicon would learn the faults
MOST_ENTRIES = 8000

_SUFFIXES: dict[Markup, str] = {"rst": "rst", "markdown": "md", "plain": "py"}
_LEAST_LENGTH: dict[Language, int] = {"en": 28, "zh": 9}  # of what is dropped or replaced
_NEGATION = re.compile("不(?=[能会应可是支需允])|没(?=有)|尚未")
_AFFIRMATION = re.compile("(?<![不没无未非功性可对响相])(?:支持|需要|允许|可以|应该)")
_REVERSED = (
    "启用/禁用 之前/之后 至少/最多 最小/最大 小于/大于 增加/减少 必须/可以 发送/接收 成功/失败 输入/输出"
)


class Entry(NamedTuple):
    """A paragraph and its translation. `language` is the side that has more than the other after a fault."""

    en: str
    zh: str
    markup: Markup
    segment: Segment
    kind: str = SOUND
    language: Language = "en"


def _paragraphs(pair: Pair) -> list[Entry]:
    return [
        Entry(link.en[0].text, link.zh[0].text, format_of(block.source.path).markup_of(block), segment)
        for link, segment in segments(pair)
        if len(link.en) == len(link.zh) == 1 and (block := link.zh[0]).kind is not Kind.ROW
    ]


def read_entries(tree: Path) -> list[Entry]:
    """Return a fixed sample of the tree's distinct paragraphs, in their order."""
    try:
        pages, _ = make_plan([tree], Options(jobs=1)).map_pairs(_paragraphs)
    except InputError as error:
        sys.exit(str(error))
    entries = list({e.en: e for page in pages for e in page if e.markup in _SUFFIXES}.values())
    if not entries:
        sys.exit(f"{tree} has no translated paragraphs")
    chosen = random.Random(0).sample(range(len(entries)), min(len(entries), MOST_ENTRIES))
    return [entries[number] for number in sorted(chosen)]


def _drop(entry: Entry, pick: random.Random, whole_sentence: bool) -> Entry | None:
    language, kept = pick.sample(LANGUAGES, 2)
    text, clauses = getattr(entry, language), getattr(entry.segment, language)
    chosen: Clause = pick.choice(clauses)
    sentence = [clause for clause in clauses if clause.sentence == chosen.sentence]
    dropped = sentence if whole_sentence else [chosen]
    start, end = dropped[0].start, dropped[-1].end
    if len(dropped) == len(clauses if whole_sentence else sentence):
        return None
    if sum(len(clause.words.strip()) for clause in dropped) < _LEAST_LENGTH[language]:
        return None
    head, tail = text[:start], text[end:]
    if not whole_sentence and chosen is sentence[-1]:  # the sentence keeps its full stop
        head = head.rstrip(" \n,;，；") + (". " if language == "en" else "。")
    return entry._replace(**{language: head + tail}, language=kept)


def _cut_off(entry: Entry, pick: random.Random) -> Entry | None:
    last = entry.segment.zh[-1].sentence
    start = next(clause.start for clause in entry.segment.zh if clause.sentence == last)
    if len(entry.zh) - start < 3 * _LEAST_LENGTH["zh"] or not entry.zh.endswith("。"):
        return None
    return entry._replace(zh=entry.zh[: start + int((len(entry.zh) - start) * pick.uniform(0.2, 0.7))])


def _replace(entry: Entry, pick: random.Random, pattern: re.Pattern[str], template: str) -> Entry | None:
    if not (places := list(pattern.finditer(entry.zh))):
        return None
    found = pick.choice(places)
    return entry._replace(zh=entry.zh[: found.start()] + found.expand(template) + entry.zh[found.end() :])


def _reverse(entry: Entry, pick: random.Random) -> Entry | None:
    """Return the entry with one word reversed, of those that the English has in some form."""
    said = {use.sense for use in find_uses(entry.en)}
    for word, opposite in (pick.sample(both.split("/"), 2) for both in _REVERSED.split()):
        if word in entry.zh and next(find_uses(word)).sense in said:
            return _replace(entry, pick, re.compile(word), opposite)
    return None


def _swap(entry: Entry, pick: random.Random, entries: Sequence[Entry], number: int) -> Entry | None:
    """Return the entry with the translation of one nearby, which is likely to have the same subject."""
    neighbour = pick.choice(entries[max(number - 20, 0) : number + 20])
    is_alike_in_length = 0.6 < len(neighbour.en) / len(entry.en) < 1.6
    if neighbour is entry or not is_alike_in_length or len(entry.en) < _LEAST_LENGTH["en"]:
        return None
    return entry._replace(zh=neighbour.zh)


def seed(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries with faults in `SEEDED_SHARE` of them, spread evenly over the kinds."""
    pick, seeded = random.Random(1), list(entries)
    faults: dict[str, Callable[[int], Entry | None]] = {
        "reversal": lambda n: _reverse(entries[n], pick),
        "lost negation": lambda n: _replace(entries[n], pick, _NEGATION, ""),
        "added negation": lambda n: _replace(entries[n], pick, _AFFIRMATION, r"不\g<0>"),
        "truncation": lambda n: _cut_off(entries[n], pick),
        "sentence": lambda n: _drop(entries[n], pick, whole_sentence=True),
        "clause": lambda n: _drop(entries[n], pick, whole_sentence=False),
        "mismatch": lambda n: _swap(entries[n], pick, entries, n),
    }
    for kind, make in faults.items():
        wanted = max(round(len(entries) * SEEDED_SHARE / len(faults)), 1)
        for number in pick.sample(range(len(entries)), len(entries)):
            if wanted and seeded[number].kind == SOUND and (faulty := make(number)):
                seeded[number], wanted = faulty._replace(kind=kind), wanted - 1
    return seeded


def write_catalogue(entries: Sequence[Entry], path: Path) -> None:
    """Write the entries, each with its kind, its longer side and its number as the `msgctxt`."""
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": "zh", "Content-Type": "text/plain; charset=UTF-8"}
    catalogue.extend(
        polib.POEntry(
            msgctxt=f"{entry.kind}/{entry.language}/{number}",
            msgid=unwrap(entry.en),
            msgstr=unwrap(entry.zh),
            occurrences=[(f"page.{_SUFFIXES[entry.markup]}", "1")],
        )
        for number, entry in enumerate(entries)
    )
    catalogue.save(str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tree", type=Path)
    parser.add_argument("catalogue", type=Path)
    arguments = parser.parse_args()
    if arguments.catalogue.exists():
        sys.exit(f"{arguments.catalogue} exists; name a new file")
    entries = seed(read_entries(arguments.tree))
    write_catalogue(entries, arguments.catalogue)
    print(f"{sum(entry.kind != SOUND for entry in entries):,} faults in {len(entries):,} entries")


if __name__ == "__main__":
    main()
