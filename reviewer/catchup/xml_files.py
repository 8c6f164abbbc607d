"""Reads and writes the XML of translation tools."""

from collections.abc import Collection
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from glossary.formats.tbx import NOT_IN_XML
from reviewer.model import InputError
from reviewer.project.files import Files

EXCHANGE_BYTES = 128 * 1024 * 1024


def for_xml(text: str) -> str:
    """Return a text without the characters that XML cannot hold."""
    return NOT_IN_XML.sub("", text)


def read_exchanged(path: str) -> bytes:
    """Return the bytes of a work order or a memory. Raises `InputError`, also for one past the limit."""
    return within_limit(Files().read(path, EXCHANGE_BYTES), path)


def within_limit(data: bytes, path: str) -> bytes:
    if len(data) > EXCHANGE_BYTES:
        raise InputError(f"larger than the limit of {EXCHANGE_BYTES >> 20} MB", path)
    return data


def read_xml(path: str, data: bytes | None = None) -> Element:
    """Return a file's root element, with no namespace in any tag. Raises `InputError`."""
    try:
        root: Element = fromstring(read_exchanged(path) if data is None else data)
    except ParseError as error:
        raise InputError(f"not valid XML: {error}", path, error.position[0]) from error
    except DefusedXmlException as error:
        raise InputError("declares XML entities, which can expand without end; remove them", path) from error
    except (ValueError, LookupError) as error:
        raise InputError(f"{error}; save it as UTF-8", path, 1) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def inner_text(element: Element | None, without: Collection[str] = ()) -> str:
    """Return all the text in an element, since tools wrap its sentences in further ones.

    The elements with a tag in `without` are emptied first.
    """
    if element is None:
        return ""
    for inner in [each for tag in without for each in element.iter(tag)]:
        inner.text, inner[:] = None, []
    return "".join(element.itertext())
