"""The modules of a Python source folder, as griffe reads them. None is ever imported or run."""

import ast
import logging
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import griffe

from reviewer.model import Failure, InputError, Source, Span
from reviewer.project.decoding import text_of
from reviewer.project.files import Files, NoSuchFileError, display_path
from reviewer.project.workspace import Workspace, question

logging.getLogger("griffe").addHandler(logging.NullHandler())

_MAKES_NAMES = re.compile(
    r"(?:globals|vars)\(\)(?:\[.{1,200}\] *=(?!=)|\.update|\.setdefault| *[,)\n])|sys\.modules\[__name__\]"
    r"|\n *exec\(|\nlocals\(\)"
)
_CHANGES_EXPORTS = re.compile(r"__all__\.(?:append|extend|remove)\(")
_OPENING = re.compile(r"""[rRuU]?(\"\"\"|'''|"|')""")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

_COMPILED = (".so", ".pyd", ".pyx", ".pyc")
_PATCH = re.compile(
    r"""\n[ \t]*+(?:(?:\w++\.)*(\w++)\.(\w++) ?=(?!=)"""
    r"""|setattr\(\s*+(?:\w++\.)*+(\w++),\s*+(?:["'](\w++)["'])?)"""
)


@dataclass(eq=False)
class Module:
    source: Source
    tree: griffe.Module
    bound: set[str] = field(default_factory=set)  # at the top level, in any way
    ambiguous: set[str] = field(default_factory=set)  # bound differently as a condition decides
    optional: set[int] = field(default_factory=set)  # the lines of imports whose failure is passed over
    exports: list[str] | None = None  # the names that `__all__` spells out
    exports_more: bool = False  # `__all__` is also computed
    makes_names: bool = False
    docstrings: dict[int, Span] = field(default_factory=dict)  # what the quotes hold, by their first line


@lru_cache(maxsize=1024)
def parse_module(name: str, path: str, text: str) -> Module | Failure:
    """Return a parsed module, or why it cannot be parsed.

    It is cached by content, so an edit or another revision is parsed again.
    """
    *packages, own = name.split(".")
    parent = None
    for package in packages:  # relative imports count from these
        parent = griffe.Module(package, filepath=Path(package, "__init__.py"), parent=parent)
    module = Module(Source(path, text), griffe.Module(own))
    try:
        with warnings.catch_warnings(action="ignore"):  # such as an invalid escape in a docstring
            extensions = griffe.Extensions(_Survey(module))
            module.tree = griffe.visit(own, Path(path), text, extensions=extensions, parent=parent)
    except SyntaxError as error:
        return Failure(path, error.lineno, f"not valid Python: {error.msg}")
    except (RecursionError, MemoryError):
        return Failure(path, None, "nested too deeply to be read as Python")
    module.makes_names = "__getattr__" in module.bound or bool(_MAKES_NAMES.search(text))
    module.exports_more |= bool(_CHANGES_EXPORTS.search(text))
    return module


class _Survey(griffe.Extension):
    """Notes what griffe does not keep."""

    def __init__(self, module: Module) -> None:
        super().__init__()
        self._module = module

    def on_instance(self, *, node: Any, obj: griffe.Object, **kwargs: Any) -> None:
        if isinstance(node, ast.Module):
            self._note_bindings(node)
        elif isinstance(node, _DEFINITIONS) and obj.docstring and isinstance(node.body[0], ast.Expr):
            self._note_docstring(node.body[0].value)

    def _note_docstring(self, literal: ast.expr) -> None:
        source = self._module.source
        start = _offset(source, literal.lineno, literal.col_offset)
        end = _offset(source, literal.end_lineno or 0, literal.end_col_offset or 0)
        if opening := _OPENING.match(source.text, start):
            self._module.docstrings[literal.lineno] = Span(opening.end(), end - len(opening[1]))

    def _note_bindings(self, tree: ast.Module) -> None:
        module = self._module
        counts: Counter[str] = Counter()
        conditional: set[str] = set()
        for statement in tree.body:
            nodes = list(_outside_definitions(statement))
            names = [name for node in nodes if (name := _bound_by(node))]
            counts.update(names)
            if isinstance(statement, ast.If | ast.Try):
                conditional.update(names)
            if "__all__" in names:
                self._note_exports(nodes)
            if isinstance(statement, ast.Try) and not any(isinstance(node, ast.Raise) for node in nodes):
                module.optional.update(inner.lineno for inner in statement.body)
        module.bound = set(counts)
        module.ambiguous = {name for name in conditional if counts[name] > 1}

    def _note_exports(self, nodes: list[ast.AST]) -> None:
        module = self._module
        names = [
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ]
        module.exports = [*(module.exports or ()), *names]
        module.exports_more |= any(isinstance(n, ast.Name) and n.id != "__all__" for n in nodes)


