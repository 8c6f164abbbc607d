"""What a person or a model has said about a text."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from reviewer.model.source import Language


class Remark(Struct, frozen=True, order=True, omit_defaults=True, gc=False):
    """A remark on one block. It holds while `en` and `zh` are still the two sides of a link."""

    path: str  # of the unit, as for an approval: its Chinese file if it has one, from the project's root
    language: Language  # of the block
    en: str = ""
    zh: str = ""
    block: int = 0  # its index on that side of the link
    repeat: int = 0  # how many earlier links have the same two texts
    remark: str = ""
    suggestion: str = ""  # a new text for the whole block, in the form of `Block.text`


class StoredRemarks(NamedTuple):
    """A pair's remarks, as a rule gets them."""

    remarks: Sequence[Remark]
