import subprocess
import sys

import pytest


def fixed(folder, name, text, *flags):
    folder.write({name: text}).run("check", name, "--select=style/script", "--fix", *flags)
    return folder.read(name)


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("a_cn.md", "重啟後，`設置` 生效。\n", "重启后，`設置` 生效。\n"),
        ("a.zh-TW.md", "開发者的頭发很長。\n", "開發者的頭髮很長。\n"),
        ("a.zh-TW.md", "這條线很長，皇后也說長。\n", "這條線很長，皇后也說長。\n"),
        ("a.zh-HK.md", "用户説這個软件很好。\n", "用户説這個軟件很好。\n"),
    ],
)
def test_characters_are_converted_by_their_words_and_only_on_request(folder, name, text, wanted):
    assert fixed(folder, name, text) == text
    assert fixed(folder, name, text, "--unsafe-fixes") == wanted


def test_a_radical_becomes_the_character_of_the_pages_script(folder):
    assert fixed(folder, "a_cn.md", "打开\u2fb4\u2faf，输\u2f0a\u2ed3度。\n") == "打开页面，输入长度。\n"
    assert fixed(folder, "b.zh-TW.md", "打開\u2fb4\u2faf。\n") == "打開頁面。\n"


def test_a_file_in_the_wrong_script_is_one_finding_without_a_fix(folder):
    folder.catalogue(*((f"Open file {n}.", f"開啟檔案 {n}。") for n in range(9)))
    [finding] = folder.check(select=["style"]).findings
    assert (finding.fix, finding.message[:7]) == (None, "9 texts")


def test_what_the_english_has_too_is_meant(folder):
    assert folder.catalogue(("Thanks to 陳大文.", "感谢陳大文。")).found(select=["style"]) == []


def test_a_name_is_accepted_by_the_standard_or_by_the_glossary(folder):
    folder.write({"a_cn.md": "毕昇和華碩都是名字。\n"})
    assert folder.found() == ["style/script a_cn.md:1:4"]
    assert folder.write({"glossary.toml": '[[term]]\nzh = "華碩"\n'}).found() == []


def test_a_sound_simplified_page_does_not_load_opencc(folder):
    folder.write({"a_en.md": "Wait 2 hours.\n", "a_cn.md": "请等待两个小时——约 120 分钟。\n"})
    code = "import sys, reviewer.api; reviewer.api.check(); sys.exit('opencc' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