def _offset(source: Source, line: int, column: int) -> int:
    """Return the offset of a position from Python's parser, which counts columns in bytes."""
    return source.line_starts[line - 1] + len(source.line_text(line).encode()[:column].decode())


def _outside_definitions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _DEFINITIONS):
        for child in ast.iter_child_nodes(node):
            yield from _outside_definitions(child)


def _bound_by(node: ast.AST) -> str | None:
    if isinstance(node, _DEFINITIONS):
        return node.name
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else None


class SourceTree:
    """Lives for one page, so it sees every edit. `failures` has the files that were needed and unreadable."""

    def __init__(self, folder: Path, workspace: Workspace) -> None:
        # Naming the package itself is an easy mistake, and can mean nothing else.
        self._folder = folder.parent if workspace.files.is_file(folder / "__init__.py") else folder
        self._shown = display_path(self._folder)
        self._workspace = workspace
        self.failures: list[Failure] = []
        self.load = cache(self._load)

    def _load(self, name: str) -> Module | Failure | None:
        stem = name.replace(".", "/") if self._shown == "." else f"{self._shown}/{name.replace('.', '/')}"
        for path in (f"{stem}/__init__.py", f"{stem}.py", f"{stem}/__init__.pyi", f"{stem}.pyi"):
            try:
                module = parse_module(name, path, self._workspace.read(path).text)
            except NoSuchFileError:
                continue
            except InputError as error:
                module = error.failure
            if isinstance(module, Failure):
                self.failures.append(module)
            return module
        # A folder with no `__init__.py` is a package all the same.
        return (
            parse_module(name, f"{stem}/__init__.py", "") if self._workspace.files.is_folder(stem) else None
        )

    def is_compiled(self, name: str) -> bool:
        *packages, own = name.split(".")
        beside = self._workspace.files.entries(self._folder.joinpath(*packages))
        return any(file.startswith(f"{own}.") and file.endswith(_COMPILED) for file in beside)

    def files(self, package: str) -> list[tuple[str, str]]:
        """Return the name and the path of each module in a top-level package."""
        return python_modules(self._workspace, str(self._folder / package))

    def text_of(self, path: str) -> str:
        return text_of(self._workspace.files, path)

    def is_patched(self, package: str, owner: str, name: str) -> bool:
        """Return whether some file of the package gives `owner` this attribute, or any that it computes."""
        return not {name, ""}.isdisjoint(patched_names(self._workspace, str(self._folder / package), owner))


@question
def python_modules(workspace: Workspace, package: str) -> list[tuple[str, str]]:
    def below(folder: Path, name: str) -> Iterator[tuple[str, str]]:
        shown, entries = display_path(folder), workspace.files.entries(folder)
        for stem in (
            each[:-3] for each, entry in entries.items() if each.endswith(".py") and entry == "file"
        ):
            yield name if stem == "__init__" else f"{name}.{stem}", f"{shown}/{stem}.py"
        for inner in (each for each, entry in entries.items() if entry == "folder"):
            yield from below(folder / inner, f"{name}.{inner}")

    name, file = Path(package).name, f"{package}.py"
    return [(name, display_path(file))] * workspace.files.is_file(file) + list(below(Path(package), name))


@question
def patched_names(workspace: Workspace, package: str, owner: str = "") -> list[str]:
    """Return the attributes that a package's code gives `owner`. "" stands for one that is computed."""
    return sorted(workspace.files.kept(_patches, workspace, package).get(owner, ()))


def _patches(workspace: Workspace, package: str) -> dict[str, set[str]]:
    names = defaultdict(set)
    for _, path in python_modules(workspace, package):
        for owner, name in workspace.files.parsed(path, _patches_in):
            names[owner].add(name)
    return names


def _patches_in(files: Files, path: str) -> list[tuple[str, str]]:
    found = _PATCH.finditer("\n" + text_of(files, path))
    return [(each[1] or each[3], each[2] or each[4] or "") for each in found]
