import pytest

from moh.base.errors import MohError
from moh.setup.managers import lefthook, pre_commit
from moh.syntax.yaml import load_yaml

ITEM = "- repo: meta\n  hooks: [{id: identity}]\n"


@pytest.mark.parametrize(
    "text",
    [
        f"repos:\n{ITEM}",
        f"repos:\n{ITEM}".replace("\n", "\r\n"),
        f"---\n# Top.\nrepos:  # Ours.\n{ITEM}\n# Next.\nci: {{}}\n...\n",
        f"repos:\n{ITEM}".removesuffix("\n"),
        "repos:\n    -   repo: local\n        exclude: |\n            a\n            # b\nfail_fast: true\n",
        "repos: []  # None yet.\n",
        '"repos": []\n',
        "fail_fast: true\n",
        "",
    ],
)
def test_a_pre_commit_config_gains_one_entry_and_gets_its_bytes_back(text):
    added = pre_commit.add(text, "config")
    assert load_yaml(added, "config")["repos"][-1]["hooks"][0]["id"] == "moh-check"
    assert pre_commit.add(added, "config") == added
    assert pre_commit.remove(added) == text


@pytest.mark.parametrize(
    "text",
    [
        "# Only examples.\n",
        "pre-push:\n  commands:\n    a:\n      run: a\n",
        "pre-commit:\n\n    piped: true\n    commands:\n        a:\n            run: a\n    skip: [merge]\n",
        "pre-commit:\n  jobs:\n  - run: a\npre-push: {}\n",
    ],
)
def test_a_lefthook_config_gains_one_command_and_gets_its_bytes_back(text):
    added = lefthook.add(text, "lefthook.yml")
    assert "moh check" in load_yaml(added, "config")["pre-commit"]["commands"]["moh-check"]["run"]
    assert lefthook.remove(added) == text


def test_commands_put_under_keys_that_moh_made_keep_those_keys():
    text = lefthook.add("", "lefthook.yml") + "    own:\n      run: own\n"
    assert lefthook.remove(text) == "pre-commit:\n  commands:\n    own:\n      run: own\n"


@pytest.mark.parametrize(
    "text", ["repos: [{repo: meta}]\n", '{"repos": []}', "- a list\n", "repos: [\n", "repos: 3"]
)
def test_a_config_that_cannot_be_spliced_is_refused_by_name(text):
    with pytest.raises(MohError, match="the-config"):
        pre_commit.add(text, "the-config")
