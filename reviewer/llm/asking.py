"""Gets answers from the cache or the model: in batches, a few at once, and within the limit."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import accumulate
from multiprocessing.pool import ThreadPool
from typing import TYPE_CHECKING, TypeVar

from reviewer.llm.protocol import CUT_OFF, Prompt, Question, Said, message_for
from reviewer.llm.server import Server
from reviewer.model import Failure, InputError
from reviewer.project.cache import Cache

if TYPE_CHECKING:
    from reviewer.llm.client import Client

T = TypeVar("T")

_CACHE = "model-1"
# Small enough for a local model with a context of 4,096 tokens.
_BATCH_CHARACTERS = 3_000
_BATCH_QUESTIONS = 12


class Asker:
    """One run's use of a model. After the server's first failure, only the cache answers."""

    def __init__(self, server: Server, quiet: bool = False) -> None:
        """It says on standard error what it sends. With `quiet`, the caller must tell the user."""
        self._server, self._quiet = server, quiet
        self._left = server.limit
        self._held_back: list[Question] = []
        self._failure: Failure | None = None

    @property
    def failures(self) -> list[Failure]:
        """Why some questions have no answer."""
        failures = [self._failure] if self._failure else []
        if self._held_back:
            message = (
                f"not sent, being over the limit of {self._server.limit:,} characters: "
                f"{_amount(self._held_back)}; run again to go on, name fewer pages, or raise --model-limit"
            )
            failures.append(Failure(None, None, message))
        return failures

    def ask(
        self, prompt: Prompt[T], questions: Sequence[Question], again: bool = False
    ) -> list[Said[T] | None]:
        """Return what was said to each question, or None where the server failed or the limit was reached.

        Questions that are asked `again` go one by one, so that a bad one cannot spoil the others twice.
        """
        kind = Said[prompt.answer_type]  # type: ignore[name-defined]
        cache: Cache[Said[T]] = Cache.of_server(
            _CACHE, f"{self._server.identity}\0{prompt.instructions}", kind
        )
        distinct = {question.key: question for question in questions}
        known = {} if self._server.refresh else cache.get(distinct)
        new = [question for key, question in distinct.items() if key not in known]
        known |= self._ask(prompt, cache, new, again, len(known))
        # The server declines a whole request for one text in it, so the others are sent again without it.
        if not again:
            declined = [each for each in new if (said := known.get(each.key)) and said.declined]
            known = {key: said for key, said in known.items() if not said.declined}
            known |= self._ask(prompt, cache, [each.alone() for each in declined], again=True)
        return [known.get(question.key) for question in questions]

    def _ask(
        self,
        prompt: Prompt[T],
        cache: Cache[Said[T]],
        questions: list[Question],
        again: bool,
        cached: int = 0,
    ) -> dict[str, Said[T]]:
        if not (sent := [] if self._failure else self._within_limit(questions)):
            return {}
        batches = [[question] for question in sent] if again else list(_in_batches(sent))
        where = f"{self._server.model} at {self._server.url}"
        more = f"; the cache has {cached:,} more" if cached else ""
        self._tell(f"note: sending {_amount(sent)}{' once more' * again} to {where}{more}\n")
        return self._send(batches, partial(self._answers, prompt, cache))

    def _within_limit(self, questions: list[Question]) -> list[Question]:
        """Return the first questions that fit. One that can never fit does not hold up those after it."""
        possible = [question for question in questions if question.size <= self._server.limit]
        count = sum(total <= self._left for total in accumulate(question.size for question in possible))
        self._left -= sum(question.size for question in possible[:count])
        self._held_back += possible[count:] + [each for each in questions if each.size > self._server.limit]
        return possible[:count]

    def _send(
        self, batches: list[list[Question]], work: Callable[["Client", list[Question]], dict[str, Said[T]]]
    ) -> dict[str, Said[T]]:
        from reviewer.llm.client import Client

        try:
            client = Client(self._server)
        except InputError as error:
            self._failure = error.failure
            return {}
        with closing(client), self._progress(len(batches)) as show:
            # The first goes alone, as it shows whether the address, the key and the name are right.
            found = work(client, batches[0])
            if len(batches) > 1:
                show(1)
                # Unlike an executor's, these threads do not hold up Ctrl-C.
                with ThreadPool(self._server.jobs) as pool:
                    for done, more in enumerate(pool.imap_unordered(partial(work, client), batches[1:]), 2):
                        found |= more
                        show(done)
                    pool.close()
                    pool.join()
        return found

    def _answers(
        self, prompt: Prompt[T], cache: Cache[Said[T]], client: "Client", batch: list[Question]
    ) -> dict[str, Said[T]]:
        """Return a batch's answers, and cache what the model said: a useless reply was paid for too."""
        if self._failure:
            return {}
        try:
            reply = client.chat(prompt.instructions, message_for(batch), prompt.schema)
        except InputError as error:
            self._failure = self._failure or error.failure
            return {}
        if reply.declined:
            return {question.key: Said(fault=reply.declined, declined=True) for question in batch}
        said = [Said[T](fault=CUT_OFF)] * len(batch) if reply.cut_off else prompt.read(reply.text, len(batch))
        answers = {question.key: each for question, each in zip(batch, said, strict=True)}
        cache.put(answers)
        return answers

    @contextmanager
    def _progress(self, total: int) -> Iterator[Callable[[int], None]]:
        def draw(text: str) -> None:
            self._tell(f"\r{text:50}\r" if sys.stderr.isatty() else "")

        def show(done: int) -> None:
            draw(f"model: {done:,} of {total:,} requests")

        show(0)
        try:
            yield show
        finally:
            draw("")

    def _tell(self, text: str) -> None:
        if not self._quiet:
            print(text, end="", file=sys.stderr, flush=True)


def _amount(questions: Sequence[Question]) -> str:
    characters = sum(question.size for question in questions)
    return f"{len(questions):,} text{'s' * (len(questions) != 1)} ({characters:,} characters)"


def _in_batches(questions: Sequence[Question]) -> Iterator[list[Question]]:
    """Yield batches that are each about one page, so that no page's text can sway the answers for another."""
    batch: list[Question] = []
    for question in questions:
        is_full = sum(each.size for each in (*batch, question)) > _BATCH_CHARACTERS
        if batch and (is_full or len(batch) == _BATCH_QUESTIONS or batch[0].page != question.page):
            yield batch
            batch = []
        batch.append(question)
    yield batch
