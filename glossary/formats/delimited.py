"""CSV and TSV, as spreadsheets save them."""

import csv
import io
from collections.abc import Iterable, Iterator

from glossary import limits
from glossary.errors import GlossaryError
from glossary.formats.table import Row, Table, as_rows, as_text, find_table, read_tables
from glossary.terms import Term


def read(data: bytes, path: str) -> list[Term]:
    text = _decode(data, path)
    if max(text.count("\n"), text.count("\r")) > limits.ROWS:
        raise GlossaryError(f"more than {limits.ROWS:,} rows")
    # The separator is the one under which most of the header makes sense.
    separator = max(",;\t|", key=lambda separator: _known_columns(text, separator))
    return read_tables([_table(text, separator, strict=True)], path)


def write(terms: Iterable[Term]) -> str:
    """Return the terms as CSV with a BOM, without which Excel does not read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in as_rows(terms))
    return f"\ufeff{text.getvalue()}"


def _decode(data: bytes, path: str) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=10).best()
    if best is None:
        raise GlossaryError("not UTF-8, UTF-16 or GBK; save it as UTF-8", path)
    return str(best)


def _known_columns(text: str, separator: str) -> int:
    try:
        table = _table(text, separator, strict=False)
    except GlossaryError:
        return 0
    return len(table.columns) if table else 0


def _table(text: str, separator: str, *, strict: bool) -> Table | None:
    return find_table(_rows(text, separator, strict))


def _rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise GlossaryError(
            f"cannot read this row; is a quotation mark unclosed? ({error})", line=line
        ) from None
