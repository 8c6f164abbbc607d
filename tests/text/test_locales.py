import pytest

from reviewer.text.locales import marked_language, strip_markers


@pytest.mark.parametrize(
    ("target", "rest", "language"),
    [
        ("cn_api_load", "api_load", "zh"),
        ("guide/index_en.rst", "guide/index.rst", "en"),
        ("guide_ch.md", "guide.md", "zh"),
        ("README.zh-CN.md#top", "README.md#top", "zh"),
        ("https://example.org/zh_CN/v2/", "https://example.org/v2/", "zh"),
        ("https://example.cn/en-us/setup", "https://example.cn/setup", "en"),
        ("https://zh.example.org/a", "https://example.org/a", "zh"),
        ("https://example.org/a?hl=zh-cn", "https://example.org/a", "zh"),
        ("{MANUAL_EN_URL}#pins", "{MANUAL_URL}#pins", "en"),
        ("docs/en/setup_cn.md", "docs/setup.md", None),
    ],
)
def test_markers_are_stripped_and_named(target, rest, language):
    assert (strip_markers(target), marked_language(target)) == (rest, language)


@pytest.mark.parametrize("target", ["https://example.cn/", "open/token.md", "cnn_layers", "dma_ch", "a_en_b"])
def test_letters_that_only_look_like_a_marker(target):
    assert (strip_markers(target), marked_language(target)) == (target, None)
