"""JSON, and JavaScript or TypeScript modules that export a literal object. They are parsed, and never run."""

import json
import re
from functools import cache
from typing import TYPE_CHECKING

from reviewer.formats.strings.format import KeyedFormat
from reviewer.formats.strings.tree import (
    SURROGATE_PAIR,
    Member,
    Node,
    code_point,
    refuse_past_limits,
    string_node,
)
from reviewer.model import InputError, Source, Span

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax
    from tree_sitter import Parser

_ESCAPE = re.compile(
    rf"(?s){SURROGATE_PAIR}|\\(?:u[0-9a-fA-F]{{4}}|u\{{[0-9a-fA-F]{{1,6}}\}}|x[0-9a-fA-F]{{2}}|.)"
)
_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_ENGLISH_SPREAD = re.compile(r"(?i)\.\.\.(?:en|en_?us|english)\b")
_LANGUAGE_IN_NAME = re.compile(
    r"_?(?:(?<![a-z])(?:en|zh|cn|english|chinese)|En|Zh|English|Chinese|EN|ZH)(?:_?(?i:us|cn|hans))?(?![a-z])"
)
# These only say something about a value's type.
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression")
_RETURNS_ITS_ARGUMENT = re.compile(r"Object\.freeze|define\w*(?:Locale|Messages)")


def _meaning(escape: str) -> str:
    return code_point(escape) if len(escape) > 2 else _LETTERS.get(escape[1], escape[1])


@cache
def _parser(grammar: str) -> "Parser":
    from tree_sitter import Language, Parser

    if grammar == "json":
        from tree_sitter_json import language
    else:
        from tree_sitter_typescript import language_typescript as language
    return Parser(Language(language()))


def _syntax(grammar: str, source: Source) -> "Syntax":
    # With one byte for each character, the parser's offsets are those of the text.
    return _parser(grammar).parse(re.sub(r"[^\x00-\x7f]", "_", source.text).encode()).root_node


def _span(syntax: "Syntax") -> Span:
    return Span(syntax.start_byte, syntax.end_byte)


def _parts(syntax: "Syntax") -> list["Syntax"]:
    return [child for child in syntax.named_children if child.type != "comment"]


def _first_error(syntax: "Syntax") -> int:
    while faulty := next((child for child in syntax.children if child.has_error), None):
        syntax = faulty
    return syntax.start_byte


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source, self._count = source, 0
        self.declared: dict[str, Syntax] = {}  # the values that a module gives a name

    def written(self, syntax: "Syntax | None") -> str:
        return self._source.text[slice(*_span(syntax))] if syntax else ""

    def value(self, syntax: "Syntax", depth: int = 0) -> Node:
        self._count += 1
        refuse_past_limits(self._source, syntax.start_byte, depth, self._count)
        span, parts = _span(syntax), _parts(syntax)
        if syntax.type == "call_expression" and _RETURNS_ITS_ARGUMENT.fullmatch(self.written(parts[0])):
            return self._wrapped(_parts(parts[-1]), span, depth)
        if syntax.type in _WRAPPERS:
            return self._wrapped(parts[:1], span, depth)
        if syntax.type == "object":
            members = [member for part in parts if (member := self._member(part, depth))]
            # What is taken from the English file is still to be translated.
            english = sum(
                bool(_ENGLISH_SPREAD.match(self.written(part)))
                for part in parts
                if part.type == "spread_element"
            )
            return Node("map", span, members, is_open=len(members) + english < len(parts))
        if syntax.type == "array":
            places = (Span(part.start_byte, part.start_byte) for part in parts)
            values = (self.value(part, depth + 1) for part in parts)
            return Node("list", span, list(map(Member, map(str, range(len(parts))), places, values)))
        is_literal = all(part.type != "template_substitution" for part in parts)
        if syntax.type in ("string", "template_string") and is_literal:
            return string_node(self._source.text, span, Span(span.start + 1, span.end - 1), _ESCAPE, _meaning)
        return Node("other", span)

    def _wrapped(self, parts: list["Syntax"], span: Span, depth: int) -> Node:
        inner = self.value(parts[0], depth + 1) if len(parts) == 1 else None
        return inner if inner and inner.kind == "map" else Node("other", span)

    def _member(self, syntax: "Syntax", depth: int) -> Member | None:
        """Return None where the key is not known: for a spread, or a key that is computed."""
        key = syntax.child_by_field_name("key") or syntax.child_by_field_name("name") or syntax
        if key.type in ("spread_element", "computed_property_name"):
            return None
        name = self.value(key).text if key.type == "string" else self.written(key)
        self._count -= key.type == "string"
        value = syntax.child_by_field_name("value")
        named = value or syntax
        elsewhere = self.declared.get(self.written(named)) if named.type.endswith("identifier") else None
        if elsewhere and (node := self.value(elsewhere, depth + 1)).kind == "map":
            return Member(name, Span(node.span.start, node.span.start), node)
        return Member(
            name, _span(key), self.value(value, depth + 1) if value else Node("other", _span(syntax))
        )


