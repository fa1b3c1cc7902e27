import pytest

from moh.language.classify import infer_topic, infer_type

EXAMPLES = {
    ("project", "project-conventions"): [
        "Always use bun instead of npm",
        "User IDs are UUIDs",
        "API responses are JSON",
        "Never hardcode a port",
        "I test si lanciano con bun test",
        "提交信息使用英文",
    ],
    ("project", "tech-decisions"): [
        "We chose Postgres because of JSONB",
        "We use Redis for queues because it is already deployed",
        "Abbiamo scelto Vite",
        "我们决定用 Kafka",
    ],
    ("user", "user-preferences"): [
        "I prefer dark mode",
        "I'm a backend developer",
        "The user works in CET",
        "My editor is Helix",
        "Preferisco le tabulazioni",
        "我习惯用 vim",
    ],
    ("feedback", "feedback-history"): [
        "User likes concise responses",
        "The user disliked the long plan",
        "Always ask me before adding a dependency",
        "Stop adding emojis",
    ],
    ("reference", "infrastructure-notes"): [
        "Squid proxy runs on port 3128",
        "Staging is at https://staging.example.com",
        "Bugs are tracked in Linear",
        "订单服务使用 8080 端口",
    ],
}


@pytest.mark.parametrize(("text", "filed"), [(text, filed) for filed in EXAMPLES for text in EXAMPLES[filed]])
def test_type_and_topic_follow_from_the_wording(text: str, filed: tuple[str, str]) -> None:
    assert (type := infer_type(text), infer_topic(text, type)) == filed


def test_a_given_type_decides_the_topic() -> None:
    assert infer_topic("We chose Postgres", "reference") == "infrastructure-notes"
