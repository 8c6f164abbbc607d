"""What is typed or shown as it stands is no finding, and what may be gets no safe fix."""

import pytest

CHOSEN = {"reviewer.toml": 'packs = ["machine-learning"]\n'}


def safety(folder, name, text):
    findings = folder.write({name: text}).check(select=["glossary", "style"]).findings
    return [finding.fix and finding.fix.safe for finding in findings]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a_en.md", "It loads nvidia/Owl-3B, and then pytorch/Glow."),
        ("a_en.md", "Reference Sqlite.Core from the project."),
        ("a_en.md", "Providers: NONE, GITLAB or DISK."),
        ("a_en.md", "The engine is one of mongodb, memory or disk."),
        ("a_en.md", "Set the platform to android."),
        ("a_en.md", "Log in as debian with the password ubuntu."),
        ("a_en.md", "The results are in the tensorflow folder."),
        ("a_cn.md", "默认用户名为 ubuntu，请把平台设置为 android。"),
        ("a_cn.md", "新建一个用户，把它叫做 ubuntu。"),
        ("a_cn.md", "可选 postgresql 或 memory。"),
        ("a_cn.md", "| 名称 | 默认值 |\n|-|-|\n| 平台 | Javascript |"),
        ("a_en.md", "| Part | Ready |\n|-|-|\n| heap | No |\n| linux | Yes |\n| log | Yes |"),
        ("a_en.md", "| | |\n|-|-|\n| Default | gitlab |"),
        ("a_en.rst", ".. list-table::\n\n   * - Key\n     - Valid values\n   * - os\n     - Centos"),
        ("a_en.rst", "Open :menuselection:`File --> Send to Gitlab（beta）`."),
        ("a_en.md", "- Typo: Gitlab -> GitLab"),
        ("a_en.md", "- Typo: Gitlab > GitLab"),
        ("a_en.md", "- Format: pytorch"),
        ("a_en.md", "Use `pytorch` for speed.\n\n- pytorch"),
        ("a_en.md", "- fix(linux): close the lid"),
        ("a_en.md", "Click **Sign in with Gitlab** to go on."),
        ("a_en.md", 'It prints "Cannot reach Gitlab，retrying" and waits.'),
        ("a_cn.md", "点击“连接 Gitlab”继续。"),
        ("a_en.md", "Fields are parted by `a\x1fb`.\n\n```\nkey\x02value\n```"),
    ],
)
def test_a_value_is_no_finding(folder, name, text):
    assert safety(folder, name, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Build it without CUDNN first.",
        "- gitlab: the place of the code",
        "Install the tensorflow package.",
        "Write GitLab, not Gitlab.",
        "Pass `pytorch`.\n\nThen pytorch does the work.",
        'She wrote "we moved to Gitlab" in May.',
        "Run `make\u200b all` now.",
    ],
)
def test_in_doubt_a_fix_is_unsafe(folder, text):
    assert safety(folder, "a_en.md", text) == [False]


@pytest.mark.parametrize(
    "text",
    [
        "Push it to gitlab, then wait.",
        "It runs on linux/macOS.",
        "# gitlab",
        "Install `gitlab` before you push to gitlab.",
        "The default linux kernel will do.",
        "**Gitlab** keeps the code.",
        "| Option | Description |\n|-|-|\n| url | The address of gitlab |",
    ],
)
def test_a_name_in_prose_has_a_safe_fix(folder, text):
    assert safety(folder, "a_en.md", text) == [True]


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("It runs on kubernetes and github, at last.", [True, True]),
        ("We like kubernetes, too.", [False]),
        ("Choose from pytorch, gguf or awq.", []),
        ("Deploy it on kubernetes or locally.", [True]),
        ("The choices are tensorflow or pytorch.", [False, False]),
    ],
)
def test_a_list_of_names_is_no_list_of_values(folder, text, safe):
    assert safety(folder, "a_en.md", text) == safe


def graded(folder, en, zh=None):
    folder.write({"a_en.md": f"{en}\n", **({"a_cn.md": f"{zh}\n"} if zh else {})})
    return [(f.severity.value, bool(f.fix)) for f in folder.check(select=["glossary"], hints=True).findings]


@pytest.mark.parametrize(
    ("en", "zh", "sure"),
    [
        ("Call the prediction APIs.", None, True),
        ("It speeds up **training** and\nprediction.", None, True),
        ("Prediction / training share it.", None, True),
        ("Prediction is slow here.", "这里的推理很慢。", True),
        ("Prediction is slow here.", "这里的预测很慢。", False),
        ("Inference gives a prediction.", "推理给出预测。", False),
        ("Such predictions guide the reasoning.", "这些预测会引导推理。", False),
        ("Restraining and prediction differ.", None, False),
        ("Compare the predictions with a forecasting service.", None, False),
    ],
)
def test_an_unchosen_pack_is_enforced_only_where_its_sense_is_sure(folder, en, zh, sure):
    assert graded(folder, en, zh) == [("error", True) if sure else ("hint", False)]
    assert graded(folder.write(CHOSEN), en, zh) == [("error", True)]


def test_an_unchosen_pack_asks_for_a_translation_only_where_its_sense_is_sure(folder):
    assert graded(folder, "Start the inference server.", "启动预测服务。") == [("warning", False)]
    assert graded(folder, "This helps the inference of types.", "这有助于类型推导。") == [("hint", False)]


def test_a_projects_own_term_needs_no_cue(folder):
    folder.write({"glossary.toml": '[[term]]\nen = "inference"\navoid.en = ["prediction"]\n'})
    assert graded(folder, "Prediction is slow here.") == [("error", True)]
