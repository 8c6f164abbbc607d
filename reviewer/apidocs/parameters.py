"""The parameters that a caller of a function or a class passes."""

import re
from typing import Literal, NamedTuple

import griffe

from reviewer.apidocs.lookup import Absent, Found, Lookup
from reviewer.model.api import Parameter

_KINDS: dict[griffe.ParameterKind | None, Literal["positional-only", "keyword-only", "*", "**"]] = {
    griffe.ParameterKind.positional_only: "positional-only",
    griffe.ParameterKind.keyword_only: "keyword-only",
    griffe.ParameterKind.var_positional: "*",
    griffe.ParameterKind.var_keyword: "**",
}
_DATACLASS = "dataclasses.dataclass"
_KEEP_SIGNATURES = re.compile(
    r"staticmethod|classmethod|(?:abc|contextlib|functools|typing|typing_extensions|warnings)\.\w+|"
    + _DATACLASS
)
_SPECIAL_FIELDS = re.compile(r"\b(?:init|kw_only)=|KW_ONLY|InitVar")
_PASSES_ON = re.compile(r"(def )?\b\w++\(([^()]{0,200}?)\*\w++, \*\*\w++([^()]{0,200})\)")
_CHANGES_ARGUMENTS = re.compile(r"\bkw\w*+(?:\.(?:pop|setdefault|update)\(|\[[^]]{1,80}\] =)")
_TAKES_ONE = re.compile(r"def \w++\((\w++)(?::[^,()]*+)?\)")


class Call(NamedTuple):
    """`parameters` is None where they cannot be known, and `sure` false where a decorator may change them."""

    parameters: tuple[Parameter, ...] | None = None
    sure: bool = True
    function: Found | None = None


def call_of(lookup: Lookup, found: Found) -> Call:
    thing = found.thing
    if not isinstance(thing, griffe.Class | griffe.Function):
        return Call()
    sure = found.certain and all(_keeps_signature(lookup, found, each) for each in thing.decorators)
    if isinstance(thing, griffe.Class):
        call = _constructor(lookup, found)
        return call._replace(sure=call.sure and sure)
    if thing.overloads:
        return Call(function=found)
    parameters = tuple(map(_parameter, thing.parameters))
    bound = thing.parent and thing.parent.is_class and "staticmethod" not in thing.labels
    return Call(
        parameters[1:] if bound and parameters and not parameters[0].variadic else parameters, sure, found
    )


def _parameter(parameter: griffe.Parameter) -> Parameter:
    kind = _KINDS.get(parameter.kind)
    if kind in ("*", "**"):
        return Parameter(parameter.name, f"{kind}{parameter.name}", None, kind)
    default = None if parameter.default is None else str(parameter.default)
    text = parameter.name if default is None else f"{parameter.name}={default}"
    return Parameter(parameter.name, text, default, kind or "plain")


def _constructor(lookup: Lookup, owner: Found) -> Call:
    lineage = lookup.lineage(owner)
    for at, base in enumerate(lineage):
        if base is None:
            return Call()
        if name := next((name for name in ("__init__", "__new__") if name in base.thing.members), None):
            function = lookup.member(base, name)
            return call_of(lookup, function) if isinstance(function, Found) else Call()
        if "dataclass" in base.thing.labels:
            return Call(_fields(lineage[at:]))
    made_otherwise = any(isinstance(b.thing, griffe.Class) and b.thing.keywords for b in lineage if b)
    return Call((), sure=not made_otherwise)


def _fields(lineage: list[Found | None]) -> tuple[Parameter, ...] | None:
    fields = {}
    for base in reversed(lineage):
        if base is None or _SPECIAL_FIELDS.search(base.code):
            return None
        for name, member in base.thing.members.items() if "dataclass" in base.thing.labels else ():
            is_field = isinstance(member, griffe.Attribute) and "instance-attribute" in member.labels
            if isinstance(member, griffe.Attribute) and is_field and member.annotation:
                fields[name] = _parameter(griffe.Parameter(name, default=_field_default(member.value)))
    return tuple(fields.values())


def _field_default(value: str | griffe.Expr | None) -> str | griffe.Expr | None:
    if not (isinstance(value, griffe.ExprCall) and value.canonical_path == "dataclasses.field"):
        return value
    given = {each.name: each.value for each in value.arguments if isinstance(each, griffe.ExprKeyword)}
    return f"{given['default_factory']}()" if "default_factory" in given else given.get("default")


def _keeps_signature(lookup: Lookup, decorated: Found, decorator: griffe.Decorator) -> bool:
    if _KEEP_SIGNATURES.fullmatch(decorator.callable_path):
        return True
    value = decorator.value
    found = lookup.evaluate(decorated.module, value.function if isinstance(value, griffe.ExprCall) else value)
    if isinstance(found, Absent):
        return False
    made = found.thing.value if isinstance(found.thing, griffe.Attribute) else None
    if isinstance(made, griffe.ExprCall) and len(made.arguments) == 1:  # checked = as_decorator(_check)
        found = lookup.evaluate(found.module, made.arguments[0])
    return isinstance(found, Found) and found.thing.is_function and _is_transparent(found.code)


def _is_transparent(code: str) -> bool:
    """Return whether a decorator passes on all arguments and no others, or returns what it was given."""
    if "__signature__" in code:
        return False
    if added := {before + after for defined, before, after in _PASSES_ON.findall(code) if not defined}:
        return added <= {"", "self, ", "cls, "} and not _CHANGES_ARGUMENTS.search(code)
    return any(f"return {name}\n" in code for name in _TAKES_ONE.findall(code))
