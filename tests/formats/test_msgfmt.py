"""Catalogues and format strings, made at random, with msgfmt as the oracle."""

import gettext
import io
import random
import re
import subprocess

import pytest

from reviewer.formats.po.catalogue import read_catalogue
from reviewer.model import Source

HEADER = (
    'msgid ""\nmsgstr "Language: zh_CN\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    '"Plural-Forms: {}\\n"\n\n'
)
ONE_FORM, TWO_FORMS = "nplurals=1; plural=0;", "nplurals=2; plural=n != 1;"
GAPS = [" ", " ", "", "\n", "\n\n  ", "\t", " \\\n", "\f"]
NAMED_ESCAPES = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t", "\a": r"\a"}

# Sound placeholders, then broken ones and those that do not mix with the first.
PARTS = {
    "c": (
        "%s %d %i %u %x %ld %lld %hhd %zu %c %ls %f %.2f %Lf %lf %p %% %m %*d %.*s %<PRIu64> %<PRId32>",
        "%1$s %2$s %2$d %1$d %3$s %0$s %1$*2$d % %y %（ %l",
    ),
    "python": ("%s %r %d %x %f %.1f %c %% %*d %5s %ld %.0s", "%(a)s %(a)d %(b)s %(名)s %1$s % %(a) %(a %y"),
    "python-brace": ("{a} {b} {0} {1} {a.b} {a[0]} {a:>5} {a:{b}} {{ }}", "{ {a {} {名} {a!r} {a:}"),
    "java": (
        "{0} {1} {2} {0,number} {1,number,integer} {0,date} {1,time,short} {0,choice,0#a|1#{1}} '' '{0}'",
        "' { } {a} {0,数字} {0,number,整数} {0,choice,无} {} {0，number}",
    ),
    "java-printf": ("%s %d %x %f %.2f %b %c %n %% %tY %,d %1$s %2$d %<s", "% %y %.2d %+s %0$s %t %#d %5n"),
    "sh": ("$a $b ${a} ${b} $a_1", "$ $1 ${a:-x} ${a $名 ${} $$"),
}


@pytest.fixture
def msgfmt(needs):
    program = needs("msgfmt")
    return lambda text, *options: subprocess.run(
        [program, *options, "-o", "-", "-"],
        input=text.encode(),
        capture_output=True,
        check=False,
        env={"LC_ALL": "C"},
    )


def spelt(chance, text):
    """One of the many ways to write a keyword's strings."""
    parts = [chance.choice(GAPS), '"']
    for character in text:
        way = chance.random()
        if way < 0.1:
            parts += [f"\\{byte:03o}" + chance.choice(["", "", '""']) for byte in character.encode()]
        elif way < 0.2:
            parts += [*(f"\\x{byte:x}" for byte in character.encode()), '" "']
        else:
            parts.append(NAMED_ESCAPES.get(character, character))
        if chance.random() < 0.15:
            parts.append(chance.choice(["\\\n", f'"{chance.choice(GAPS)}"']))
    return "".join([*parts, '"'])


def random_entry(chance, number):
    def string(keyword, opening):
        words = "".join(chance.choices('ab7x #"\\\n\t\a中', k=chance.randrange(6)))
        return keyword + spelt(chance, f"{opening}{words}.") + chance.choice(GAPS)

    comment = chance.choice(
        ["", "# a note\n", "#,fuzzy\n", "#, no-wrap fuzzy\n", '#|msgid"old" "er"\n', "#: a.c:1\n"]
    )
    context = chance.choice(["", string("msgctxt", "c")])
    if chance.random() < 0.2:
        rest = string("msgid_plural", "many") + string(chance.choice(["msgstr[0]", "msgstr [ 0 ]"]), "多")
    else:
        rest = string("msgstr", "文")
    return comment + context + string("msgid", f"text {number}:") + rest


@pytest.mark.parametrize("seed", range(5))
def test_a_catalogue_says_what_msgfmt_compiles(msgfmt, seed):
    chance = random.Random(seed)
    text = HEADER.format(ONE_FORM) + "".join(random_entry(chance, number) for number in range(200))
    compiled = msgfmt(text)
    assert compiled.returncode == 0, compiled.stderr
    translations = gettext.GNUTranslations(io.BytesIO(compiled.stdout))._catalog
    del translations[""]
    pair = read_catalogue(Source("zh_CN.po", text))
    assert len(pair.links) == 200
    assert sorted(link.text("zh") for link in pair.aligned) == sorted(translations.values())
    for link in pair.aligned:
        (block,), context = link.zh, link.message.context
        key = link.text("en") if context is None else f"{context}\x04{link.text('en')}"
        assert link.message.plural or translations[key] == block.text
        assert text[slice(*block.locate(len(block.text) - 1, len(block.text)))] in (".", r"\056", r"\x2e")


def random_message(chance, language, forms):
    sound, odd = (parts.split() for parts in PARTS[language])
    original = chance.choices(chance.choice([sound, sound, sound + odd]), k=chance.randrange(4))

    def translated():
        parts = list(original)
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(parts) + 1)
            parts[at : at + chance.randrange(2)] = chance.choices(sound + odd, k=chance.randrange(2))
        if chance.random() < 0.2:
            chance.shuffle(parts)
        return "，".join(["文字", *parts, "完"])

    msgid = "; ".join(["text", *original, "end"])
    if chance.random() < 0.7:
        return f'msgid "{msgid}" msgstr "{translated()}"'
    msgstrs = " ".join(f'msgstr[{form}] "{translated()}"' for form in range(forms))
    return f'msgid "{msgid}" msgid_plural "{msgid}" {msgstrs}'


@pytest.mark.parametrize("forms", [1, 2])
@pytest.mark.parametrize("language", PARTS)
def test_each_fault_that_msgfmt_finds_is_an_error(folder, msgfmt, language, forms):
    chance = random.Random(f"{language} {forms}")
    entries = [
        f'#, {language}-format\nmsgctxt "{n}" {random_message(chance, language, forms)}\n' for n in range(600)
    ]
    text = HEADER.format(ONE_FORM if forms == 1 else TWO_FORMS) + "".join(entries)
    lines = text.split("\n")
    complaints = re.findall(
        r"(?m)^<stdin>:(\d+): (?!warning)", msgfmt(text, "--check-format").stderr.decode(errors="replace")
    )
    refused = {lines[int(number) - 1] for number in complaints}
    findings = folder.write({"zh_CN.po": text}).check(select=["drift/placeholder"]).findings
    errors = {lines[finding.line - 1] for finding in findings if finding.severity == "error"}
    assert len(refused) > 100
    assert sorted(refused - errors) == []
    # msgfmt checks nothing where the msgid is broken, and lets one of several plural forms pass.
    odd = PARTS[language][1].split()
    passed = [line for line in errors - refused if "msgid_plural" not in line]
    passed = [line for line in passed if not any(f" {part};" in line for part in odd)]
    for line in passed:
        probe = re.sub(r'msgstr ".*', 'msgstr "{9} %9$s %(z)s {z} $z"', line)
        assert (
            msgfmt(f"{HEADER.format(ONE_FORM)}#, {language}-format\n{probe}\n", "--check-format").returncode
            == 0
        ), line
