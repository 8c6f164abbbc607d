"""The readers of string files against each format's usual parser, and their edits."""

import json
import random
import subprocess

import javaproperties
import pytest
import yaml

from reviewer.fixes import place_text, splice
from reviewer.formats.strings import string_format
from reviewer.formats.strings.keys import StringFile
from reviewer.formats.strings.members import Additions, removals
from reviewer.model import InputError, Source
from reviewer.model.source import with_edits

PARTS = [
    "tea",
    "茶",
    "😀",
    " ",
    " ",
    "\n",
    "\t",
    '"',
    "'",
    "`",
    "\\",
    "${x}",
    "{n}",
    ": ",
    " #",
    "=",
    ",",
    "yes",
    "12",
]


def text(rng):
    return "".join(rng.choices(PARTS, k=rng.randint(1, 14)))


def tree(rng, depth=0):
    keys = rng.sample(["a", "b", "cup", "lid", "x y", "茶"], rng.randint(1, 4))
    return {key: tree(rng, depth + 1) if depth < 2 and rng.random() < 0.3 else text(rng) for key in keys}


def flat(value, prefix=""):
    if not isinstance(value, dict):
        return {prefix[:-1]: value} if value else {}
    return {
        key: each for name, inner in value.items() for key, each in flat(inner, f"{prefix}{name}.").items()
    }


def as_json(rng, data):
    return json.dumps(data, indent=rng.choice([None, 2, "\t"]), ensure_ascii=rng.random() < 0.3) + "\n"


def as_yaml(rng, data):
    style = rng.choice([None, None, "'", '"', "|", ">"])
    options = {"allow_unicode": rng.random() < 0.8, "default_flow_style": rng.random() < 0.2}
    return "# A note.\n" + yaml.dump(data, default_style=style, width=rng.choice([20, 200]), **options)


def as_properties(rng, data):
    options = {"separator": rng.choice(["=", " = ", ": ", " "]), "ensure_ascii": rng.random() < 0.5}
    return javaproperties.dumps(flat(data), comments="A note.", timestamp=False, **options)


def as_module(rng, data):
    def written(value):
        if isinstance(value, dict):
            members = (
                f"  {key if key.isalpha() else repr(key)}: {written(each)}" for key, each in value.items()
            )
            return "{\n" + rng.choice([",\n", ", // note\n"]).join(members) + rng.choice(["", ","]) + "\n}"
        template = "`" + value.replace("\\", "\\\\").replace("`", "\\`").replace("$", "\\$") + "`"
        return rng.choice([repr(value), json.dumps(value), template])

    return rng.choice(["module.exports = {};\n", "const all = {};\nmodule.exports = all;\n"]).format(
        written(data)
    )


FORMATS = {
    "a.json": (as_json, json.loads),
    "a.yml": (as_yaml, lambda text: yaml.load(text, yaml.BaseLoader)),
    "a.properties": (as_properties, javaproperties.loads),
    "a.js": (as_module, None),
}


def read(name, text):
    return StringFile.read(string_format(name), Source(name, text), "en")


def strings(file):
    return {key: block.text for key, block in file.blocks.items()}


@pytest.fixture
def usual_parser(needs):
    """Gives the strings that each text holds for the programs that use it."""

    def parse(name, texts):
        if load := FORMATS[name][1]:
            return [flat(load(text)) for text in texts]
        script = (
            "const run = t => { const m = {}; new Function('module', t)(m); return m.exports };"
            "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8')).map(run)))"
        )
        done = subprocess.run(
            [needs("node"), "-e", script], input=json.dumps(texts).encode(), capture_output=True, check=True
        )
        return list(map(flat, json.loads(done.stdout)))

    return parse


@pytest.mark.parametrize("name", FORMATS)
def test_strings_and_their_places_are_read_as_the_usual_parser_reads_them(name, usual_parser):
    rng = random.Random(1)
    texts = [FORMATS[name][0](rng, tree(rng)) for _ in range(150)]
    for written, expected in zip(texts, usual_parser(name, texts), strict=True):
        file = read(name, written)
        assert strings(file) == expected, written
        for block in file.blocks.values():
            if (at := block.text.find("tea")) >= 0 and "\\\n" not in written:
                assert written[slice(*block.locate(at, at + 3))] == "tea", written


@pytest.mark.parametrize("name", FORMATS)
def test_a_new_text_changes_its_own_string_and_nothing_else(name, usual_parser):
    rng, results, expected = random.Random(2), [], []
    for _ in range(150):
        written = FORMATS[name][0](rng, tree(rng))
        file = read(name, written)
        key, block = rng.choice(list(file.blocks.items()))
        new = rng.choice([text(rng), block.text.replace("tea", "茶叶"), block.text + "。"])
        result = splice(written.encode(), file.source, list(filter(None, [place_text(block, new)]))).decode()
        assert result.startswith(written[: block.span.start])
        assert result.endswith(written[block.span.end :])
        results.append(result)
        expected.append(strings(file) | {key: new})
    assert usual_parser(name, results) == expected


