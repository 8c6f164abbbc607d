"""Gets remarks from memory, the cache or the server, with many short texts in one request."""

import os
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from reviewer.model import InputError, Language
from reviewer.project.cache import Cache
from reviewer.project.languagetool import library
from reviewer.project.languagetool.client import Address, TooLongError
from reviewer.project.languagetool.server import LocalServer
from reviewer.project.settings import GrammarSettings
from reviewer.rules.grammar.proofreader import Proofreader, Remark, Remarks, Rules, rules_with

_FORMAT_VERSION = 1

_MOST_REQUESTS_AT_ONCE = 4

LONGEST_TEXT = 20_000
_BATCH_LENGTH = 8_000
_BREAK = "\n\n"


def remarks_cache(configuration: str) -> Cache[Remarks]:
    """Return the cache for one version and one set of rules."""
    return Cache.of_server(f"grammar-{_FORMAT_VERSION}", configuration, Remarks)


@dataclass
class Service(Proofreader):
    """A proofreader that can be pickled. Its copies share the local server and its failure in `folder`."""

    server: Address | LocalServer
    version: str
    folder: Path
    languages: tuple[Language, ...]
    rules: Rules
    disabled: frozenset[str]
    _known: dict[Language, dict[str, Remarks | None]] = field(default_factory=dict)

    def read(
        self, texts: Collection[str], language: Language, progress: Callable[[int, int], None] | None = None
    ) -> Mapping[str, Remarks | None]:
        known = self._known.setdefault(language, {})
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            level = "picky" if self.rules.on else ""
            cache = remarks_cache(repr((self.version, language, self.rules.on, self.rules.off)) + level)
            known.update(cache.get(new))
            if batches := in_batches(text for text in new if text not in known):
                with self._remembering_failure():
                    for done, answers in enumerate(self._ask(batches, language), 1):
                        known.update(answers)
                        cache.put({text: found for text, found in answers.items() if found is not None})
                        if progress:
                            progress(done, len(batches))
        return known

    def _ask(self, batches: list[list[str]], language: Language) -> Iterator[dict[str, Remarks | None]]:
        address = self.server if isinstance(self.server, Address) else self.server.address()
        work = partial(check_batch, partial(library.check, address, language, self.rules))
        # The first goes alone, as the server loads its rules for it. A distant one gets one at a time.
        yield work(batches[0])
        if rest := batches[1:]:
            at_once = min(os.cpu_count() or 1, _MOST_REQUESTS_AT_ONCE) if address.is_loopback else 1
            with ThreadPool(at_once) as pool:  # unlike an executor's, its threads do not hold up Ctrl-C
                yield from pool.imap_unordered(work, rest)
                pool.close()
                pool.join()

    @contextmanager
    def _remembering_failure(self) -> Iterator[None]:
        """Record a server's failure, or raise the recorded one, so that no process waits for it again."""
        record = self.folder / "failure"
        if record.exists():
            raise InputError(record.read_text("utf-8"))
        try:
            yield
        except InputError as error:
            with suppress(OSError):
                draft = record.with_suffix(f".{os.getpid()}")
                draft.write_text(str(error), "utf-8")
                draft.replace(record)
            raise


@contextmanager
def open_service(
    address: Address | None,
    settings: GrammarSettings,
    announce: Callable[[str], None] | None,
) -> Iterator[Service]:
    """Yield a service. Without an address it uses a local server, which is stopped on exit."""
    if address is None:
        library.install(announce)
    version = library.version_at(address) if address else library.LOCAL_VERSION
    with TemporaryDirectory(prefix="reviewer-languagetool-", ignore_cleanup_errors=True) as name:
        local = LocalServer(Path(name))
        languages: tuple[Language, ...] = ("en", "zh") if settings.chinese else ("en",)
        enabled, disabled = (
            frozenset(rule.removeprefix("grammar/") for rule in rules)
            for rules in (settings.enable, settings.disable)
        )
        try:
            yield Service(address or local, version, Path(name), languages, rules_with(enabled), disabled)
        finally:
            local.stop()


def in_batches(texts: Iterable[str]) -> list[list[str]]:
    batches: list[list[str]] = []
    filled = _BATCH_LENGTH
    for text in texts:
        if filled + len(text) > _BATCH_LENGTH:
            batches.append([])
            filled = 0
        batches[-1].append(text)
        filled += len(text) + len(_BREAK)
    return batches


def check_batch(check: Callable[[str], list[Remark]], texts: Sequence[str]) -> dict[str, Remarks | None]:
    """Return each text's remarks, or None for one that is too long. A batch that is too long is halved."""
    if len(texts[0]) > LONGEST_TEXT:
        return {texts[0]: None}
    try:
        remarks = check(_BREAK.join(texts))
    except TooLongError:
        if not (half := len(texts) // 2):
            return {texts[0]: None}
        return check_batch(check, texts[:half]) | check_batch(check, texts[half:])
    starts = list(accumulate((len(text) + len(_BREAK) for text in texts), initial=0))
    shares: dict[str, list[Remark]] = {text: [] for text in texts}
    for remark in remarks:
        index = bisect_right(starts, remark.start) - 1
        start, end = remark.start - starts[index], remark.end - starts[index]
        if end <= len(texts[index]):
            shares[texts[index]].append(replace(remark, start=start, end=end))
    return {text: tuple(share) for text, share in shares.items()}
