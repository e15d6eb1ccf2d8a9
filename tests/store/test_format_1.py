"""The compatibility promise: a store that the first release wrote opens whole. Never regenerate the fixture."""

import json
import shutil

import pytest
from sandbox import FIXTURES

from finchmem.store.bookkeeping import read_usage
from finchmem.store.store import Store


@pytest.fixture(autouse=True)
def released(box):
    shutil.copytree(FIXTURES / "format-1" / "store", box.store)
    before = box.snapshot()
    box.project("renamed", "https://example.org/ferncart/shop")
    yield
    assert box.snapshot() == before


def holds(actual, expected):
    """Later versions may add keys, and nothing else."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def test_every_fact_field_and_record_is_read(box):
    expected = json.loads((FIXTURES / "format-1" / "export.json").read_text(encoding="utf-8"))
    assert holds(box.json("list", "--all"), expected)


def test_stamps_and_disputes_keep_their_meaning(box):
    findings = box.json("sweep", "--force")["findings"]
    assert [(finding["kind"], finding["path"], finding["due"]) for finding in findings] == [
        ("overdue", "memory/facts/audit.md", "2026-11-01"),
        ("conflict", "memory/facts/export.md", None),
    ]


def test_the_space_the_log_rejections_and_use_counts_are_found(box):
    assert "sandbox is slow" in box.json("recall", "payment sandbox")["used"][0]["text"]
    (proposal,) = box.json("remember", "--from", box.session("Never use tabs in YAML files."))["proposals"]
    assert (proposal["op"], proposal["reason"], proposal["space"]) == ("SKIP", "rejected before", "shop")
    assert read_usage(Store())["m_044af03f19"].uses == 1
