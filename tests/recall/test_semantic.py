"""The `semantic` extra on the real model, which is downloaded once into pytest's cache."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from finchmem.recall.embedding import Model, locate
from finchmem.recall.semantic import HOOK_BACKLOG

# Each test runs in a cleared environment, so what reaches the hub is noted here.
NETWORK = {key: value for key, value in os.environ.items() if re.search("^HF_|SSL|_CA_|PROXY", key.upper())}
PARAPHRASE = "what does it cost to bring a puppy?"


def recall_in_a_process(environment, download):
    code = f"""
import json
from finchmem.recall.retrieval import recall
from finchmem.store.store import Store
print(json.dumps(recall(Store(), "pnpm", spaces=None, download={download}).to_json()))
"""
    return json.loads(subprocess.check_output([sys.executable, "-c", code], env=environment))


@pytest.fixture(scope="session")
def hub(request, tmp_path_factory):
    cache = getattr(request.config, "cache", None)
    home = cache.mkdir("huggingface") if cache else tmp_path_factory.mktemp("huggingface")
    scratch = tmp_path_factory.mktemp("first-run")
    (scratch / "store").mkdir()
    (scratch / "store" / "MEMORY.md").write_text("- Use pnpm.\n")
    environment = NETWORK | {"HF_HOME": str(home), "HF_HUB_CACHE": str(home / "hub"), "HOME": str(scratch)}
    environment |= {"FINCHMEM_SEMANTIC": "1", "FINCHMEM_STORE": str(scratch / "store")}
    warnings = recall_in_a_process(environment, download=True)["warnings"]
    if warnings and "Cannot download" in warnings[0]:
        pytest.skip(f"The hub cannot be reached: {warnings[0]}")
    assert warnings == []
    return home


@pytest.fixture
def use_model(box, monkeypatch):
    def use_model(name):
        config = box.home / "config.toml"
        config.write_text(f"semantic = true\nsemantic_model = {json.dumps(str(name))}\n")
        monkeypatch.setenv("FINCHMEM_CONFIG", str(config))

    return use_model


@pytest.fixture
def model(hub, use_model):
    folder = next(hub.glob("hub/*/snapshots/*"))
    use_model(folder)
    return folder


def vector_keys(box):
    with closing(sqlite3.connect(next(box.state.glob("*/vectors.sqlite")))) as db:
        return {key for (key,) in db.execute("SELECT key FROM vectors")}


def test_a_paraphrase_is_found_offline_once_the_model_is_cached(box, five, hub):
    assert box.json("recall", PARAPHRASE)["used"] == []
    on = {"FINCHMEM_SEMANTIC": "1", "HF_HOME": str(hub), "HF_HUB_OFFLINE": "1"}
    reply = box.json("recall", PARAPHRASE, env=on)
    assert (reply["used"][0]["name"], reply["warnings"]) == ("pets", [])
    assert "similarity" in reply["used"][0]["explanation"]


def test_strict_recall_meets_its_target_on_the_labelled_prompts(model, strict_scores):
    found, silent = strict_scores()
    assert found >= 0.74
    assert silent >= 0.94


def test_meaning_does_not_cross_spaces(box, model, names):
    box.add_fact("pets", "Dogs and cats travel free when they are on a lead.", space="ferry")
    assert names(PARAPHRASE) == []
    assert names(PARAPHRASE, spaces=["ferry"]) == ["pets"]


def test_a_script_that_the_model_cannot_read_is_ranked_by_words(five, model, names):
    assert names("把这个函数的变量名改得清楚一点", strict=True) == []
    assert names("支付宝的退款还没到", strict=True) == ["refund"]


def test_vectors_follow_content_and_survive_damage(box, five, model, names):
    names("pnpm \ud800")
    first = vector_keys(box)
    (box.store / "memory/facts/pets.md").rename(box.store / "memory/facts/animals.md")
    box.add_fact("pnpm", "Use yarn.")
    names("pnpm")
    assert (len(first), len(vector_keys(box)), len(first & vector_keys(box))) == (5, 5, 4)
    next(box.state.glob("*/vectors.sqlite")).write_bytes(b"ruined" * 1000)
    assert names(PARAPHRASE)[0] == "pets"


def test_a_hook_embeds_a_few_memories_but_no_backlog(box, five, model, ask):
    assert ask(PARAPHRASE, download=False).used[0].name == "pets"
    box.write("MEMORY.md", "".join(f"- Queue {number} is slow.\n" for number in range(HOOK_BACKLOG + 1)))
    capsule = ask("pnpm", download=False)
    assert capsule.used[0].name == "pnpm"
    assert "have no vector yet" in capsule.warnings[0]
    assert len(vector_keys(box)) == 5
    ask("pnpm")
    assert not ask("pnpm", download=False).warnings


def test_a_hook_never_downloads(box, five):
    empty = {"FINCHMEM_SEMANTIC": "1", "HF_HUB_CACHE": str(box.home / "hub")}
    reply = recall_in_a_process(box.env | NETWORK | empty, download=False)
    assert reply["used"][0]["name"] == "pnpm"
    assert "not downloaded yet" in reply["warnings"][0]
    assert not list(box.home.rglob("*.onnx"))


def test_a_failed_download_falls_back_with_a_warning(box, five):
    done = box.spawn("recall", "pnpm", env={"FINCHMEM_SEMANTIC": "1", "HF_HUB_OFFLINE": "1"})
    assert (done.returncode, "Use pnpm" in done.stdout) == (0, True)
    assert "Ranked by words alone. Cannot download" in done.stderr


def test_a_missing_or_ruined_model_falls_back_with_a_warning(box, five, model, use_model, ask):
    use_model(box.home / "model")
    assert "Correct semantic_model" in ask("pnpm").warnings[0]
    (box.home / "model").mkdir()
    shutil.copy(model / "tokenizer.json", box.home / "model")
    (box.home / "model" / "model.onnx").write_bytes(b"cut off")
    capsule = ask("pnpm")
    assert capsule.used[0].name == "pnpm"
    assert "Cannot load" in capsule.warnings[0]


def test_a_missing_extra_falls_back_with_a_warning(five, ask, monkeypatch):
    monkeypatch.setenv("FINCHMEM_SEMANTIC", "1")
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    capsule = ask("pnpm")
    assert capsule.used[0].name == "pnpm"
    assert "finchmem[semantic]" in capsule.warnings[0]


def test_a_stressed_word_draws_the_query_towards_it(model):
    embedder = Model(locate(str(model), download=False))
    plain, stressed = embedder.embed_query("Does Ingrid have a puppy?", {"puppy": 5.0})
    assert plain == pytest.approx(embedder.embed("Does Ingrid have a puppy?"))
    dog, name = embedder.embed("a dog"), embedder.embed("Ingrid")
    assert stressed @ dog > plain @ dog
    assert stressed @ name < plain @ name
