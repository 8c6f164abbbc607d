"""TMX files as translation tools export them."""

import pytest

DOOR = "Open the front door."


def remembered(folder, translator, variants, language="zh_CN"):
    unit = "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in variants.items())
    header = f'msgid ""\nmsgstr "Language: {language}\\n"\n'
    folder.write(
        {
            f"{language}.po": f'{header}\nmsgid "{DOOR}"\nmsgstr ""\n',
            "old.tmx": f"<tmx><body><tu>{unit}</tu></body></tmx>",
            "reviewer.toml": 'memories = ["old.tmx"]\n',
        }
    )
    (task,) = translator.tasks()
    return [(match["zh"], match["score"]) for match in task["memory"]]


@pytest.mark.parametrize(("language", "wanted"), [("zh_CN", "打开前门。"), ("zh_TW", "開啟前門。")])
def test_each_script_gets_its_own_variant(folder, translator, language, wanted):
    variants = {"en": DOOR, "zh-CN": "打开前门。", "zh-TW": "開啟前門。", "ja": "玄関を開ける。"}
    assert remembered(folder, translator, variants, language) == [(wanted, 1)]


def test_any_region_of_the_two_languages_counts(folder, translator):
    assert remembered(folder, translator, {"en-AU": DOOR, "ZH-sg": "打开前门。"}) == [("打开前门。", 1)]


def test_native_codes_are_no_part_of_a_segment(folder, translator):
    bold = '<bpt i="1">&lt;b title="<sub>Tip</sub>"&gt;</bpt>{}<ept i="1">&lt;/b&gt;</ept>'
    variants = {
        "en": f"Open the {bold.format('front')} door.<ph>&lt;br/&gt;</ph>",
        "zh": f'<it pos="begin">{{\\i </it>打开{bold.format("<hi>前</hi>")}门。',
    }
    assert remembered(folder, translator, variants) == [("打开前门。", 1)]
