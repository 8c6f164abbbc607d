"""One run: what was asked for, and what is known before any document is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from reviewer.engine.load import load_pair
from reviewer.engine.parallel import map_units
from reviewer.engine.reuse import Job, results_of
from reviewer.engine.selection import Selection
from reviewer.model import Failure, InputError, Notices, Pair, Severity, ThirdLanguageError, Unit
from reviewer.project.files import Files, is_our_output
from reviewer.project.init import missed_pages, pairing_advice
from reviewer.project.pairing import find_units
from reviewer.project.pairing.non_documents import Reason
from reviewer.project.pairing.traditional import skipped_note
from reviewer.project.workspace import Workspace, find_workspace

if TYPE_CHECKING:
    from reviewer.engine.families import Prepared
    from reviewer.engine.since import Since
    from reviewer.llm.server import Server

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    hints: bool = False
    glossaries: Sequence[Path] = ()
    jobs: int | None = None  # None is every core
    pair_two: bool | None = None
    grammar: bool = False
    languagetool_url: str | None = None
    since: str | None = None  # a git ref
    model: "Server | None" = None


@dataclass(frozen=True)
class Plan:
    workspace: Workspace
    options: Options
    selection: Selection
    units: list[Unit]
    paths: Sequence[str | Path] = ()
    notices: Notices = field(default_factory=Notices)
    since: "Since | None" = None  # where only what a branch brought is wanted
    left_out: dict[str, Reason] = field(default_factory=dict)  # files that are not documents
    prepared: "dict[str, Prepared]" = field(default_factory=dict)  # the families that were prepared ahead

    def cached_pairs(self, work: Callable[[Pair], T], kind: Any, units: Sequence[Unit]) -> list[T]:
        """Return the results of `map_pairs`, through the cache. `work` is a function that gives a `kind`."""
        done = results_of(_OnPairs(self.workspace, work, kind), units, self.options.jobs)
        return [result for results in done.values() for result in results]

    def map_pairs(
        self, work: Callable[[Pair], T], units: Sequence[Unit] | None = None
    ) -> tuple[list[T], Notices]:
        """Return `work`'s result for each unit that can be read, in order, and what was wrong with the rest.

        The units are read in parallel, so `work` must pickle.
        """
        units = self.units if units is None else units
        done = map_units(partial(_on_pair, work, self.workspace), units, self.options.jobs).values()
        return [result for results, _ in done for result in results], Notices.of(
            notices for _, notices in done
        )


@dataclass(frozen=True)
class _OnPairs(Job[list[T]]):
    workspace: Workspace
    work: Callable[[Pair], T]
    gives: Any

    def __call__(self, unit: Unit) -> list[T]:
        return _on_pair(self.work, self.workspace, unit)[0]

    @property
    def kind(self) -> Any:
        return list[self.gives]  # type: ignore[name-defined]

    @property
    def configuration(self) -> object:
        return self.work.__module__, self.work.__qualname__


def _on_pair(work: Callable[[Pair], T], workspace: Workspace, unit: Unit) -> tuple[list[T], Notices]:
    try:
        pair = load_pair(unit, workspace)
    except ThirdLanguageError as reason:
        return [], reason.notices(unit.paths[0])
    except InputError as error:
        return [], Notices((error.failure,))
    return [work(pair)], Notices(pair.failures)


def make_plan(paths: Sequence[str | Path], options: Options, workspace: Workspace | None = None) -> Plan:
    """Return the settings and the units. Raises `InputError` where settings or options are at fault.

    A `workspace` is given where it has unsaved text.
    """
    workspace = workspace or find_workspace([path for path in paths if Files().exists(path)])
    extend = ["grammar"] * options.grammar + ["meaning/model"] * bool(options.model)
    hints = options.hints or workspace.settings.fail_on is Severity.HINT
    selection = Selection(workspace, options.select, options.ignore, extend, hints)
    units, failures, left_out = find_units(workspace, paths, options.pair_two)
    units = [unit for unit in units if not (unit.kind == "catalogue" and is_our_output(unit.paths[0]))]
    # A hook that passes a file which the settings exclude has done nothing wrong.
    if not (units or failures or left_out or (paths and all(map(workspace.files.is_file, paths)))):
        where = ", ".join(map(str, paths or ["."]))
        failures.append(Failure(None, None, f"nothing to check: no .rst, .md, .mdx or .po file in {where}"))
    missed, advice = missed_pages(workspace, units)
    left_out |= dict.fromkeys(missed, "not_compared")
    notes = [*pairing_advice(workspace), *filter(None, [advice])]
    if traditional := [path for path, reason in left_out.items() if reason == "traditional"]:
        notes.append(skipped_note(traditional))
    if alone := [path for path, reason in left_out.items() if reason == "no_twin"]:
        notes.append(f"skipped {alone[0]}: a string file needs a twin with a locale name, or a [[pair]]")
    notices = Notices(tuple(failures), tuple(notes))
    plan = Plan(workspace, options, selection, units, paths, notices, left_out=left_out)
    if options.since is None:
        return plan

    from reviewer.engine.since import narrow

    return narrow(plan, options.since)
