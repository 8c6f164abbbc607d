"""String files: an interface's texts under their keys, one language to a file."""

from reviewer.formats.strings.format import KeyedFormat
from reviewer.formats.strings.properties import Properties
from reviewer.formats.strings.scripts import JavaScript, Json
from reviewer.formats.strings.yaml import Yaml

STRING_FORMATS: tuple[KeyedFormat, ...] = (Json(), Yaml(), Properties(), JavaScript())


def string_format(path: str) -> KeyedFormat | None:
    """Return the format that a file has if it is a string file. Only its name and a twin show that it is."""
    name = path.lower()
    return next((each for each in STRING_FORMATS if name.endswith(each.suffixes)), None)
