"""Gives a callout one name, whether it is written as an alert, a container, a shortcode or a component."""

import re

from reviewer.conventions import CALLOUT_COLOURS, CONVENTIONS, callout_named_by
from reviewer.formats.markdown.marks import ATTRIBUTE
from reviewer.model import Flaw, Span
from reviewer.model.site import Site
from reviewer.model.wording import Text, say
from reviewer.text.script import quote

_KIND_ATTRIBUTES = ("type", "kind", "variant", "context", "severity")
_FIRST_ARGUMENT = re.compile(r"""\s++["']?(\w++)(?!=)""")


def is_callout(name: str, site: Site) -> bool:
    """Return whether a container or directive of this name is a callout."""
    return name in CONVENTIONS.admonitions or name in CONVENTIONS.further_callouts or name in site.admonitions


def is_callout_tag(name: str, site: Site) -> bool:
    """Return whether a shortcode or component of this name is a callout."""
    return name.lower() in (*CONVENTIONS.callout_tags, *map(str.lower, site.callout_tags)) or (
        name.lower() in (*CONVENTIONS.admonitions, "info")
    )


def translated_name(text: str, span: Span, what: Text) -> Flaw:
    """Return the flaw of a directive or shortcode whose name is in Chinese."""
    written = text[span.start : span.end]
    message = say("{text} is not a {what}'s name; keep the English one", text=quote(written), what=what)
    if meant := callout_named_by(written):
        message = say('{message}, such as "{name}"', message=message, name=meant)
    return Flaw("unclosed", span, message)


def read_callout_tag(text: str, name: str, arguments: Span, site: Site) -> tuple[str, Span]:
    """Return the kind of callout that a shortcode or component is, and the place of its title."""
    values = {
        found[1].lower(): Span(*found.span(found.lastindex or 0))
        for found in ATTRIBUTE.finditer(text, *arguments)
    }
    title = values.get("title", Span(arguments.end, arguments.end))
    first = _FIRST_ARGUMENT.match(text, *arguments)
    kinds = [name, *(text[slice(*values[key])] for key in _KIND_ATTRIBUTES if key in values)]
    kinds += [first[1]] if first else []
    named = next((kind.lower() for kind in kinds if is_callout(kind.lower(), site)), None)
    colour = CALLOUT_COLOURS.get(text[slice(*values["color"])]) if "color" in values else None
    return named or colour or callout_named_by(text[slice(*title)]) or "note", title
