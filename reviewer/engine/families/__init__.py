"""The families of rules. All that the engine and the session know of one is in its `Family`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from reviewer.model import Finding, Notices, Pair, Unit
from reviewer.project.workspace import Workspace
from reviewer.rules import api, drift, grammar, history, markup, meaning, objections, style
from reviewer.rules.api.policy import regrade
from reviewer.rules.glossary import RULES as GLOSSARY_RULES
from reviewer.rules.review import RULES as REVIEW_RULES
from reviewer.rules.rule import Context, Reported, Rule

if TYPE_CHECKING:
    from reviewer.engine.plan import Plan


class Prepared:
    """What a family has gathered for a run. It must pickle. Rules get its resources from `Context.find`.

    `key` differs whenever its resources do, apart from what they read through the workspace.
    Without one, no result is cached.
    """

    def __init__(
        self,
        resource: object = None,
        notices: Notices | None = None,
        findings: tuple[Finding, ...] = (),
        key: str | None = None,
    ) -> None:
        self.resource, self._notices, self.key = resource, notices or Notices(), key
        self.findings = findings  # those that belong to no unit

    @property
    def notices(self) -> Notices:
        return self._notices

    def resources(self, workspace: Workspace, pair: Pair) -> Iterator[object]:
        """Yield what the rules get for a pair. The workspace may show old files, or edited ones."""
        yield self.resource

    def before_branch(self) -> "Prepared":
        """Return what the rules get for the old text, with `--since`."""
        return self

    def keys(self, units: Sequence[Unit]) -> Mapping[Unit, str]:
        """Return what `key` is for a run, for each unit. One that is left out is not cached."""
        return dict.fromkeys(units, "")

    def read_ahead(self, units: Sequence[Unit]) -> None:
        """Do the costly work for the units that the cache lacks, before they go to the workers."""

    @property
    def complete(self) -> bool:
        """Whether it has all that its rules need, so that their silence means something."""
        return not (self.notices.notes or self.notices.failures)


Prepare = Callable[["Plan", ExitStack], Prepared]
"""Runs only if one of the family's rules will. What must stay open during the check goes on the stack."""


@dataclass(frozen=True)
class Family:
    name: str
    rules: tuple[Rule, ...]
    prepare: Prepare | None = None
    stage: int = 0  # a session shows stage 0 at once; later ones take seconds or minutes to prepare
    external: bool = False  # another program's rules: off unless named, and reported under that program's ids
    learns_from_all: bool = False  # its findings depend on which other files are checked
    regrade: Callable[[Pair, Sequence[Reported], Sequence[Rule], Context], Iterable[Reported]] | None = None
    """For the units of the kind that has the family's name: what every rule's problems are worth there."""


def _prepare_in(module: str, plan: "Plan", stack: ExitStack) -> Prepared:
    """Return what a family's module prepares.

    It is imported only now, as some bring NumPy, griffe or an HTTP client.
    """
    prepared: Prepared = import_module(f"{__name__}.{module}").prepare(plan, stack)
    return prepared


def _prepare_api(plan: "Plan", stack: ExitStack) -> Prepared:
    has_pages = any(unit.kind == "api" for unit in plan.units)
    return _prepare_in("api", plan, stack) if has_pages else Prepared(key="")


FAMILIES = {
    family.name: family
    for family in (
        Family("glossary", GLOSSARY_RULES, partial(_prepare_in, "glossary")),
        Family("drift", drift.RULES, partial(_prepare_in, "drift")),
        Family("markup", markup.RULES),
        Family("style", style.RULES),
        Family("review", REVIEW_RULES, partial(_prepare_in, "review")),
        Family("history", history.RULES, partial(_prepare_in, "history"), stage=1),
        Family("meaning", meaning.RULES, partial(_prepare_in, "meaning"), stage=1, learns_from_all=True),
        Family(objections.NAME, (objections.RULE,), partial(_prepare_in, "llm"), learns_from_all=True),
        Family("grammar", grammar.RULES, partial(_prepare_in, "grammar"), stage=2, external=True),
        Family("api", api.RULES, _prepare_api, stage=1, regrade=regrade),
    )
}
RULES = tuple(rule for family in FAMILIES.values() for rule in family.rules)
"""Every rule, in the order that the docs list them."""
_BY_NAME = {rule.name: rule for rule in RULES}


def is_external(name: str) -> bool:
    """Return whether a name is one of another program's rule ids, which keep their capitals."""
    family, slash, _ = name.partition("/")
    return bool(slash) and family in FAMILIES and FAMILIES[family].external


def own_name(name: str) -> str:
    """Return the name of the rule that reports under `name`."""
    return name.partition("/")[0] if is_external(name) else name


def rule_named(name: str) -> Rule:
    """Return the rule that a finding comes from."""
    return _BY_NAME[own_name(name)]
