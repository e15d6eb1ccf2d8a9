import json

import pytest
from sandbox import ROOT

from finchmem.recall.retrieval import recall
from finchmem.store.store import Store


@pytest.fixture
def ask(box):
    def ask(query, spaces=(None,), **options):
        with Store(box.store) as store:
            return recall(store, query, spaces=spaces, **options)

    return ask


@pytest.fixture
def names(ask):
    return lambda query, **options: [hit.name for hit in ask(query, **options).used]


@pytest.fixture
def usual_store(box):
    """A smaller one matches so little by chance that less evidence will do."""
    for number in range(100):
        box.add_fact(f"n{number}", f"Queue {number} drains overnight.")


@pytest.fixture
def five(box):
    box.add_fact("pnpm", "Use pnpm, never npm.")
    box.add_fact("pets", "Dogs and cats travel free when they are on a lead.")
    box.add_fact(
        "webhook",
        'The JSON parser must be off, or you get "No signatures found matching the expected signature".',
        description="Stripe webhook verification needs the raw body",
    )
    box.add_fact("ttl", "The setting is seat_hold_ttl, in config.ts.", description="Seats are held for ten minutes")
    box.add_fact("refund", "支付宝退款需要三个工作日才能到账。")


@pytest.fixture
def strict_scores(box, names):
    """On the labelled prompts, the shares that strict recall answers rightly and leaves rightly silent."""

    def measure():
        labelled = json.loads((ROOT / "benchmarks/data/prompts.json").read_text(encoding="utf-8"))
        for memory in labelled["memories"]:
            box.add_fact(memory["name"], memory["body"], description=memory["description"])
        answers = [(set(names(p["text"], strict=True, limit=3)), set(p["relevant"])) for p in labelled["prompts"]]
        found = [bool(got & wanted) for got, wanted in answers if wanted]
        silent = [not got for got, wanted in answers if not wanted]
        return sum(found) / len(found), sum(silent) / len(silent)

    return measure
