"""Pairs a Chinese API page with the signatures and docstrings of the objects that it describes."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from reviewer.apidocs.align import align_sections, in_page_order, summary_of
from reviewer.apidocs.docstring import read_docstring
from reviewer.apidocs.lookup import Absent, Found, Lookup, confirm_missing, name_of_label
from reviewer.apidocs.modules import SourceTree
from reviewer.apidocs.page import Description, find_descriptions, read_sections
from reviewer.apidocs.parameters import call_of
from reviewer.formats import read_page
from reviewer.formats.builder import read_opaque
from reviewer.model import Block, Document, Kind, Link, Pair, RunKind, Span, Unit
from reviewer.model.api import ApiEntry, Part, Section, write_parameters
from reviewer.project.pairing.patterns import api_source
from reviewer.project.workspace import Workspace

_MEMBERS = ("method", "attribute", "property")


def pair_with_source(unit: Unit, workspace: Workspace) -> Pair:
    """Return an API page paired with its docstrings.

    The English document has blocks of several files where the page's objects are spread over them.
    """
    page = read_page(workspace.read(unit.paths[0]), "zh")
    lookup = Lookup(SourceTree(api_source(workspace, unit.paths[0]), workspace))
    entries, links = [], []
    for entry, found in read_entries(lookup, page.blocks):
        entries.append(entry)
        if found:
            signature = Link((definition_block(found, entry),), (entry.head,), part=Part.SIGNATURE)
            links += in_page_order([signature, *align_sections(entry.en, entry.zh)])
    linked = {block for link in links for block in link.zh}
    links = _merged(links, _outside(lookup, [block for block in page.blocks if block not in linked]))
    blocks = tuple(block for link in links for block in link.en)
    en = Document(blocks[0].source, "en", "rst", blocks) if blocks else None
    failures = tuple(lookup.tree.failures)
    return Pair(unit, en, page, tuple(links), "en", bool(en), tuple(entries), failures)


def _outside(lookup: Lookup, blocks: list[Block]) -> Iterator[Link]:
    for block in blocks:
        found = _referred_to(lookup, block) if block.kind is Kind.ROW and len(block.cells) > 1 else None
        opening = next(docstring_of(found), None) if found else None
        summary = summary_of(opening.blocks) if opening else None
        yield Link((summary,), (block,), part=Part.OVERVIEW) if summary else Link((), (block,))


def _referred_to(lookup: Lookup, row: Block) -> Found | None:
    """Return the object that the first cell links to, by the link's text or else by its target."""
    runs = [run for run in row.runs if run.end <= row.cells[0].end and run.role]
    if not any(run.kind in (RunKind.REFERENCE, RunKind.URL) for run in runs):
        return None
    for text in (row.text_of(run).strip("~ ").removesuffix("()") for run in runs):
        dotted = "." in text and all(part.isidentifier() for part in text.split("."))
        name = text if dotted else name_of_label(lookup, text)
        if name and isinstance(found := lookup.find(name), Found):
            return found
    return None


def _merged(described: list[Link], outside: Iterator[Link]) -> list[Link]:
    places, offset = {}, 0
    for link in [*described, *outside]:
        places[link] = offset = link.zh[0].span.start if link.zh else offset
    return sorted(places, key=places.__getitem__)


def read_entries(lookup: Lookup, blocks: Sequence[Block]) -> Iterator[tuple[ApiEntry, Found | None]]:
    descriptions = find_descriptions(blocks)
    names = full_names(lookup, descriptions)
    for description, name in zip(descriptions, names, strict=True):
        head, signature, owner = description.head, description.signature, description.owner
        entry = ApiEntry(head, signature, tuple(read_sections(description.body)), name)
        found = lookup.find(name) if name else Absent.UNKNOWN
        if isinstance(found, Found):
            yield _with_code(lookup, entry, found), found
            continue
        # A heading that is one English word need not be a member, and a lost class is reported once.
        claimed = head.kind is Kind.DIRECTIVE or signature.inside
        orphan = owner is not None and name.startswith(f"{names[owner]}.")
        if found is Absent.MISSING and claimed and not (orphan and lookup.find(names[owner or 0]) is found):
            nearest = confirm_missing(lookup, name)
            entry = replace(entry, missing=nearest is not None, nearest=nearest or "")
        yield entry, None


