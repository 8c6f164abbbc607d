"""Excel workbooks. Every visible sheet with a header is read."""

import io
import re
import warnings
from zipfile import ZipFile

from openpyxl import load_workbook

from glossary import limits
from glossary.errors import GlossaryError
from glossary.formats.table import Row, find_table, read_tables
from glossary.terms import Term

# How Excel writes a carriage return or another control character.
_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f])_")


def read(data: bytes, path: str) -> list[Term]:
    try:
        _check_size(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no terms
            sheets = _sheets(data)
    except GlossaryError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise GlossaryError(f"not a workbook that can be read ({error}); save it again as XLSX") from None
    return read_tables(map(find_table, sheets), path)


def _unescaped(cell: str) -> str:
    """Return a cell's text with line breaks for its escaped ones, and spaces for other control characters."""
    return _ESCAPE.sub(lambda found: "\n" if chr(int(found[1], 16)) in "\r\n" else " ", cell)


def _check_size(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            raise GlossaryError(f"unpacks to more than {limits.UNPACKED_BYTES // 2**20} MB")
        tags = 0
        for member in members:
            with archive.open(member) as part:
                tags += part.read(member.file_size).count(b"<")
        if tags > limits.XML_TAGS:
            raise GlossaryError(f"holds more than {limits.XML_TAGS:,} XML tags")


def _sheets(data: bytes) -> list[list[Row]]:
    sheets: list[list[Row]] = []
    count = 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        # Some programs store a wrong extent, which would cut the table short.
        sheet.reset_dimensions()
        sheets.append([])
        for line, values in enumerate(sheet.iter_rows(max_col=limits.COLUMNS, values_only=True), 1):
            count += 1
            if count > limits.ROWS:
                raise GlossaryError(f"more than {limits.ROWS:,} rows; delete the empty ones below the table")
            if any(values):
                sheets[-1].append(
                    (line, ["" if value is None else _unescaped(str(value)) for value in values])
                )
    return sheets
