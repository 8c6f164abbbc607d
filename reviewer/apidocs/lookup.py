"""Finds the object that a dotted name or a label stands for, or makes sure that there is none."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum
from typing import NamedTuple

import griffe

from reviewer.apidocs.modules import Module, SourceTree
from reviewer.conventions import CONVENTIONS, any_of

_ADD_NOTHING = ("object", "abc.ABC", "typing.Generic", "typing.Protocol")
_DEEPEST = 60  # steps from one name to the next

_ALIKE = 0.8
_ADD_NO_MEMBERS = ("dataclasses.dataclass", "typing.final", "abc.ABCMeta")

_LABEL = re.compile(rf"{any_of(CONVENTIONS.api_label_patterns)}(\w{{1,200}})", re.ASCII)


class Absent(Enum):
    MISSING = "certainly not there"
    UNKNOWN = "only running the code could tell"


class Found(NamedTuple):
    module: Module
    thing: griffe.Object
    certain: bool = True  # false where a condition chooses among definitions

    @property
    def code(self) -> str:
        text, starts = self.module.source.text, self.module.source.line_starts
        return text[starts[(self.thing.lineno or 1) - 1] : starts[self.thing.endlineno or 0]]


Result = Found | Absent


class Lookup:
    def __init__(self, tree: SourceTree) -> None:
        self.tree = tree
        self._open: set[tuple[str, str]] = set()
        self._members: dict[tuple[Module, str], Result] = {}
        self._lineages: dict[str, list[Found | None]] = {}

    def find(self, name: str) -> Result:
        """Return what a dotted name stands for. A name in another project's package is unknown."""
        parts = name.split(".")
        result = self._walk(self._module(parts[0]), parts[1:])
        # `from .box import box` hides the module, which can be imported all the same.
        for cut in range(len(parts) - 1, 1, -1):
            if result is Absent.MISSING and self.tree.load(".".join(parts[:cut])):
                return self._walk(self._module(".".join(parts[:cut])), parts[cut:])
        return result

    def member(self, owner: Found, name: str) -> Result:
        if isinstance(owner.thing, griffe.Module):
            return self._in_module(owner.module, name)
        if isinstance(owner.thing, griffe.Class):
            return next(self.inherited(owner, name), Absent.MISSING)
        value = owner.thing.value if isinstance(owner.thing, griffe.Attribute) else None
        maker = self.evaluate(owner.module, value.function) if isinstance(value, griffe.ExprCall) else None
        if isinstance(maker, Found) and maker.thing.is_class:  # an instance, which may have more
            return found if isinstance(found := self.member(maker, name), Found) else Absent.UNKNOWN
        return Absent.UNKNOWN

    def inherited(self, owner: Found, name: str) -> Iterator[Result]:
        """Yield what each class in the method resolution order has under a name."""
        for base in self.lineage(owner):
            if base is None:
                yield Absent.UNKNOWN
            elif name in base.thing.members:
                yield self._follow(base.module, base.thing.members[name])

    def lineage(self, owner: Found, depth: int = 0) -> list[Found | None]:
        """Return the method resolution order. None stands for a class whose source is not here."""
        path = owner.thing.path
        if path not in self._lineages and isinstance(owner.thing, griffe.Class) and depth <= _DEEPEST:
            self._lineages[path] = [None]  # met again only in a circle
            lines: list[list[Found | None]] = []
            for base in owner.thing.bases:
                named = base.left if isinstance(base, griffe.ExprSubscript) else base
                if isinstance(named, str) or named.canonical_path not in _ADD_NOTHING:
                    found = self.evaluate(owner.module, named)
                    lines.append(self.lineage(found, depth + 1) if isinstance(found, Found) else [None])
            try:
                self._lineages[path] = [owner, *griffe.c3linear_merge(*lines, [line[0] for line in lines])]
            except ValueError:
                self._lineages[path] = [owner, None]
        return self._lineages.get(path, [None])

    def evaluate(self, module: Module, expression: object) -> Result:
        """Return what a dotted name in a module's code stands for."""
        if not isinstance(expression, griffe.ExprName | griffe.ExprAttribute):
            return Absent.UNKNOWN
        key = (module.source.path, f"={expression}")
        if key in self._open or len(self._open) > _DEEPEST:
            return Absent.UNKNOWN
        self._open.add(key)
        result = self._walk(Found(module, module.tree), str(expression).split("."))
        self._open.remove(key)
        return result if isinstance(result, Found) else Absent.UNKNOWN

    def _walk(self, result: Result, names: list[str]) -> Result:
        for name in names:
            if isinstance(result, Found):
                result = self.member(result, name) if name.isidentifier() else Absent.UNKNOWN
        return result

    def _module(self, name: str) -> Result:
        module = self.tree.load(name)
        return Found(module, module.tree) if isinstance(module, Module) else Absent.UNKNOWN

    def _in_module(self, module: Module, name: str) -> Result:
        key = (module.source.path, name)
        if key in self._open:
            return self._submodule(module, name)
        if len(self._open) > _DEEPEST:
            return Absent.UNKNOWN
        if (module, name) not in self._members:
            self._open.add(key)
            self._members[module, name] = self._search(module, name)
            self._open.remove(key)
        return self._members[module, name]

    def _search(self, module: Module, name: str) -> Result:
        own = module.tree.members.get(name)
        stars = [alias for alias in wildcards(module) if not own or (alias.alias_lineno or 0) > _line(own)]
        starred = [self._through_wildcard(module, alias, name) for alias in reversed(stars)]
        latest = next((each for each in starred if isinstance(each, Found)), None)
        result = latest or (self._follow(module, own) if own else self._submodule(module, name))
        if isinstance(result, Found):
            return result._replace(certain=False) if name in module.ambiguous else result
        promised = name in module.bound or name in (module.exports or ())
        return Absent.UNKNOWN if promised or module.makes_names or Absent.UNKNOWN in starred else result

    def _submodule(self, module: Module, name: str) -> Result:
        full = f"{module.tree.path}.{name}"
        return self._module(full) if self.tree.load(full) or self.tree.is_compiled(full) else Absent.MISSING

    def _through_wildcard(self, module: Module, alias: griffe.Alias, name: str) -> Result:
        target = self.tree.load(alias.target_path)
        if not isinstance(target, Module):
            # Such as a file that only some builds generate: nothing documented can depend on it.
            inside = alias.target_path.partition(".")[0] == module.tree.path.partition(".")[0]
            optional = target is None and inside and alias.alias_lineno in module.optional
            return (
                Absent.MISSING
                if optional and not self.tree.is_compiled(alias.target_path)
                else Absent.UNKNOWN
            )
        listed = target.exports is not None and not target.exports_more
        hidden = name not in (target.exports or ()) and (listed or name.startswith("_"))
        return Absent.MISSING if hidden else self._in_module(target, name)

    def _follow(self, module: Module, member: griffe.Object | griffe.Alias) -> Result:
        if isinstance(member, griffe.Alias):
            home, _, name = member.target_path.rpartition(".")
            result = self._walk(self._module(home), [name]) if home else self._module(name)
            return result if isinstance(result, Found) else Absent.UNKNOWN
        value = member.value if isinstance(member, griffe.Attribute) else None
        if isinstance(value, griffe.ExprName | griffe.ExprAttribute):
            scope = member.parent
            sibling = scope.members.get(str(value)) if scope and scope.is_class else None
            return (
                Found(module, sibling)
                if isinstance(sibling, griffe.Function)
                else self.evaluate(module, value)
            )
        return Found(module, member)


