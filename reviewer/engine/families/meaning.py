"""Learns from a project's own translations what the meaning rules need."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from hashlib import blake2s
from itertools import chain

from msgspec import structs

from reviewer.engine.families import Prepared
from reviewer.engine.fingerprint import digest
from reviewer.engine.plan import Plan
from reviewer.model import Pair, Unit
from reviewer.project.decisions import LINK
from reviewer.project.files import size_of
from reviewer.project.pairing import find_units
from reviewer.project.records import decided_about
from reviewer.project.workspace import Workspace
from reviewer.rules.meaning.clauses import Segment, segments

_ENOUGH_BYTES = 2_500_000  # a few thousand segments
_MOST_BYTES = 4_000_000  # the sample is read twice, and a larger one teaches little more
_MOST_CHARACTERS = 4_000_000


class _Learner(Prepared):
    """Learns only once a unit has to be checked. Any edit to the sample changes every result."""

    def __init__(self, plan: Plan) -> None:
        self._plan = replace(plan, units=_training_units(plan), since=None, prepared={})
        workspace = plan.workspace
        sample = [(unit.paths, _contents(workspace, unit)) for unit in self._plan.units]
        # A docstring is part of an API page's text, and which files hold it is known only after reading.
        is_known = all(unit.kind != "api" for unit in self._plan.units)
        super().__init__(key=digest(ascii(sample)) if is_known else None)

    def read_ahead(self, units: Sequence[Unit]) -> None:
        if self.resource is None and units:
            from reviewer.rules.meaning.detector import train

            # Once each: a text that is repeated must not vouch for itself.
            found = dict.fromkeys(chain.from_iterable(self._plan.map_pairs(_segments)[0]))
            self.resource = train(even_sample(list(found), _MOST_CHARACTERS))

    def resources(self, workspace: Workspace, pair: Pair) -> Iterator[object]:
        self.read_ahead([pair.unit])
        yield self.resource


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    return _Learner(plan)


def _contents(workspace: Workspace, unit: Unit) -> list[object]:
    """Return all that a unit's links are made from."""
    files = [(workspace.files.content_digest(path), workspace.site_of(path)) for path in unit.paths]
    corrections = decided_about(workspace, unit.paths[-1], LINK)
    return [[(content, structs.replace(site, folder=None)) for content, site in files], corrections]


def even_sample(found: list[Segment], characters: int) -> list[Segment]:
    """Return evenly spaced segments of at most this many characters, which bounds the memory used."""
    size = sum(len(clause.words) for segment in found for clause in segment.en + segment.zh)
    wanted = len(found) * characters // max(size, characters)
    return [found[number * len(found) // wanted] for number in range(wanted)]


def _segments(pair: Pair) -> list[Segment]:
    return [segment for _, segment in segments(pair)]


def _training_units(plan: Plan) -> list[Unit]:
    """Return a sample of the checked units. If they are few, others of the project are added."""
    units = _sample(plan, plan.units, _MOST_BYTES)
    lacking = _ENOUGH_BYTES - sum(map(_size, units))
    if units and lacking > 0:
        taken = {path for unit in units for path in unit.paths}
        others = [
            unit
            for unit in find_units(plan.workspace, [plan.workspace.root]).units
            if taken.isdisjoint(unit.paths)
        ]
        units += _sample(plan, others, lacking)
    return units


def _sample(plan: Plan, units: Sequence[Unit], budget: int) -> list[Unit]:
    """Return units of about `budget` bytes, chosen by hashed path so that a new file changes little."""
    chosen = []
    bilingual = (unit for unit in units if (unit.en and unit.zh) or unit.kind == "api")
    for unit in sorted(bilingual, key=lambda unit: _hash(plan.workspace.relative(unit.paths[0]))):
        if budget <= 0:
            break
        chosen.append(unit)
        budget -= _size(unit)
    return chosen


def _hash(path: str) -> bytes:
    return blake2s(path.encode(errors="replace")).digest()


def _size(unit: Unit) -> int:
    return sum(map(size_of, unit.paths))
