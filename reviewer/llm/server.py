"""The model and the server that the user named, on the command line or in the environment."""

import os
import re
from dataclasses import dataclass
from importlib.util import find_spec
from ipaddress import ip_address
from urllib.parse import urlsplit

from reviewer.model import InputError

_EXAMPLES = "such as http://localhost:8080/v1 or https://api.openai.com/v1"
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


def named_server(model: str, url: str | None, limit: int, jobs: int, timeout: float, refresh: bool) -> Server:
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
    return Server(model, url.rstrip("/").removesuffix("/chat/completions"), limit, jobs, timeout, refresh)


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        (parts.hostname or "").encode("idna")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(sound and _VISIBLE_ASCII.fullmatch(url) and "\\" not in url)
