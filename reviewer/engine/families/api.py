"""What only the API pages together tell: which names have no page, and that the source is elsewhere."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cache

from glossary import Glossary
from reviewer.apidocs.lookup import Found, Lookup
from reviewer.apidocs.modules import Module, SourceTree
from reviewer.apidocs.page import find_descriptions
from reviewer.apidocs.pair import full_names
from reviewer.engine.families import Prepared
from reviewer.engine.pipeline import Checker
from reviewer.engine.plan import Plan
from reviewer.formats import read_page
from reviewer.model import Document, Failure, Finding, InputError, Notices, Pair, Unit
from reviewer.project.pairing import find_units
from reviewer.project.pairing.patterns import api_source
from reviewer.project.workspace import Workspace
from reviewer.rules.api.undocumented import Undocumented

_SAMPLE = 20  # pages
_EXPORTS = re.compile(r"__all__(?! = \[\]\n)")


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    units = [unit for unit in plan.units if unit.kind == "api"]
    notes = Notices(notes=tuple(missing_package(plan.workspace, units)))
    if not any(rule.name == "api/undocumented" for rule in plan.selection.rules):
        return Prepared(notices=notes, key="")
    findings, failures = _undocumented(plan, units)
    return Prepared(notices=notes + Notices(tuple(failures)), findings=tuple(findings), key="")


def missing_package(workspace: Workspace, units: list[Unit]) -> list[str]:
    """Return the notes about a package that `source` lacks.

    A wrong `source` makes every name unknown, which would look like a clean check.
    """
    first = ""
    for path in (unit.paths[0] for unit in units[:_SAMPLE]):
        with suppress(InputError):  # the check reports it
            tree = SourceTree(folder := api_source(workspace, path), workspace)
            for description in find_descriptions(read_page(workspace.read(path), "zh").blocks):
                package, dot, _ = (description.module or description.signature.name).partition(".")
                if tree.load(package):
                    return []
                if not first and (dot or description.module):
                    first = f'"{workspace.relative(folder)}" has no Python package "{package}"'
    return [f"{first}; `source` in [[api]] should be the folder that holds it"] if first else []


def _undocumented(plan: Plan, units: list[Unit]) -> tuple[list[Finding], list[Failure]]:
    """Return the public names that have no page. None unless every API page is checked: any may have one."""
    workspace = plan.workspace
    everything = {unit for unit in find_units(workspace, [workspace.root]).units if unit.kind == "api"}
    if not everything.issubset(units):
        return [], []
    try:
        documented = set(_described(plan, units))
    except InputError:
        return [], []  # the check reports the page, which may describe anything
    findings, failures = _findings(plan, units, documented, workspace)
    if plan.since:
        before, _ = _findings(plan, units, documented, plan.since.then)
        old = {finding.fingerprint for finding in before}
        findings = [finding for finding in findings if finding.fingerprint not in old]
    return findings, failures


def _described(plan: Plan, units: list[Unit]) -> Iterator[str]:
    """Yield each object's name on the page, and the name of its definition."""
    lookup_in = cache(lambda folder: Lookup(SourceTree(folder, plan.workspace)))
    for path in (unit.paths[0] for unit in units):
        lookup = lookup_in(api_source(plan.workspace, path))
        descriptions = find_descriptions(read_page(plan.workspace.read(path), "zh").blocks)
        for name in filter(None, full_names(lookup, descriptions)):
            yield name
            if isinstance(found := lookup.find(name), Found):
                yield found.thing.path


def _findings(
    plan: Plan, units: list[Unit], documented: set[str], workspace: Workspace
) -> tuple[list[Finding], list[Failure]]:
    packages = sorted({name.partition(".")[0] for name in documented})
    seen, findings, failures = set(documented), [], []
    for folder in dict.fromkeys(api_source(workspace, unit.paths[0]) for unit in units):
        lookup = Lookup(SourceTree(folder, workspace))
        for module in _public_modules(lookup.tree, packages):
            if names := tuple(_unseen(lookup, module, seen)):
                side = Document(module.source, "en", "plain", ())
                pair = Pair(Unit("api", module.source.path, None), side, None, (), translated=False)
                checker = Checker(
                    workspace, plan.selection, Glossary(), {"api": Prepared(Undocumented(names))}
                )
                findings += checker.check_pair(pair).findings
        failures += lookup.tree.failures
    return findings, failures


def _public_modules(tree: SourceTree, packages: list[str]) -> Iterator[Module]:
    """Yield the public modules, the outermost first. A name is then reported where users import it from."""
    files = sorted(
        (name.count("."), name, path) for package in packages for name, path in tree.files(package)
    )
    for _, name, path in files:
        if "._" not in name and _EXPORTS.search(tree.text_of(path)):
            module = tree.load(name)
            if isinstance(module, Module):
                yield module


def _unseen(lookup: Lookup, module: Module, seen: set[str]) -> Iterator[str]:
    for export in module.exports or ():
        name = f"{module.tree.path}.{export}"
        if name in seen or export.startswith("_") or not export.isidentifier():
            continue
        found = lookup.member(Found(module, module.tree), export)
        identity = found.thing.path if isinstance(found, Found) else name
        if identity not in seen and not (isinstance(found, Found) and found.thing.is_module):
            yield name
        seen.update((name, identity))
