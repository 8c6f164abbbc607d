"""The first settings and glossary of a project, with a guess at its layout."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

import glossary
from glossary import GlossaryError
from glossary.saving import save
from reviewer.model import LANGUAGES, InputError, Language, Unit
from reviewer.project.files import Files, display_path
from reviewer.project.pairing.layout import readings
from reviewer.project.settings import FORMAT_VERSION, PairPattern
from reviewer.project.workspace import Workspace

_SETTINGS = """\
version = {version}

# The language that the other follows: "en", "zh", or "both" where either may lead.
source = "both"

# The bundled glossaries. Terms in glossary.toml override theirs.
{packs}

# Files to leave out, written as in .gitignore.
exclude = []

# Rules or families to leave out; `reviewer rule` lists them.
ignore = []
"""

_PACKS_CHOSEN = 'packs = ["names", "machine-learning"]'
_PACKS_UNCHOSEN = f"""\
# Without this line, "prediction" is an error only where it surely means running a model.
# {_PACKS_CHOSEN}"""

_NO_LAYOUT = """
# Pages such as x_en.md and x_cn.md, or en/x.rst and zh/x.rst, are paired by name. For another layout:
# [[pair]]
# en = "manual/{path}.rst"
# zh = "shouce/{path}.rst"
"""

_FEWEST_USES, _FEWEST_PAGES = 20, 3  # of "inference", for the machine-learning pack

GLOSSARY_TEXT = """\
# This project's terms. `reviewer glossary import FILE` adds a list that you already have,
# and `reviewer glossary suggest` learns terms from the documents.
version = 1

# [[term]]
# name = "Kubernetes"            # written exactly so, in both languages

# [[term]]
# en = "tensor"
# zh = ["张量"]                  # the first is preferred
# avoid.zh = ["多维数组"]
"""

# A name that many folders share, such as "index", says nothing about which belong together.
_MOST_NAMESAKES = 20


def settings_text(layouts: Sequence[PairPattern], says_inference: bool) -> str:
    """Return the text of a first `reviewer.toml`."""
    # A JSON string is a TOML string too.
    sides = [[json.dumps(side, ensure_ascii=False) for side in (pair.en, pair.zh)] for pair in layouts]
    tables = "".join(f"\n[[pair]]\nen = {en}\nzh = {zh}\n" for en, zh in sides)
    packs = _PACKS_CHOSEN if says_inference else _PACKS_UNCHOSEN
    return _SETTINGS.format(version=FORMAT_VERSION, packs=packs) + (tables or _NO_LAYOUT)


def mostly_says_inference(workspace: Workspace, units: Sequence[Unit]) -> bool:
    """Return whether "inference" is a subject of the English, and more usual than its forbidden words."""
    pack = glossary.load(packs=["machine-learning"])
    paths = [unit.en for unit in units if unit.en]
    uses: Counter[str] = Counter()
    avoided = 0
    for path in paths:
        with suppress(InputError):  # the check reports a file that cannot be read
            for match in pack.find(workspace.read(path).text, "en"):
                if match.term.key == "inference" and match.avoided:
                    avoided += 1
                elif match.term.key == "inference":
                    uses[path] += 1
    return uses.total() >= max(_FEWEST_USES, 2 * avoided) and len(uses) >= max(_FEWEST_PAGES, len(paths) / 10)


def create(path: Path, text: str) -> bool:
    """Write a new file and return True. A file that exists is never overwritten."""
    if Files().exists(path):
        return False
    try:
        save(path, text.encode())
    except GlossaryError as error:
        raise InputError(error.message, display_path(path)) from error
    return True


def pairing_advice(workspace: Workspace) -> Iterator[str]:
    """Yield a note for each `[[pair]]` with no files: a check that compares nothing looks like a success."""
    for pair in workspace.settings.pair:
        for side, fixed in zip((pair.en, pair.zh), pair.fixed_parts(), strict=True):
            if not workspace.files.exists(workspace.locate(fixed)):
                yield f'the [[pair]] "{side}" pairs nothing: there is no {fixed}'


def missed_pages(workspace: Workspace, units: Sequence[Unit]) -> tuple[list[str], str | None]:
    """Return the lone Chinese pages that seem to have an original elsewhere, and a note that says where."""
    lone = [unit for unit in units if unit.kind == "pages" and len(unit.paths) == 1]
    chinese = [unit.zh for unit in lone if unit.zh]
    has_pairs = any(unit.en and unit.zh and unit.kind == "pages" for unit in units)
    # Among pairs, a single page is more likely one that only has the same name.
    if workspace.settings.pair or not has_pairs < len(chinese) < len(lone):
        return [], None
    for layout in guess_layouts(workspace, units)[:1]:
        pages = [page for page in chinese if layout.zh in dict(readings(workspace.relative(page)))]
        start = "some pages were not paired" if has_pairs else "no pages were paired"
        return pages, f"{start}, but {layout.en} seems to go with {layout.zh}; see `reviewer init`"
    return [], None


def guess_layouts(workspace: Workspace, units: Sequence[Unit]) -> list[PairPattern]:
    """Return patterns that pair half of the pages they cover, and cover none that has a counterpart."""
    covered: dict[str, set[str]] = defaultdict(set)
    lone: dict[str, dict[Language, list[str]]] = defaultdict(lambda: {"en": [], "zh": []})
    taken = set()
    for unit, language in product(units, LANGUAGES):
        if unit.kind == "pages" and (page := unit.side(language)):
            for pattern, path in readings(workspace.relative(page)):
                covered[pattern].add(page)
                if len(unit.paths) == 1:
                    lone[path][language].append(pattern)
                else:
                    taken.add(page)
    layouts = []
    for (en, zh), count in _votes(lone):
        pages = covered[en] | covered[zh]
        if count >= max(min(2, len(units) // 2), 1) and 4 * count >= len(pages) and taken.isdisjoint(pages):
            layouts.append(PairPattern(en, zh))
            taken |= pages
    return layouts


def _votes(lone: dict[str, dict[Language, list[str]]]) -> list[tuple[tuple[str, str], int]]:
    """Return pairs of patterns with how many pages they pair: the most first, then the narrowest."""
    votes: dict[tuple[str, str], int] = defaultdict(int)
    for sides in lone.values():
        if len(sides["en"]) + len(sides["zh"]) <= _MOST_NAMESAKES:
            for patterns in product(sides["en"], sides["zh"]):
                votes[patterns] += patterns[0] != patterns[1]  # a page with both languages is no pair
    return sorted(votes.items(), key=lambda vote: (-vote[1], -len("".join(vote[0])), vote[0]))
