"""The model and the server that the user named, on the command line or in the environment."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import msgspec

from reviewer.model import InputError

_EXAMPLES = "such as http://localhost:8080/v1 or https://api.openai.com/v1"
_FIELD = re.compile(r"([\w-]+(?:\.[\w-]+)*)=(.+)")
_OUR_FIELDS = ("model", "messages", "stream")
_VISIBLE_ASCII = re.compile("[!-~]*")


@dataclass(frozen=True)
class Server:
    """It does not hold the key, so that printing or pickling it cannot give the key away."""

    model: str
    url: str
    limit: int  # on the characters that one run sends
    jobs: int
    timeout: float
    refresh: bool = False  # cached answers are not used
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)  # added to each request

    @property
    def identity(self) -> str:
        """What the answers depend on, beside the instructions and the text."""
        return f"{self.model}\0{json.dumps(self.fields, sort_keys=True)}" if self.fields else self.model

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def api_key() -> str:
    """Return the key, which is empty where the server needs none."""
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not _VISIBLE_ASCII.fullmatch(key):
        raise InputError("OPENAI_API_KEY holds a space or a character that no key has")
    return key


def named_server(
    model: str,
    url: str | None,
    limit: int,
    jobs: int,
    timeout: float,
    refresh: bool,
    fields: Sequence[str] = (),
) -> Server:
    """Return the server. There is no default address: text goes only where the user said."""
    if not (model.strip() and model.isprintable()):
        raise InputError("--model needs the name of a model")
    origin = "--model-url" if url is not None else "OPENAI_BASE_URL"
    url = (os.environ.get("OPENAI_BASE_URL", "") if url is None else url).strip()
    if not url:
        raise InputError(f"--model needs a server: give --model-url or set OPENAI_BASE_URL, {_EXAMPLES}")
    # The address is printed, so it may hold no secret. For the same reason a bad one is not quoted.
    if not set(url).isdisjoint("@?#"):
        raise InputError(f"{origin} may hold no password and no query; put the key in OPENAI_API_KEY")
    if not _is_address(url):
        raise InputError(f"{origin} needs an address {_EXAMPLES}")
    if not find_spec("openai"):
        raise InputError("--model needs an extra; in a clone of reviewer, run: pip install '.[model]'")
    api_key()
    url = url.rstrip("/").removesuffix("/chat/completions")
    return Server(model, url, limit, jobs, timeout, refresh, _request_fields(fields))


def _request_fields(settings: Sequence[str]) -> dict[str, Any]:
    """Return `{"a": {"b": False}}` for `a.b=false`. A value that is not JSON is a string."""
    fields: dict[str, Any] = {}
    for setting in settings:
        if not (setting.isprintable() and (found := _FIELD.fullmatch(setting))):
            raise InputError("--model-field needs NAME=VALUE, such as enable_thinking=false")
        names, table = found[1].split("."), fields
        if names[0] in _OUR_FIELDS:
            raise InputError(f'--model-field cannot set "{names[0]}"')
        for name in names[:-1]:
            if not isinstance(table := table.setdefault(name, {}), dict):
                raise InputError(f'--model-field gives "{name}" both a value and fields')
        try:
            table[names[-1]] = msgspec.json.decode(
                found[2].lower() if found[2] in ("True", "False") else found[2]
            )
        except (msgspec.DecodeError, RecursionError):
            table[names[-1]] = found[2]
    return fields


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        (parts.hostname or "").encode("idna")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(sound and _VISIBLE_ASCII.fullmatch(url) and "\\" not in url)
