"""The check of one unit as a job, with any further work that needs the pair while it is in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import GenericAlias
from typing import Any, Generic, Protocol, TypeVar

from reviewer.engine.pipeline import Checker, Inspection, UnitResult
from reviewer.engine.reuse import Job
from reviewer.model import Unit
from reviewer.project.workspace import Workspace

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Also(Protocol[T_co]):
    """Further work on a pair. It is a frozen dataclass, so that its `repr` says all that it was given."""

    @property
    def kind(self) -> Any:
        """The type of its result, which is plain data."""

    def __call__(self, checker: Checker, found: Inspection, /) -> T_co: ...


@dataclass(frozen=True)
class Checking(Job[tuple[UnitResult, T | None]], Generic[T]):
    """Gives a unit's result, and what `also` gives if the unit can be read."""

    checker: Checker
    also: Also[T] | None = None

    def __call__(self, unit: Unit) -> tuple[UnitResult, T | None]:
        found = self.checker.inspect(unit)
        if not isinstance(found, Inspection):
            return found, None
        return found.result, self.also(self.checker, found) if self.also else None

    @property
    def workspace(self) -> Workspace:  # type: ignore[override]
        return self.checker.workspace

    @property
    def kind(self) -> Any:
        return GenericAlias(tuple, (UnitResult, self.also.kind | None if self.also else None))

    @property
    def configuration(self) -> object:
        own = self.checker.configuration
        return None if own is None else (own, repr(self.also))

    def keys(self, units: Sequence[Unit]) -> Mapping[Unit, str]:
        return self.checker.keys(units)

    def read_ahead(self, units: Sequence[Unit]) -> None:
        self.checker.read_ahead(units)