def wildcards(module: Module) -> list[griffe.Alias]:
    members = module.tree.members
    return [alias for name in members if name[-1] == "*" and isinstance(alias := members[name], griffe.Alias)]


def _line(member: griffe.Object | griffe.Alias) -> int:
    return (member.alias_lineno if isinstance(member, griffe.Alias) else member.lineno) or 0


def confirm_missing(lookup: Lookup, name: str) -> str | None:
    """Return the nearest name to one that was not found, or "".

    Return None if the running code may yet have it.
    """
    parts = name.split(".")
    for cut in range(len(parts) - 1, 0, -1):
        if isinstance(owner := lookup.find(".".join(parts[:cut])), Found):
            lost = parts[cut]
            owners = [base for base in lookup.lineage(owner) if base] or [owner]
            names = {parts[cut - 1], *(each.thing.name for each in owners)}
            if any(map(_makes_members, owners)) or (lost.startswith("__") and hasattr(object, lost)):
                return None
            if any(lookup.tree.is_patched(parts[0], each, lost) for each in names):
                return None
            return _moved(lookup, owner, parts, cut) or _respelt(lookup, owners, parts, cut)
    return None


def _makes_members(owner: Found) -> bool:
    if not isinstance(thing := owner.thing, griffe.Class):
        return False
    makers = [decorator.callable_path for decorator in thing.decorators]
    makers += [getattr(value, "canonical_path", "") for value in thing.keywords.values()]
    hooks = ("__getattr__", "__getattribute__", "setattr(", "__dict__")
    return any(maker not in _ADD_NO_MEMBERS for maker in makers) or any(hook in owner.code for hook in hooks)


def _respelt(lookup: Lookup, owners: list[Found], parts: list[str], cut: int) -> str:
    names = {name.lower(): name for owner in owners for name in _public_names(lookup, owner)}
    for close in get_close_matches(parts[cut].lower(), names, cutoff=_ALIKE):
        name = ".".join([*parts[:cut], names[close], *parts[cut + 1 :]])
        if isinstance(lookup.find(name), Found):
            return name
    return ""


def _moved(lookup: Lookup, owner: Found, parts: list[str], cut: int) -> str:
    """Return the same name in a package above, or in a module just below."""
    if not owner.thing.is_module:
        return ""
    above = [".".join(parts[:end]) for end in range(cut, 0, -1)]
    below = [
        name
        for name, path in lookup.tree.files(parts[0])
        if name.rpartition(".")[0] == above[0] and "._" not in name and parts[-1] in lookup.tree.text_of(path)
    ]
    for home in above + below:
        found = lookup.find(f"{home}.{parts[-1]}")
        if isinstance(found, Found) and not found.thing.is_module:
            return f"{home}.{parts[-1]}"
    return ""


def _public_names(lookup: Lookup, owner: Found) -> Iterator[str]:
    names = list(owner.thing.members)
    for alias in wildcards(owner.module) if owner.thing.is_module else ():
        if isinstance(module := lookup.tree.load(alias.target_path), Module):
            names += module.tree.members
    return (name for name in names if name.isidentifier() and not name.startswith("_"))


def name_of_label(lookup: Lookup, label: str) -> str | None:
    found = _LABEL.search(label)
    return _spell(lookup, "", found[1].split("_")) if found else None


def _spell(lookup: Lookup, owner: str, words: list[str]) -> str | None:
    """Return the dotted name that the words stand for. Any underscore may have been a dot."""
    for cut in range(len(words), 0, -1):
        name = owner + "_".join(words[:cut])
        if words[0] and isinstance(lookup.find(name), Found):
            if cut == len(words):
                return name
            if whole := _spell(lookup, f"{name}.", words[cut:]):
                return whole
    return None
