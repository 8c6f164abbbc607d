"""The rules' own descriptions, as Markdown that also reads well on a terminal."""

from collections.abc import Iterator, Sequence
from unicodedata import category

from reviewer.model import LANGUAGE_NAMES, LANGUAGES
from reviewer.rules.rule import Example, Rule


def _severity(rule: Rule) -> str:
    return rule.severity.value if rule.default else f"{rule.severity}, off"


def list_rules(rules: Sequence[Rule]) -> Iterator[str]:
    width = max(len(rule.name) for rule in rules)
    return (f"{rule.name:<{width}}  {_severity(rule):<12}  {rule.summary}" for rule in rules)


def explain(rule: Rule, brief: bool = False) -> Iterator[str]:
    yield from (f"## {rule.name}", "", f"{rule.summary} ({_severity(rule)})", "", rule.reason, "")
    shown = (rule.invalid[:1], ()) if brief else (rule.invalid, rule.valid)
    for title, examples in zip(("Reported", "Not reported"), shown, strict=True):
        if examples:
            yield from (f"{title}:", "")
        for example in examples:
            yield from ("~~~~text", *_example(example), "~~~~", "")


def _example(example: Example) -> Iterator[str]:
    texts = zip(LANGUAGES, (example.en, example.zh), strict=True)
    sides = [(f"{LANGUAGE_NAMES[language]} ({example.suffix})", text) for language, text in texts if text]
    for label, text in (*example.files, *sides):
        yield f"{label}:"
        yield from (f"    {_visible(line)}".rstrip() for line in text.strip("\n").split("\n"))


def _visible(line: str) -> str:
    return "".join(
        f"<U+{ord(char):04X}>" if category(char) == "Cf" or char == "\ufffd" else char for char in line
    )


def rules_page(rules: Sequence[Rule]) -> Iterator[str]:
    """Yield the lines of the manual's page of rules."""
    yield from ("# Rules", "", "<!-- Made by `reviewer rule --all`. Edit the rules, not this page. -->", "")
    yield from ("`reviewer rule NAME` shows more examples, and what is not reported.", "")
    yield from ("| rule | severity | reports |", "|---|---|---|")
    for rule in rules:
        yield f"| [`{rule.name}`](#{rule.name.replace('/', '')}) | {_severity(rule)} | {rule.summary} |"
    yield ""
    for rule in rules:
        yield from explain(rule, brief=True)
