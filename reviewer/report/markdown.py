"""A review summary for a pull request. Documents' words stay text: no markup, link or mention comes alive."""

import re
from collections import Counter
from collections.abc import Iterator

from reviewer.engine.run import Outcome
from reviewer.model import LANGUAGES, Finding
from reviewer.report.terminal import clip, printable
from reviewer.report.text import summary_lines
from reviewer.report.wording import detail_of, message_of
from reviewer.text.messages import language_name, severity_name, tr, tr_count
from reviewer.text.script import unwrap

# GitHub refuses a comment of more than 65,536 characters.
LENGTH_LIMIT = 60_000
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$!]")
# GitHub links these whatever is escaped in them, except in a code span.
_AUTOLINK = re.compile(r"((?:@|#(?=\d)|https?://|www\.)[!#-&(-~]+)")


def code(text: str) -> str:
    line = printable(unwrap(text))
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    padding = " " if "`" in line or not line else ""
    return f"{fence}{padding}{line}{padding}{fence}"


def escape(text: str) -> str:
    parts = _AUTOLINK.split(printable(unwrap(text)))
    line = "".join(
        code(part) if index % 2 else _SPECIAL.sub(r"\\\g<0>", part) for index, part in enumerate(parts)
    )
    return re.sub(r"^(\d*)([-+#.)=])", r"\1\\\2", line)


def linked(text: str, address: str) -> str:
    return f"[{code(text)}]({address})" if address else code(text)


def finding_item(finding: Finding, address: str = "") -> Iterator[str]:
    """Yield a list item with both sides under it."""
    place = linked(f"{finding.path}:{finding.line}:{finding.column}", address)
    message = escape(message_of(finding))
    yield f"- **{severity_name(finding.severity)}** {place} {message} ({code(finding.rule)})"
    for language, side in zip(LANGUAGES, (finding.en, finding.zh), strict=True):
        if side and side.text.strip():
            yield f"  - {language_name(language)}: {code(clip(unwrap(side.text), 300))}"
    yield from (f"  - {code(clip(line, 600))}" for line in detail_of(finding))


def is_report(start: bytes) -> bool:
    """Return whether a file starts as our reports do."""
    return start.startswith(f"## {tr('Translation review')}\n".encode())


def opening_lines(outcome: Outcome) -> list[str]:
    """Return the title, the summary, the failures and the number of findings by rule."""
    lines = [f"## {tr('Translation review')}", "", " ".join(map(escape, summary_lines(outcome.summary))), ""]
    if outcome.failures:
        lines += [
            tr("Could not be checked:"),
            "",
            *(f"- {code(str(failure))}" for failure in outcome.failures[:50]),
            "",
        ]
    if outcome.findings:
        counts = Counter(finding.rule for finding in outcome.findings)
        lines += [
            f"| {tr('rule')} | {tr('findings')} |",
            "|---|--:|",
            *(f"| {code(r)} | {n:,} |" for r, n in counts.most_common()),
            "",
        ]
    return lines


def render_markdown(outcome: Outcome) -> str:
    lines = opening_lines(outcome)
    length = sum(map(len, lines))
    for number, finding in enumerate(sorted(outcome.findings, key=lambda finding: finding.severity.rank)):
        item = "\n".join(finding_item(finding))
        if (length := length + len(item) + 1) > LENGTH_LIMIT:
            more = tr_count("{count} more finding", "{count} more findings", len(outcome.findings) - number)
            lines += ["", tr("{findings}: run `reviewer check`.", findings=more)]
            break
        lines.append(item)
    return "\n".join(lines).rstrip("\n")