class Json(KeyedFormat):
    suffixes: tuple[str, ...] = (".json", ".arb")
    comment = r"//.*|/\*[\s\S]*?\*/"

    def parse(self, source: Source) -> Node | None:
        root = _syntax("json", source)
        if root.has_error or len(_parts(root)) != 1:
            raise self._error(source, root)
        return _Reader(source).value(_parts(root)[0])

    def _error(self, source: Source, root: "Syntax") -> InputError:
        try:
            json.loads(source.text)  # its message names the cause
        except json.JSONDecodeError as error:
            if not source.text.startswith("/", error.pos):  # a comment, which many loaders allow
                return InputError(f"not valid JSON: {error.msg}", source.path, error.lineno)
        except (RecursionError, ValueError):
            pass
        return InputError("not valid JSON", source.path, source.line_at(_first_error(root)))

    def escaped(self, text: str, literal: str) -> str:
        return json.dumps(text, ensure_ascii=False)[1:-1]

    def literal(self, text: str, like: str, indent: str) -> str:
        quote = like[0] if like.startswith(("'", "`")) else '"'
        return quote + self.escaped(text, quote) + quote

    def one_member(self, written: str) -> str:
        return "{" + written.rstrip().removesuffix(",") + "\n}"


class JavaScript(Json):
    suffixes = (".js", ".mjs", ".cjs", ".ts", ".mts")

    def parse(self, source: Source) -> Node | None:
        root, reader = _syntax("typescript", source), _Reader(source)
        if root.has_error:
            line = source.line_at(_first_error(root))
            raise InputError("not valid JavaScript or TypeScript", source.path, line)
        values = {name: reader.value(syntax) for name, syntax in _exports(root, reader).items()}
        objects = {name: value for name, value in values.items() if value.kind in ("map", "list")}
        # `enUS` and `zhCN` are the same key, and so are `dateEnUS` and `dateZhCN`.
        named = {_LANGUAGE_IN_NAME.sub("", name): each for name, each in objects.items()}
        if "default" in named or not any(named):
            return named.get("default") or named.get("")
        members = [
            Member(name or "default", Span(*[each.span.start] * 2), each) for name, each in named.items()
        ]
        return Node("map", Span(0, 0), members)

    def escaped(self, text: str, literal: str) -> str:
        quote, written = literal[0], super().escaped(text, literal)
        if quote == '"':
            return written
        written = re.sub(r"\\.", lambda found: '"' if found[0] == '\\"' else found[0], written)
        return re.sub(r"`|\$(?=\{)" if quote == "`" else "'", r"\\\g<0>", written)

    def one_member(self, written: str) -> str:
        return "export default {" + written + "\n}"


def _exports(root: "Syntax", reader: _Reader) -> dict[str, "Syntax"]:
    """Return the value of each name that a module exports. `module.exports` counts as "default"."""
    declared = reader.declared
    exported: dict[str, Syntax] = {}
    for statement in _parts(root):
        inner = statement.child_by_field_name("declaration") or statement
        for part in _parts(inner):
            name, value = reader.written(part.child_by_field_name("name")), part.child_by_field_name("value")
            if part.type == "variable_declarator" and value:
                declared[name] = value
                exported |= {name: value} if statement.type == "export_statement" else {}
            elif part.type == "export_clause":
                names = (each.child_by_field_name("name") for each in _parts(part))
                exported |= {reader.written(each): each for each in names if each}
            elif reader.written(part.child_by_field_name("left")) in ("module.exports", "exports.default"):
                exported["default"] = part.child_by_field_name("right") or part
        if statement.type == "export_statement" and (value := statement.child_by_field_name("value")):
            exported["default"] = value
    return {name: _named_by(value, declared, reader) for name, value in exported.items()}


def _named_by(value: "Syntax", declared: dict[str, "Syntax"], reader: _Reader) -> "Syntax":
    """Return the module's own object that a value stands for, as `texts` or `{...library, ...texts}` do."""
    parts = _parts(value) if value.type == "object" else []
    is_merged = parts and all(part.type == "spread_element" for part in parts)
    names = [reader.written(part).removeprefix("...") for part in (parts if is_merged else [value])]
    own = [declared[name] for name in names if name in declared]
    return max(own, key=lambda each: each.end_byte - each.start_byte, default=value)
