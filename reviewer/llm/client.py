"""One request to an OpenAI-compatible server, and what its failures mean to the user."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import httpx2
import msgspec
import openai
from msgspec import Struct, field

from reviewer.llm.server import Server, api_key
from reviewer.model import InputError
from reviewer.text.script import quote

_CONNECT_SECONDS = 10
_REPLY_BYTES = 4 * 1024 * 1024
_SHORTEST_REAL_KEY = 16  # local servers are given words such as "none", which a translation may hold too
_PAUSES = (0.5, 1)  # in seconds, before each further try; the library does the same for an HTTP error
_TOO_LONG = re.compile(
    r"(?i)context[ _](?:length|size|window)|too (?:long|large)|maximum.{0,40}tokens|input length"
)
_MODERATED = re.compile(
    r"(?i)data_?inspection_?failed|content[ _]?(?:filter|policy|exists risk)|inappropriate content|敏感内容"
)
_FORMAT_NAMED = re.compile(r"(?i)response[ _]format|json[ _](?:schema|object|mode)")
_INTERRUPTED = ("insufficient_system_resource", "error")  # as a `finish_reason`
_ADVICE = {
    401: "check OPENAI_API_KEY",
    404: "check the model's name, and the address, which most often ends in /v1",
    429: "too many requests, or no quota left; wait, or lower --model-jobs",
}


class Reply(NamedTuple):
    text: str = ""
    cut_off: bool = False
    declined: str = ""  # why the server gave no answer to this request, though it may answer others


class _Options(NamedTuple):
    """What is asked of a reply. Not every model and server takes all of it."""

    format: str | None
    temperature: bool

    def fields(self, schema: dict[str, Any]) -> dict[str, Any]:
        fields: dict[str, Any] = {"temperature": 0} if self.temperature else {}
        if self.format:
            fields["response_format"] = {"type": self.format}
        if self.format == "json_schema":
            fields["response_format"]["json_schema"] = {"name": "answers", "strict": True, "schema": schema}
        return fields


_BEST_FIRST = [
    _Options(name, fixed) for fixed in (True, False) for name in ("json_schema", "json_object", None)
]


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message = field(default_factory=_Message)
    finish_reason: str | None = None


class _Completion(Struct):
    choices: list[_Choice] | None = None
    error: Any = None


class _PassingError(Exception):
    """The server failed after it had sent HTTP 200."""


class Client:
    """Threads may share one. A failure of the server is an `InputError` that does not hold the key."""

    def __init__(self, server: Server) -> None:
        self._server, self._key = server, api_key()
        self._options = _BEST_FIRST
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
        untried = self._options
        while True:
            try:
                reply = self._complete(instructions, message, untried[0].fields(schema))
            except openai.APIStatusError as error:
                if not (declined := self._declined(error)):
                    if error.status_code in (400, 422) and (untried := _left_after(untried, error.message)):
                        continue
                    raise self._failure(self._described(error)) from None
                reply = Reply(declined=declined)
            self._options = untried
            return reply

    def _complete(self, instructions: str, message: str, options: dict[str, Any]) -> Reply:
        """Return the reply to one request. An HTTP error is left to the caller."""
        try:
            for pause in _PAUSES:
                with suppress(_PassingError):
                    return self._reply(self._post(instructions, message, options))
                time.sleep(pause)
            return self._reply(self._post(instructions, message, options))
        except _PassingError as error:
            raise self._failure(f"{error}; run again later") from None
        except openai.APIStatusError:
            raise
        except (openai.APITimeoutError, httpx2.TimeoutException):
            advice = "raise --model-timeout, or lower --model-jobs"
            raise self._failure(f"timed out: no reply in {self._server.timeout:g} s; {advice}") from None
        except (openai.APIError, httpx2.HTTPError) as error:
            raise self._failure(f"cannot be reached: {error.__cause__ or error}") from None

    def _post(self, instructions: str, message: str, options: dict[str, Any]) -> bytes:
        with self._client.chat.completions.with_streaming_response.create(
            model=self._server.model,
            messages=[{"role": "system", "content": instructions}, {"role": "user", "content": message}],
            extra_body=dict(self._server.fields),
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
        if not body.strip():  # a busy server sends blank lines, and may then give up
            raise _PassingError("sent an empty reply")
        try:
            completion = msgspec.json.decode(body.decode(errors="replace"), type=_Completion)
        except (msgspec.DecodeError, RecursionError):
            completion = _Completion()
        if not completion.choices:
            if completion.error:
                raise _PassingError(f"answered with an error{self._quoted(completion.error)}")
            if completion.choices is None:
                raise self._failure("did not reply with a chat completion; most addresses end in /v1")
            raise _PassingError("did not reply with a chat completion, but with an empty list")
        message, end = completion.choices[0].message, completion.choices[0].finish_reason
        text = message.content or ""
        if end in _INTERRUPTED:
            raise _PassingError(f"did not finish its reply ({end})")
        if end == "content_filter":
            return Reply(declined="the server's content filter stopped the reply")
        if message.refusal:
            return Reply(declined=f"the model refused it{self._quoted(message.refusal)}")
        if not text.strip() and end != "length":
            return Reply(declined="the model's reply is empty")
        return Reply(
            self._without_key(text) if len(self._key) >= _SHORTEST_REAL_KEY else text, end == "length"
        )

    def _declined(self, error: openai.APIStatusError) -> str:
        """Return the reason if an HTTP error is about the text that was sent, or else an empty string."""
        status, said = error.status_code, self._quoted(error.body)
        if status == 413 or (status in (400, 422, 500) and _TOO_LONG.search(error.message)):
            return f"the text is too long for the model{said}"
        if status in (400, 403, 422, 500) and _MODERATED.search(error.message):
            return f"the server's content filter refused it{said}"
        return ""

    def _described(self, error: openai.APIStatusError) -> str:
        status = error.status_code
        if 300 <= status < 400:
            return f"redirects (HTTP {status}), and text is sent only to the address that you name"
        said, advice = "" if status == 401 else self._quoted(error.body), _ADVICE.get(status)
        if "enable_thinking" in said and "enable_thinking" not in self._server.fields:
            advice = "add --model-field enable_thinking=false"
        return f"answered HTTP {status}{said}" + (f": {advice}" if advice else "")

    def _quoted(self, body: object) -> str:
        """Return a space and the server's own words in quotation marks, or nothing if it gave none."""
        said = self._without_key(_words_in(body))
        if len(self._key) >= _SHORTEST_REAL_KEY:  # a server that refuses a key often repeats its two ends
            ends = self._key[:4], self._key[-4:]
            said = re.sub(
                r"[!-~]+", lambda word: "[key]" if any(e in word[0] for e in ends) else word[0], said
            )
        return f" {quote(said, 200)}" if said.strip() else ""

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) > 3 else text

    def _failure(self, cause: str) -> InputError:
        return InputError(f"the model's server at {self._server.url} {self._without_key(cause)}")


def _words_in(body: object) -> str:
    """Return the message of an error, wherever the server put it. A web page is no message."""
    while isinstance(body, dict | list) and body:
        body = (
            body[0]
            if isinstance(body, list)
            else body.get("message") or body.get("error") or body.get("detail")
        )
    return body if isinstance(body, str) and "<html" not in body.lower() else ""


def _left_after(options: list[_Options], complaint: str) -> list[_Options]:
    """Return the options that are worth a try after the server has refused the first."""
    refused, *rest = options
    if refused.temperature and "temperature" in complaint.lower():
        return [each for each in rest if not each.temperature]
    if refused.format and _FORMAT_NAMED.search(complaint):
        return [each for each in rest if each.format != refused.format]
    return rest
