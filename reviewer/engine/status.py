"""A check's outcome added up by page and by folder."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from reviewer.engine.load import Coverage
from reviewer.engine.run import Outcome
from reviewer.model import Finding, Language, Severity, Unit
from reviewer.project.pairing import is_language_folder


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

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all."""
        return 100 * self.translated // self.blocks if self.blocks else 100

    def add(self, coverage: Coverage, findings: Sequence[Finding]) -> None:
        severities = Counter(finding.severity for finding in findings)
        self.pages += 1
        self.blocks += coverage.links + coverage.untranslated + coverage.fuzzy
        self.translated += coverage.links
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


def summarise(outcome: Outcome, depth: int) -> Status:
    """Folders are cut `depth` levels below the one that holds them all."""
    read = {unit: c for unit, c in outcome.coverage.items() if c.state not in ("skipped", "unreadable")}
    owners = {path: unit for unit in read for path in unit.paths}
    findings: defaultdict[Unit | None, list[Finding]] = defaultdict(list)
    for finding in outcome.findings:
        places = (place.path for place in (finding, finding.zh, finding.en) if place)
        findings[next((owners[path] for path in places if path in owners), None)].append(finding)
    parts = {unit: _folder_parts(unit) for unit in read}
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*parts.values(), strict=False))))
    status, folders = Status(Totals("total")), dict[str, Totals]()
    for unit, coverage in read.items():
        name = "/".join(parts[unit][: shared + depth]) or "."
        status.pages.append(Totals(unit.paths[-1]))
        for tally in (status.total, folders.setdefault(name, Totals(name)), status.pages[-1]):
            tally.add(coverage, findings[unit])
        if coverage.lacks:
            status.lacking[coverage.lacks].append(unit.paths[0 if coverage.lacks == "zh" else -1])
    status.folders = [folders[name] for name in sorted(folders)]
    return status


def _folder_parts(unit: Unit) -> list[str]:
    """With `*` for a language's folder, so that both trees fall in one row."""
    return ["*" if is_language_folder(part) else part for part in unit.paths[0].split("/")[:-1]]
