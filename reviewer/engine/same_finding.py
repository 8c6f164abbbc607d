"""Tells which findings after an edit are those that were there before it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from reviewer.engine.fingerprint import letters_and_digits, without_spaces
from reviewer.model import Finding

_SAME_BLOCK_FROM = 0.5
_NEARBY = 20  # characters
_MOST_COMPARISONS = 250_000


def successors(
    before: Sequence[Finding], after: Sequence[Finding], fixed: Collection[str]
) -> dict[str, Finding]:
    """Return what each finding has become, by its old fingerprint, once the `fixed` ones were fixed."""
    alike: dict[tuple[str, ...], tuple[list[Finding], list[Finding]]] = defaultdict(lambda: ([], []))
    for side, findings in enumerate(([f for f in before if f.fingerprint not in fixed], after)):
        for finding in findings:
            alike[finding.rule, finding.path, letters_and_digits(finding.subject)][side].append(finding)
    found: dict[str, Finding] = {}
    for old, new in alike.values():
        if len(old) != len(new):  # the fix made or fixed others, so the order says less than the names
            same = {f.fingerprint for f in old} & {f.fingerprint for f in new}
            found |= {f.fingerprint: f for f in new if f.fingerprint in same}
            old, new = ([f for f in side if f.fingerprint not in same] for side in (old, new))
            placed = {(f.line, f.column): f for f in new}
            found |= {f.fingerprint: placed[at] for f in old if (at := (f.line, f.column)) in placed}
        else:
            found |= {was.fingerprint: now for was, now in zip(old, new, strict=True)}
    return found


def introduced(now: Sequence[Finding], before: Sequence[Finding]) -> list[Finding]:
    """Return the findings that are new. An edit changes fingerprints, so the rest are matched by likeness."""
    known, present = ({finding.fingerprint for finding in findings} for findings in (before, now))
    alike: dict[tuple[str, ...], tuple[list[Finding], list[Finding]]] = defaultdict(lambda: ([], []))
    for side, (findings, matched) in enumerate(((now, known), (before, present))):
        for finding in findings:
            if finding.fingerprint not in matched:
                alike[finding.rule, finding.path, finding.subject, finding.claim][side].append(finding)
    for new, old in alike.values():
        known |= _survivors(new, old)
    return [finding for finding in now if finding.fingerprint not in known]


def _survivors(new: list[Finding], old: list[Finding]) -> set[str]:
    """Return the fingerprints of the `new` findings that are old: for each old one, the most alike."""
    if len(new) * len(old) > _MOST_COMPARISONS:
        return {finding.fingerprint for finding in new[: len(old)]}
    earlier = [_surroundings(finding) for finding in old]
    candidates = sorted(
        (-likeness - _overlap(nearby, old_nearby), index, old_index)
        for index, (block, nearby) in enumerate(map(_surroundings, new))
        for old_index, (old_block, old_nearby) in enumerate(earlier)
        if (likeness := _overlap(block, old_block)) >= _SAME_BLOCK_FROM
    )
    survivors, spent = set(), set()
    for _, index, old_index in candidates:
        if new[index].fingerprint not in survivors and old_index not in spent:
            survivors.add(new[index].fingerprint)
            spent.add(old_index)
    return survivors


def _surroundings(finding: Finding) -> tuple[set[str], set[str]]:
    places = [place.text for place in (finding.en, finding.zh) if place and place.path == finding.path]
    nearby = finding.excerpt[max(finding.column - _NEARBY, 0) : finding.column + _NEARBY]
    return _trigrams("".join(places) or finding.excerpt), _trigrams(nearby)


def _trigrams(text: str) -> set[str]:
    text = without_spaces(text)
    return {text[at : at + 3] for at in range(max(len(text) - 2, 1))}


def _overlap(one: set[str], other: set[str]) -> float:
    """Return the share that two sets have in common. One may be three times the other at no cost."""
    smaller, larger = sorted((len(one), len(other)))
    return len(one & other) / max(smaller, larger / 3)
