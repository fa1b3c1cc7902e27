from moh.language.relate import relate
from moh.memory import related_pairs as pairs
from tests.memory.helpers import read_facts
from tests.review.planted import TOPIC


def test_a_contradiction_is_found_in_a_crowd_with_a_fixed_number_of_comparisons(monkeypatch):
    compared = []
    monkeypatch.setattr(pairs, "relate", lambda *texts: compared.append(texts) or relate(*texts))
    monkeypatch.setattr(pairs, "_MOST_COMPARISONS", 20)
    monkeypatch.setattr(pairs, "_MOST_FOR_LOOSE_PAIRS", 20)
    crowd = [f"The proxy team of service svc{n} runs a weekly port audit in room r{n}" for n in range(200)]
    crowd += [f"Service svc{n} keeps its logs for a month in the shared bucket" for n in range(200)]
    planted = ("The proxy runs on port 3128", "The proxy runs on port 8080")
    facts = read_facts({TOPIC: "".join(f"- {text}\n" for text in (planted[0], *crowd, planted[1]))})
    found = [(old.text, new.text, relation) for old, new, relation in pairs.related_pairs(facts)]
    assert found == [(*planted, "conflict")]
    assert len(compared) == 20