@pytest.mark.parametrize("name", FORMATS)
def test_keys_are_taken_out_and_put_back(name, usual_parser):
    rng, results, expected = random.Random(3), [], []
    for _ in range(150):
        whole = read(name, FORMATS[name][0](rng, tree(rng) | {"kept": "tea"}))
        going = [key for key in whole.blocks if key != "kept" and rng.random() < 0.4]
        less = read(name, with_edits(whole.source.text, sorted(removals(whole, going))))
        answers = {key: text(rng) for key in going}
        results += [
            less.source.text,
            with_edits(less.source.text, sorted(Additions(whole, less).edits(answers))),
        ]
        expected += [{k: v for k, v in strings(whole).items() if k not in going}, strings(whole) | answers]
    for result, found, wanted in zip(results, usual_parser(name, results), expected, strict=True):
        assert found == wanted, result


@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_is_read_or_refused_with_a_line(name):
    rng, refusals = random.Random(4), []
    for _ in range(400):
        characters = list(FORMATS[name][0](rng, tree(rng)))
        for _ in range(rng.randint(1, 4)):
            characters[rng.randrange(len(characters))] = rng.choice(["", *"{}[]:,\"'\\\n*&!|-?", "\\u"])
        try:
            file = read(name, "".join(characters))
            assert all(
                block.locate(0, len(block.text)).start >= block.span.start
                for block in (file.blocks.values() if file else ())
            )
        except InputError as error:
            refusals.append(error.failure.line)
    assert refusals
    assert all(refusals)


@pytest.mark.parametrize(
    ("name", "written", "expected"),
    [
        (
            "a.ts",
            "const zh: Locale = { a: 'x', b: f('y'), c: `${d}`, ...e } as const\nexport default zh",
            {"a": "x"},
        ),
        ("a.ts", "export const zhCN = { a: { b: 'x' }, c() { return 'y' } } satisfies Locale", {"a.b": "x"}),
        ("a.ts", "export const a = { b: 'x' }\nconst c = { d: 'y' }\nexport { c }", {"a.b": "x", "c.d": "y"}),
        ("a.ts", "const own = { a: 'x' }\nexport default { ...library, ...own }", {"a": "x"}),
        ("a.ts", "export default Object.freeze({ a: 'x' })", {"a": "x"}),
        ("a.ts", "export default defineI18nLocale({ a: 'x', b: merge({ c: 'y' }) })", {"a": "x"}),
        ("a.arb", '{"@@locale": "en", "a": "x", "@a": {"description": "y"}}', {"a": "x"}),
        ("a.json", '{"a.b": {"message": "x", "description": "y"}}', {"a.b": "x"}),
        (
            "a.json",
            '{"a": {"message": "x", "description": "y"}, "b": "z"}',
            {"a.message": "x", "a.description": "y", "b": "z"},
        ),
        ("a.json", '// note\n{"a": ["x", 1, null]}', {"a.0": "x"}),
        ("a.yml", "zh-CN:\n  a: &x Off\n  b: *x\n  c: 12\n  d: !!python/name:os.system ''\n", {"a": "Off"}),
        ("a.yml", "- id: a\n  translation: x\n", {"a": "x"}),
    ],
)
def test_only_literal_texts_are_read(name, written, expected):
    assert strings(read(name, written)) == expected


@pytest.mark.parametrize(
    ("name", "written", "line", "words"),
    [
        ("a.json", '{\n"a": "x"\n"b": "y"\n}', 3, "Expecting ','"),
        ("a.json", '{\n"a": "x",\n}', (2, 3), "not valid JSON"),
        ("a.yml", "a: x\nb: y: z\n", 2, "not valid YAML"),
        ("a.js", "export default {\n  a: 'x'\n  b: 'y'\n}", (2, 3), "not valid JavaScript"),
        ("a.properties", "a=x\nb=\\u12\n", 2, "four hexadecimal digits"),
        ("a.json", '{"a":' * 5000 + "1" + "}" * 5000, 1, "more than 64 levels"),
        ("a.yml", "a: " + "[" * 100, 1, "more than 64 levels"),
        ("a.properties", "a=x\n" * 50_002, 50_002, "more than 50,000 values"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else None,
)
def test_a_broken_file_gets_its_line_and_the_cause(name, written, line, words):
    with pytest.raises(InputError, match=words) as caught:
        read(name, written)
    assert caught.value.failure.line in (line if isinstance(line, tuple) else [line])
