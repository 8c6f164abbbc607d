"""One request to an OpenAI-compatible server, and what its failures mean to the user."""

import re
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import httpx2
import msgspec
import openai
from msgspec import Struct

from reviewer.llm.server import Server, api_key
from reviewer.model import InputError
from reviewer.text.script import quote

_CONNECT_SECONDS = 10
_REPLY_BYTES = 4 * 1024 * 1024
_SHORTEST_REAL_KEY = 16  # local servers are given words such as "none", which a translation may hold too
_TOO_LONG = re.compile(r"(?i)context[ _](?:length|size|window)|too (?:long|large)|maximum.{0,40}tokens")
_KEY_ADVICE = "check OPENAI_API_KEY"
_ADVICE = {
    401: _KEY_ADVICE,
    403: _KEY_ADVICE,
    404: "check the model's name, and the address, which most often ends in /v1",
    429: "too many requests, or no quota left; wait, or lower --model-jobs",
}


class Reply(NamedTuple):
    text: str
    cut_off: bool = False  # the request or the reply was too long for the model, or was filtered


class _Message(Struct):
    content: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(Struct):
    choices: list[_Choice]


class Client:
    """Threads may share one. A failure of the server is an `InputError` that does not hold the key."""

    def __init__(self, server: Server) -> None:
        self._server, self._key = server, api_key()
        self._takes_options = True
        try:
            # A redirect, or a proxy before this machine's own server, would take the text somewhere else.
            http = httpx2.Client(follow_redirects=False, trust_env=not server.is_loopback)
            self._client = openai.OpenAI(
                base_url=server.url,
                api_key=self._key or "none",
                timeout=httpx2.Timeout(server.timeout, connect=min(server.timeout, _CONNECT_SECONDS)),
                http_client=http,
            )
        except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:
            advice = "check the address, and the variables that name a proxy or certificates"
            raise self._failure(f"cannot be used ({type(error).__name__}); {advice}") from None

    def close(self) -> None:
        self._client.close()

    def chat(self, instructions: str, message: str, schema: dict[str, Any]) -> Reply:
        """Return the model's reply, which it is asked to give as JSON of this schema."""
        shape = {"type": "json_schema", "json_schema": {"name": "answers", "strict": True, "schema": schema}}
        options = {"temperature": 0, "response_format": shape} if self._takes_options else {}
        try:
            return self._reply(self._post(instructions, message, options))
        except openai.APIStatusError as error:
            status = error.status_code
            if status == 413 or (status in (400, 422, 500) and _TOO_LONG.search(error.message)):
                return Reply("", cut_off=True)
            if options and status in (400, 422):  # not every model and server takes them
                self._takes_options = False
                return self.chat(instructions, message, schema)
            raise self._failure(self._described(error)) from None
        except (openai.APITimeoutError, httpx2.TimeoutException):
            advice = "raise --model-timeout, or lower --model-jobs"
            raise self._failure(f"timed out: no reply in {self._server.timeout:g} s; {advice}") from None
        except (openai.APIError, httpx2.HTTPError) as error:
            raise self._failure(f"cannot be reached: {error.__cause__ or error}") from None

    def _post(self, instructions: str, message: str, options: dict[str, Any]) -> bytes:
        with self._client.chat.completions.with_streaming_response.create(
            model=self._server.model,
            messages=[{"role": "system", "content": instructions}, {"role": "user", "content": message}],
            **options,
        ) as response:
            return self._bounded(response.iter_bytes())

    def _bounded(self, chunks: Iterable[bytes]) -> bytes:
        """Return a reply's body. The library's time-out starts anew with every byte, so it is no bound."""
        body, due = bytearray(), time.monotonic() + self._server.timeout
        for chunk in chunks:
            body += chunk
            if len(body) > _REPLY_BYTES:
                raise self._failure(f"sent a reply of more than {_REPLY_BYTES >> 20} MB")
            if time.monotonic() > due:
                raise httpx2.ReadTimeout("the reply did not end")
        return bytes(body)

    def _reply(self, body: bytes) -> Reply:
        try:
            choice = msgspec.json.decode(body.decode(errors="replace"), type=_Completion).choices[0]
        except (msgspec.DecodeError, IndexError, RecursionError):
            raise self._failure("did not reply with a chat completion; most addresses end in /v1") from None
        text = choice.message.content or ""
        text = self._without_key(text) if len(self._key) >= _SHORTEST_REAL_KEY else text
        return Reply(text, choice.finish_reason in ("length", "content_filter"))

    def _described(self, error: openai.APIStatusError) -> str:
        status = error.status_code
        if 300 <= status < 400:
            return f"redirects (HTTP {status}), and text is sent only to the address that you name"
        said = error.body.get("message") if isinstance(error.body, dict) else None
        advice = _ADVICE.get(status)
        # A server that refuses a key often repeats a part of it.
        shown = isinstance(said, str) and advice != _KEY_ADVICE
        cause = f" {quote(self._without_key(str(said)), 200)}" if shown else ""
        return f"answered HTTP {status}{cause}" + (f": {advice}" if advice else "")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) > 3 else text

    def _failure(self, cause: str) -> InputError:
        return InputError(f"the model's server at {self._server.url} {self._without_key(cause)}")
