"""Types, salience and decay."""

import pytest

from finchmem.capture.kinds import classify
from finchmem.capture.salience import score
from finchmem.extractor.decay import compress, judge

EXAMPLES = {
    "fact": ["The team runs CI on Jenkins.", "It looks like rain.", "Never mind the logs.", "数据库跑在两台机器上。"],
    "preference": ["I’d rather have short answers.", "I always prefer tabs.", "I don't like mocks.", "我喜欢用Vim。"],
    "decision": ["We decided never to use ORMs.", "We're going with Redis.", "We switched to uv.", "我们决定用Redis。"],
    "constraint": ["Never push to main.", "Don't edit generated files.", "PRs must have a test.", "提交前必须跑测试。"],
    "identity": ["My name is Ada.", "I'm a senior data engineer.", "I am allergic to peanuts.", "我对花生过敏。"],
    "todo": [
        "We need to renew the domain by Friday.",
        "TODO: rotate logs",
        "Remind me to pay.",
        "下周要迁移结算任务。",
    ],
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in EXAMPLES.items() for text in texts])
def test_classify(kind, text):
    assert classify(text) == kind


def test_salience_is_the_weighted_sum_of_its_parts():
    found = score("The staging API rate limit is 200 req/s.", "fact")
    assert (found.specificity, found.durability, found.reuse_likelihood, found.actor_relevance) == (1, 0.6, 0.7, 0.4)
    assert found.value == 0.695


def test_asking_raises_a_low_score_and_leaves_a_high_one():
    assert score("Water the plants.", "todo").value < 0.35
    assert score("Water the plants.", "todo", explicit=True).value == 0.5
    assert score("I am Ada.", "identity", explicit=True) == score("I am Ada.", "identity")


@pytest.mark.parametrize(
    ("kind", "age", "idle", "ttl", "action", "rule"),
    [
        ("fact", 0, 0, None, "KEEP", "decay"),
        ("fact", 90, 90, None, "COMPRESS", "decay"),
        ("fact", 900, 900, None, "DELETE", "decay"),
        ("fact", -45, -45, None, "KEEP", "decay"),
        ("constraint", 900, 900, None, "KEEP", "decay"),
        ("identity", 31, 0, 30, "DELETE", "ttl"),
        ("identity", 30, 30, 30, "KEEP", "decay"),
        ("todo", 90, 30, None, "COMPRESS", "decay"),
        ("todo", 90, 31, None, "DELETE", "stale-todo"),
        ("todo", 90, 31, 30, "DELETE", "ttl"),
    ],
)
def test_judge(kind, age, idle, ttl, action, rule):
    verdict = judge(type=kind, salience=0.7, age_days=age, idle_days=idle, uses=0, ttl_days=ttl)
    assert (verdict.action, verdict.rule) == (action, rule)
    assert f"-> {action}" in verdict.reasons[-1]


def test_compress_drops_the_lead_in_and_the_explanation():
    assert compress("By the way, CI runs\n on Jenkins.") == "CI runs on Jenkins."
    long = "Invoices are rounded per line, because the tax office checks each line against the total that we report."
    assert compress(long) == "Invoices are rounded per line"


def test_compress_keeps_what_limits_the_statement():
    text = "Deploys go out on any weekday once the checks have passed. Except in December, when all is frozen."
    assert compress(text) == text
