"""Each rule's own examples, run on real files.

`examples/` holds what they report: message, place, fingerprint and fixed text. After a change that is meant,
write it again with `UPDATE_SNAPSHOTS=1 make test` and read the diff. A fingerprint must never change.
"""

import os
import re
import shutil
from pathlib import Path

import pytest

from reviewer.engine.families import RULES
from reviewer.model.wording import Text
from reviewer.project.writing import draft
from reviewer.rules.history.outdated import EARLIER

SNAPSHOTS = Path(__file__).parent / "examples"
# These need a server, so their own tests run their examples.
NEED_A_SERVER = ("grammar", "meaning/model")
each_rule = pytest.mark.parametrize(
    "rule", [rule for rule in RULES if rule.name not in NEED_A_SERVER], ids=lambda rule: rule.name
)


def findings_of(folder, rule, example):
    for path in folder.root.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    files = dict(example.files)
    names = {"en": f"page_en{example.suffix}", "zh": f"page_cn{example.suffix}"}
    today = {side: text for side, text in (("en", example.en), ("zh", example.zh)) if text is not None}
    if earlier := {side: files.pop(label) for side, label in EARLIER.items() if label in files}:
        folder.commit({names[side]: text + "\n" for side, text in (today | earlier).items()})
    folder.write(files)
    if example.suffix == ".po":
        comment = f"#, {example.flags}" if example.flags else "#: a.rst:1"
        folder.catalogue((example.en, example.zh), comment=comment)
    else:
        folder.write({names[side]: text.rstrip("\n") + "\n" for side, text in today.items()})
    outcome = folder.check(select=[rule.name], hints=True)
    assert outcome.failures == []
    return outcome.findings


def described(finding):
    place = f"{finding.path}:{finding.line}:{finding.column}-{finding.end_line}:{finding.end_column}"
    yield f"{place} {finding.severity} {finding.fingerprint}"
    yield from (f"  {line}" for line in (finding.message, *finding.detail.splitlines()))
    fixes = [
        (f"its {'safe' if f.safe else 'unsafe'} fix", finding.path, f) for f in filter(None, [finding.fix])
    ]
    for label, path, fix in fixes + [(f"the choice for {c.path}", c.path, c.fix) for c in finding.choices]:
        yield f"  after {label}:"
        fixed = draft(path, [fix])[0].new.decode()
        yield from (
            f"  | {line}".rstrip() for line in re.sub(r'(?s)\Amsgid "".*?\n\n', "", fixed).splitlines()
        )


def english_left(text):
    """Our own words that were put into a message as a value, where no catalogue can translate them."""
    for name, value in text.values:
        if isinstance(value, Text):
            yield from english_left(value)
        elif name != "words" and re.search(
            r"(?<![\w-])[a-z]{2,} [a-z]{2,}|English|Chinese", re.sub('".*"', "", value)
        ):
            yield value


@each_rule
def test_invalid_examples_are_reported_as_in_the_snapshot(folder, rule):
    assert rule.invalid
    lines = []
    for number, example in enumerate(rule.invalid, 1):
        findings = findings_of(folder, rule, example)
        assert findings, example
        assert [words for finding in findings for words in english_left(finding.text)] == []
        lines += [f"Example {number}", *(line for finding in findings for line in described(finding)), ""]
    snapshot = SNAPSHOTS / f"{rule.name.replace('/', '.')}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text("\n".join(lines), "utf-8")
    assert "\n".join(lines) == snapshot.read_text("utf-8")


@each_rule
def test_valid_examples_are_not_reported(folder, rule):
    assert rule.valid
    for example in rule.valid:
        assert findings_of(folder, rule, example) == [], example
