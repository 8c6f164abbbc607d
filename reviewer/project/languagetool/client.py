"""The address of a LanguageTool server that may be sent text, and one bounded request to it."""

import os
import re
import threading
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import msgspec
import requests

from reviewer.model import InputError
from reviewer.project.workspace import Workspace
from reviewer.text.script import quote

# The whole address is matched, since parsers differ on where the host of an odd one ends.
_LOOPBACK = re.compile(
    r"(?ia)https?://(?:localhost|127(?:\.(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}|\[::1\])(?::\d+)?(?:/[\w.~/-]*)?"
)

TIMEOUT_VARIABLE = "REVIEWER_LANGUAGETOOL_TIMEOUT"
_CHECK_SECONDS = 60  # a server's first check loads its rules, which takes a busy machine half of this
_VERSION_SECONDS = 10
_ANSWER_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class Address:
    url: str  # ends in the slash before `v2/`

    @property
    def is_loopback(self) -> bool:
        return bool(_LOOPBACK.fullmatch(self.url))

    def __str__(self) -> str:
        """Return the address without its password, as it may end up in a CI log."""
        return re.sub(r"//[^/]*@", "//", self.url).removesuffix("/")


def named_server(workspace: Workspace, asked_for: str | None) -> Address | None:
    """Return the server that the user named, or else the one in the settings. None means: start one."""
    if asked_for:
        if address := _parse(asked_for):
            return address
        raise InputError("--languagetool-url needs an address such as http://localhost:8081")
    if not (written := workspace.settings.grammar.url):
        return None
    if (address := _parse(written)) and address.is_loopback:
        return address
    raise workspace.settings_error(
        "the settings may only name a LanguageTool on this machine, such as http://localhost:8081; "
        "to send text to another, give its address with --languagetool-url",
        "url",
    )


def _parse(url: str) -> Address | None:
    url = url.strip() if "://" in url else f"http://{url.strip()}"
    url = url.rstrip("/").removesuffix("/v2/check").removesuffix("/v2") + "/"
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return Address(url) if sound and not (parts.query or parts.fragment) else None


class TooLongError(InputError):
    """The text is over the server's limit."""


class StatusError(InputError):
    """The server answered, but not with what was asked for."""


def timeout_seconds() -> float:
    """Return how long a check, or the start of a server, may take."""
    written = os.environ.get(TIMEOUT_VARIABLE) or str(_CHECK_SECONDS)
    if not (written.isdecimal() and 0 < int(written) <= 86_400):
        raise InputError(f"{TIMEOUT_VARIABLE} must be a whole number of seconds, not {quote(written)}")
    return int(written)


def unexpected_answer(address: Address) -> InputError:
    return InputError(f"{address} does not answer as a LanguageTool server does; check the address")


def ask(address: Address, endpoint: str, form: dict[str, str] | None = None) -> Any:
    """Return the server's JSON answer. Every failure raises an `InputError` that says what to do."""
    seconds = timeout_seconds() if form else min(timeout_seconds(), _VERSION_SECONDS)
    answer: Future[tuple[int, bytes]] = Future()

    def exchange() -> None:
        try:
            answer.set_result(_exchange(address, endpoint, form, seconds))
        except Exception as error:
            answer.set_exception(error)

    # A socket's timeout starts again with every byte, so only a wait from outside bounds a trickle.
    thread = threading.Thread(target=exchange, daemon=True)
    thread.start()
    thread.join(seconds)
    try:
        status, body = answer.result(0)
    except (TimeoutError, requests.Timeout) as error:
        advice = f"set {TIMEOUT_VARIABLE} to wait longer" if form else "check that it is running"
        raise InputError(f"LanguageTool at {address} did not answer in {seconds:g} s; {advice}") from error
    except (OSError, ValueError) as error:
        cause = "its certificate is not trusted" if isinstance(error, requests.exceptions.SSLError) else ""
        raise InputError(
            f"cannot reach LanguageTool at {address}; {cause or 'start it, or check the address'}"
        ) from error
    if status != 200:
        raise _status_error(address, status, body)
    try:
        return msgspec.json.decode(body)
    except (ValueError, RecursionError) as error:
        raise unexpected_answer(address) from error


def _exchange(
    address: Address, endpoint: str, form: dict[str, str] | None, seconds: float
) -> tuple[int, bytes]:
    with requests.Session() as session:
        # A proxy, like a redirect, would take the text to a machine that nobody named.
        session.trust_env = not address.is_loopback
        method, url = "POST" if form else "GET", f"{address.url}v2/{endpoint}"
        with session.request(
            method, url, data=form, timeout=seconds, allow_redirects=False, stream=True
        ) as response:
            body = bytearray()
            for chunk in response.iter_content(65_536):
                body += chunk
                if len(body) > _ANSWER_BYTES:
                    raise unexpected_answer(address)
            return response.status_code, bytes(body)


def _status_error(address: Address, status: int, body: bytes) -> InputError:
    server = f"LanguageTool at {address}"
    if status == 413:
        return TooLongError(f"{server} takes no text of this length; raise its maxTextLength")
    if status in (426, 429):
        return InputError(
            f"{server} has reached its rate limit; run again later, which goes on from here, "
            "or use a server of your own"
        )
    if 300 <= status < 400:
        return InputError(f"{server} redirects elsewhere; give the final address with --languagetool-url")
    said = quote(body[:1000].decode(errors="replace"), 160)
    return StatusError(
        f"{server} answered with HTTP {status}, {said}; check the address and the server's log"
    )