def full_names(lookup: Lookup, descriptions: Sequence[Description]) -> list[str]:
    """Return each description's dotted name, or "" where the page does not tell which object it means."""
    names: list[str] = []
    for description in descriptions:
        owner = description.owner
        inside = owner is not None and description.head.depth > descriptions[owner].head.depth
        names.append(_full_name(lookup, description, "" if owner is None else names[owner], inside))
    return names


def _full_name(lookup: Lookup, description: Description, owner: str, inside: bool) -> str:
    """Return the first possible name that exists, or else the one that Sphinx would take."""
    written, head = description.signature.name, description.head
    is_member = description.owner is not None and (
        inside or head.kind is Kind.HEADING or (head.name.endswith(_MEMBERS) and "." not in written)
    )
    as_member = owner and f"{owner}.{written.removeprefix(owner.rpartition('.')[2] + '.')}"
    in_module = description.module and f"{description.module}.{written}"
    absolute = written if "." in written and lookup.tree.load(written.partition(".")[0]) else ""
    meant = [absolute, as_member] if is_member else [absolute, in_module]
    for name in filter(None, [*meant, in_module, as_member]):
        if isinstance(lookup.find(name), Found):
            return name
    if likeliest := next(filter(None, meant), ""):
        return likeliest
    labelled = name_of_label(lookup, description.label) or ""
    return labelled if labelled.endswith(f".{written}") else ""


def _with_code(lookup: Lookup, entry: ApiEntry, found: Found) -> ApiEntry:
    parameters, sure, function = call_of(lookup, found)
    names = [parameter.name for parameter in parameters or ()]
    sections = list(docstring_of(found, names)) or _inherited_docstring(lookup, entry.name, names)
    if function and function != found and not any(section.names for section in sections):
        sections += [s for s in docstring_of(function, names) if s.part is Part.PARAMETER]
    # Whatever a decorator does, a docstring that describes just these parameters vouches for them.
    vouched = names and set(names) == {name for section in sections for name in section.names}
    known = parameters if sure or (vouched and found.certain) else None
    return replace(entry, parameters=known, en=tuple(sections))


def _inherited_docstring(lookup: Lookup, name: str, parameters: list[str]) -> list[Section]:
    home, _, member = name.rpartition(".")
    owner = lookup.find(home) if home else None
    overridden = lookup.inherited(owner, member) if isinstance(owner, Found) else ()
    docstrings = (list(docstring_of(each, parameters)) for each in overridden if isinstance(each, Found))
    return next(filter(None, docstrings), [])


def docstring_of(found: Found, parameters: Collection[str] = ()) -> Iterator[Section]:
    docstring = found.thing.docstring
    span = found.module.docstrings.get(docstring.lineno or 0) if docstring else None
    return read_docstring(found.module.source, span, parameters) if span else iter(())


def definition_block(found: Found, entry: ApiEntry) -> Block:
    """Return a block at the definition's line that shows the signature as a caller sees it."""
    source, thing = found.module.source, found.thing
    decorators = getattr(thing, "decorators", ())
    line = decorators[-1].endlineno + 1 if decorators else thing.lineno or 1
    start = source.line_starts[line - 1]
    text = thing.name if entry.parameters is None else f"{thing.name}({write_parameters(entry.parameters)})"
    inline = read_opaque(text, role="argument")
    span = Span(start, start + len(source.line_text(line)))
    return Block(
        Kind.DIRECTIVE, "en", source, span, text, (), inline.runs, inline.prose, name="def", editable=False
    )
