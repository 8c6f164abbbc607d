"""The one module that imports language-tool-python, which is GPL-3.0-only and an optional extra."""

import subprocess
from collections.abc import Callable
from typing import Any

from language_tool_python import LanguageTool
from language_tool_python.download_lt import (
    LTP_DOWNLOAD_VERSION,
    LocalLanguageTool,
    confirm_java_compatibility,
)
from language_tool_python.exceptions import LanguageToolError
from language_tool_python.utils import get_language_tool_download_path

from reviewer.model import LANGUAGE_NAMES, InputError, Language
from reviewer.project.languagetool.client import Address, StatusError, ask, unexpected_answer
from reviewer.rules.grammar.proofreader import Remark, Rules

LOCAL_VERSION: str = LTP_DOWNLOAD_VERSION

_TAGS: dict[Language, str] = {"en": "en-US", "zh": "zh-CN"}
_REPLACEMENTS_KEPT = 5
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, OverflowError)
_OR_NAME_ONE = "or name a running server with --languagetool-url"


class _Client(LanguageTool):
    """The library's client with our own requests: its own wait for minutes, and follow redirects."""

    def __init__(self, address: Address, language: Language) -> None:
        self._address, self._wanted = address, language
        super().__init__(_TAGS[language], remote_server=address.url, host="127.0.0.1")

    def _get_languages(self) -> set[str]:
        """Return the wanted language without a request. A server that lacks it refuses the check."""
        return {_TAGS[self._wanted]}

    def _query_server(self, url: str, params: dict[str, str] | None = None, *_: Any, **__: Any) -> Any:
        answer = ask(self._address, url.rpartition("/")[2], params)
        if answer.get("warnings", {}).get("incompleteResults"):
            raise InputError(
                f"LanguageTool at {self._address} gave up part of the way; raise its maxCheckTimeMillis"
            )
        if not isinstance(answer["matches"], list):
            raise unexpected_answer(self._address)
        return answer | {"matches": list(filter(self._is_wanted, answer["matches"]))}

    def _is_wanted(self, match: Any) -> bool:
        """Return False for a picky rule that the user did not enable, as the picky level runs them all."""
        rule = match["rule"]
        is_named = not self.enabled_rules.isdisjoint((rule["id"], rule["category"]["id"]))
        return is_named or "picky" not in rule.get("tags", ())


def check(address: Address, language: Language, rules: Rules, text: str) -> list[Remark]:
    """Return the server's remarks. `text` must hold nothing past U+FFFF, or their lengths are wrong."""
    client = _Client(address, language)
    # The server passes over an id that it does not know, so rules and categories need not be told apart.
    client.enabled_rules = client.enabled_categories = set(rules.on)
    client.disabled_rules = client.disabled_categories = set(rules.off)
    client.picky = bool(rules.on)  # without that level, a picky rule stays off even if it is enabled
    try:
        matches = client.check(text)
    except _MALFORMED as error:
        raise unexpected_answer(address) from error
    except StatusError as error:
        if "is not a language code" not in str(error):
            raise
        name = LANGUAGE_NAMES[language]
        raise InputError(f"LanguageTool at {address} has no {name}; add it to that server") from error
    remarks = [
        Remark(
            match.rule_id,
            match.category,
            match.message,
            match.offset,
            match.offset + match.error_length,
            tuple(map(str, match.replacements[:_REPLACEMENTS_KEPT])),
        )
        for match in matches
    ]
    if not all(0 <= remark.start <= remark.end <= len(text) for remark in remarks):
        raise unexpected_answer(address)
    return remarks


def version_at(address: Address) -> str:
    try:
        try:
            software = ask(address, "info")["software"]
        except (StatusError, *_MALFORMED):  # older servers tell their version only with a check
            software = ask(address, "check", {"language": _TAGS["en"], "text": "Hello."})["software"]
        return f"{software['version']} {software.get('buildDate')} {software.get('premium')}"
    except _MALFORMED as error:
        raise unexpected_answer(address) from error


def require_java() -> None:
    try:
        confirm_java_compatibility()
    except (ModuleNotFoundError, SystemError, SystemExit, OSError, subprocess.SubprocessError) as error:
        found = "none was found" if isinstance(error, ModuleNotFoundError) else "the one on PATH is not that"
        raise InputError(
            f"LanguageTool needs Java 17 or newer, and {found}; install it, {_OR_NAME_ONE}"
        ) from error


def install(announce: Callable[[str], None] | None) -> None:
    """Download LanguageTool unless it is there. Without `announce` to tell the user, raise instead."""
    release = LocalLanguageTool.from_version_name()
    try:
        if release in release.get_installed_versions():
            return
        require_java()
        if announce is None:
            raise InputError("LanguageTool is not downloaded yet; run `reviewer check --grammar` once")
        announce(
            f"downloading LanguageTool {LOCAL_VERSION} (a few hundred MB, once) from {release.download_url} "
            f"into {get_language_tool_download_path()}"
        )
        release.download()
    except (OSError, LanguageToolError) as error:
        raise InputError(f"cannot download LanguageTool: {error}; try again, {_OR_NAME_ONE}") from error


def server_command(port: int) -> list[str]:
    require_java()
    try:
        return LocalLanguageTool.from_version_name().get_server_cmd(port)
    except (OSError, LanguageToolError) as error:
        raise InputError(f"{str(error).rstrip('.')}; delete that folder to download it again") from error
