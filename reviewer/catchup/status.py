"""A check's outcome added up by page and by folder."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from reviewer.catchup.effort import Effort
from reviewer.engine.load import Coverage
from reviewer.engine.run import Outcome
from reviewer.model import Finding, Language, Severity, Unit
from reviewer.project.pairing.naming import is_language_folder

_MOST_ROWS = 60


@dataclass
class Totals:
    """`blocks` are those of a page or the entries of a catalogue; `translated` of them have a counterpart."""

    name: str
    pages: int = 0
    blocks: int = 0
    translated: int = 0
    outdated: int = 0
    errors: int = 0
    warnings: int = 0
    hints: int = 0
    words_to_translate: int = 0
    words_to_update: int = 0

    @property
    def percent(self) -> int:
        """The share that is translated, rounded down, so that 100 means all."""
        return 100 * self.translated // self.blocks if self.blocks else 100

    def add(self, coverage: Coverage, findings: Sequence[Finding], effort: Effort) -> None:
        self.words_to_translate += effort.to_translate
        self.words_to_update += effort.to_update
        severities = Counter(finding.severity for finding in findings)
        self.pages += 1
        self.blocks += coverage.links + coverage.untranslated + coverage.fuzzy
        self.translated += coverage.links - effort.left
        behind = {
            finding.link_fingerprint
            for finding in findings
            if finding.change and finding.severity is not Severity.HINT
        }
        self.outdated += max(coverage.fuzzy, len(behind))
        self.errors += severities[Severity.ERROR]
        self.warnings += severities[Severity.WARNING]
        self.hints += severities[Severity.HINT]


@dataclass
class Status:
    total: Totals
    folders: list[Totals] = field(default_factory=list)
    pages: list[Totals] = field(default_factory=list)
    lacking: dict[Language, list[str]] = field(default_factory=lambda: {"zh": [], "en": []})
    """For each language, the pages of the other that it lacks."""
    ranking: list[Totals] = field(default_factory=list)
    """The pages that need a translator: those with the most words first, and frozen versions last."""
    generated: list[str] = field(default_factory=list)
    """The pages that say a program wrote them. They are in no other figure."""
    gone: list[str] = field(default_factory=list)
    """The catalogues whose pages were deleted. They are in no other figure."""


def summarise(outcome: Outcome, efforts: Mapping[Unit, Effort], depth: int | None) -> Status:
    """Return the totals. Folders are cut `depth` levels below the one that holds them all, or as fits."""
    status, folders, read = Status(Totals("total")), dict[str, Totals](), dict[Unit, Coverage]()
    for unit, effort in efforts.items():
        coverage = outcome.coverage[unit]
        if effort.kind == "generated":
            status.generated.append(unit.paths[-1])
        elif coverage.state == "gone":
            status.gone.append(unit.paths[-1])
        elif coverage.state not in ("in catalogue", "not documentation") and unit.kind != "navigation":
            read[unit] = coverage
    owners = {path: unit for unit in read for path in unit.paths}
    owners |= {
        unit.paths[0]: owners[each.catalogue]
        for unit, each in efforts.items()
        if each.catalogue in owners and each.catalogue
    }
    findings: defaultdict[Unit | None, list[Finding]] = defaultdict(list)
    for finding in outcome.findings:
        places = (place.path for place in (finding, finding.zh, finding.en) if place)
        findings[next((owners[path] for path in places if path in owners), None)].append(finding)
    parts = {unit: _folder_parts(unit) for unit in read}
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*parts.values(), strict=False))))
    depth = _useful_depth([each[shared:] for each in parts.values()]) if depth is None else depth
    for unit, coverage in read.items():
        name = "/".join(parts[unit][: shared + depth]) or "."
        status.pages.append(Totals(unit.paths[-1]))
        for tally in (status.total, folders.setdefault(name, Totals(name)), status.pages[-1]):
            tally.add(coverage, findings[unit], efforts[unit])
        if coverage.lacks:
            status.lacking[coverage.lacks].append(unit.paths[0 if coverage.lacks == "zh" else -1])
    status.folders = [folders[name] for name in sorted(folders)]
    needy = [page for page in status.pages if page.words_to_translate or page.words_to_update]
    later = {unit.paths[-1] for unit in read if efforts[unit].kind}
    status.ranking = sorted(
        needy, key=lambda page: (page.name in later, -page.words_to_translate - page.words_to_update)
    )
    return status


def _useful_depth(folders: Sequence[list[str]]) -> int:
    """Return the least depth at which no row holds most of the pages, short of too many rows."""
    for depth in range(1, max(map(len, folders), default=0)):
        rows, next_rows = (Counter(tuple(parts[:cut]) for parts in folders) for cut in (depth, depth + 1))
        if 2 * max(rows.values()) <= len(folders) or len(next_rows) > _MOST_ROWS:
            return depth
    return max([1, *map(len, folders)])


def _folder_parts(unit: Unit) -> list[str]:
    """Return a unit's folders, with `*` for a language's folder, so that both trees fall in one row."""
    # With two repositories, the path that stays in this one is the name that the user knows.
    parts = min(unit.paths, key=lambda path: path.startswith("../")).split("/")[:-1]
    if "LC_MESSAGES" in parts:  # a catalogue stands in the folder of its pages
        at = parts.index("LC_MESSAGES")
        parts[max(at - 2, 0) : at + 1] = []
    return ["*" if is_language_folder(part) else part for part in parts if part != ".."]
