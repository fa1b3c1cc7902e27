from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.sarif import sarif_log


def only_run(*diagnostics):
    log = sarif_log("check", {"secret": "A secret is stored"}, diagnostics)
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    return run


def test_a_result_points_to_its_rule_and_its_place():
    run = only_run(
        Diagnostic("secret", "error", "found", "my notes/é#.md", 4, "abc"), Diagnostic("a", "note", "b")
    )
    placed, unplaced = run["results"]
    rules = run["tool"]["driver"]["rules"]
    assert rules[placed["ruleIndex"]] == {"id": "secret", "shortDescription": {"text": "A secret is stored"}}
    assert placed["partialFingerprints"] == {"moh/v1": "abc"}
    assert placed["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20notes/%C3%A9%23.md", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 4},
    }
    assert rules[unplaced["ruleIndex"]]["id"] == "a"
    assert "locations" not in unplaced


def test_a_clean_run_has_an_empty_list_so_that_old_alerts_close():
    assert only_run()["results"] == []


def test_a_message_makes_no_link_or_placeholder():
    (result,) = only_run(Diagnostic("secret", "error", "[a](https://a.io) {0}"))["results"]
    assert result["message"]["text"] == r"\[a\](https://a.io) {{0}}"
