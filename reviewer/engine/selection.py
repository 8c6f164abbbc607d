"""Which rules run, how severe they are, and which of their findings are shown."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

from reviewer.engine.families import FAMILIES, RULES, is_external
from reviewer.model import InputError, Severity
from reviewer.project.settings import did_you_mean
from reviewer.project.walk import Matcher, path_matcher
from reviewer.project.workspace import Workspace
from reviewer.rules.rule import Rule


def covers(selectors: Iterable[str], name: str) -> bool:
    """Return whether a selector names this rule, its family, or `all`."""
    return any(selector in (name, name.partition("/")[0], "all") for selector in selectors)


def _tidy(selectors: Iterable[str]) -> tuple[str, ...]:
    parts = (
        part.strip().removesuffix("*").removesuffix("/") for text in selectors for part in text.split(",")
    )
    return tuple(part if is_external(part) else part.lower() for part in parts if part)


def unknown_rule(selector: str) -> str | None:
    """Return the message for a selector that names no rule, or None if it names one."""
    known = ["all", *FAMILIES, *(rule.name for rule in RULES)]
    if selector in known or is_external(selector):
        return None
    return f'unknown rule "{selector}"{did_you_mean(selector, known)}'


class Selection:
    """`select` on the command line replaces the settings' `select`; `ignore` adds to theirs."""

    def __init__(
        self,
        workspace: Workspace,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        extend: Sequence[str] = (),
        hints: bool = False,
    ) -> None:
        settings = workspace.settings
        written = [*settings.select, *settings.extend_select, *settings.ignore, *settings.severity]
        for selector in _tidy(
            [*written, *(name for names in settings.per_path_ignores.values() for name in names)]
        ):
            if complaint := unknown_rule(selector):
                raise workspace.settings_error(complaint, selector)
        select, ignore = _tidy(select), _tidy(ignore)
        if complaint := next(filter(None, map(unknown_rule, [*select, *ignore])), None):
            raise InputError(complaint)
        self._workspace = workspace
        self._hints = hints
        self._only = select or _tidy(settings.select)
        self._extra = _tidy(extend) + (() if select else _tidy(settings.extend_select))
        self._ignore = ignore
        # What the command line asks for outright runs, whatever the settings ignore.
        self._named = select
        self._ignored_by_settings = tuple(name for name in _tidy(settings.ignore) if name not in select)
        self._severities = {name: level for key, level in settings.severity.items() for name in _tidy([key])}
        self.rules = tuple(rule for rule in RULES if self._runs(rule))

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_per_path"}

    @property
    def key(self) -> object:
        """All that it was made from, beside the settings."""
        return (
            [rule.name for rule in self.rules],
            self._hints,
            self._only,
            self._extra,
            self._ignore,
            self._named,
        )

    def up_to(self, stage: int) -> "Selection":
        """Return the selection without the families of later stages."""
        narrower = copy(self)
        narrower.rules = tuple(rule for rule in self.rules if FAMILIES[rule.family].stage <= stage)
        return narrower

    def has(self, family: str) -> bool:
        return any(rule.family == family for rule in self.rules)

    def severity(self, name: str, found_as: Severity) -> Severity:
        return self._severities.get(name) or self._severities.get(name.partition("/")[0]) or found_as

    def shows(self, rule: Rule, name: str, severity: Severity, paths: Iterable[str]) -> bool:
        """Return whether the user wants to see a finding.

        `paths` are those of the finding's unit: ignoring a page also quiets drift against it.
        """
        if severity is Severity.HINT and not self._shows_hints(rule):
            return False
        if is_external(name) and (self._ignores(name) or not self._wants_external(name)):
            return False
        return not any(
            covers(selectors, name) and any(matches(self._workspace.relative(path)) for path in paths)
            for matches, selectors in self._per_path
        )

    @cached_property
    def _per_path(self) -> list[tuple[Matcher, tuple[str, ...]]]:
        ignores = self._workspace.settings.per_path_ignores
        return [(path_matcher((pattern,)), _tidy(names)) for pattern, names in ignores.items()]

    def _ignores(self, name: str) -> bool:
        return covers(self._ignore, name) or (
            covers(self._ignored_by_settings, name) and name not in self._named
        )

    def _runs(self, rule: Rule) -> bool:
        asked = self._only + self._extra
        if self._ignores(rule.name):
            return False
        if FAMILIES[rule.family].external:
            wanted = any(selector.partition("/")[0] == rule.family for selector in asked)
        elif rule.default:
            wanted = not self._only or covers(asked, rule.name)
        else:
            wanted = rule.name in asked
        return wanted and (
            self.severity(rule.name, rule.severity) is not Severity.HINT or self._shows_hints(rule)
        )

    def _shows_hints(self, rule: Rule) -> bool:
        """Return whether a rule's hints are shown.

        Asking by name for a rule that gives only hints is asking for its hints.
        """
        asked = self._only + self._extra
        only_hints = all(other.severity is Severity.HINT for other in FAMILIES[rule.family].rules)
        named = rule.name in asked or (only_hints and rule.family in asked)
        return self._hints or (named and rule.severity is Severity.HINT)

    def _wants_external(self, name: str) -> bool:
        return covers((selector for selector in self._only + self._extra if selector != "all"), name)
