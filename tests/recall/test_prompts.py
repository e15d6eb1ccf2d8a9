"""What counts as evidence that a memory bears on a prompt."""

import pytest

from finchmem.operations.acting import matches
from finchmem.operations.place import Place
from finchmem.operations.served import Told, mark_irrelevant
from finchmem.recall.actions import Action
from finchmem.store.store import Store

VITE = "When the Vite dev server hangs, delete node_modules/.vite."


def test_two_everyday_words_count_as_a_phrase_and_not_apart(box, usual_store, names):
    box.add_fact("cache", VITE)
    assert names("the dev server prints gibberish at dawn on my laptop", strict=True) == ["cache"]
    assert names("the server prints gibberish at dawn in dev on my laptop", strict=True) == []


def test_a_word_that_every_project_uses_proves_less_than_one_of_its_own(box, usual_store, names):
    box.add_fact("one", "Each invoice has its own template.")
    assert names("count the invoices in this folder", strict=True) == ["one"]
    assert names("count the templates in this folder", strict=True) == []


def test_an_identifier_counts_in_any_spelling(box, usual_store, names):
    box.add_fact("one", "It is read from peak_kw.", description="The gauge lags by an hour")
    assert names("why is peakKw null on the map of stations in the harbour", strict=True) == ["one"]
    assert names("why is the peak null on the map of stations in the harbour", strict=True) == []


def test_a_shared_folder_is_no_evidence_about_another_file(box, usual_store, names):
    box.add_fact("one", "Never edit engine/ffi/bindings.py.")
    assert names("tidy engine/lexer/tokens.py", strict=True) == []
    assert names("tidy engine/ffi/bindings.py", strict=True) == ["one"]


def test_a_word_proves_less_in_a_paste_than_in_the_request(box, usual_store, names):
    box.add_fact("one", "Fares for a child are halved.")
    assert names("each child needs a key\nfix this warning in the lobby", strict=True) == ["one"]
    assert names("fix this warning in the lobby\neach child needs a key", strict=True) == []


def test_past_the_third_memory_more_evidence_is_needed(box, usual_store, names):
    things = ["anchors", "buoys", "cleats", "davits", "fenders"]
    for number, thing in enumerate(things):
        box.add_fact(f"m{number}", f"Inspect {thing} in week {number}.")
    assert len(names(" and ".join(things[:4]), strict=True)) == 3
    assert len(names("inspect " + " and ".join(things[:4]), strict=True)) == 4


@pytest.mark.parametrize(
    ("fact", "prompt", "found"),
    [
        ("Kubernetes nodes are replaced weekly.", "upgrade k8s", True),
        ("Anonymous names are hidden.", "who hid the name", True),
        ("The importer hangs on Mondays.", "my download is stuck", False),
        ("The nightly job hangs on Mondays.", "that job is stuck", True),
    ],
)
def test_a_short_form_is_the_word_and_a_synonym_needs_support(box, usual_store, names, fact, prompt, found):
    box.add_fact("one", fact)
    assert names(prompt, strict=True) == ["one"] * found


def test_a_unique_name_is_enough_in_a_large_store(box, names):
    for number in range(400):
        box.add_fact(f"n{number}", f"Queue {number} drains overnight.")
    box.add_fact("keys", "Our deploy keys are kept in Doppler.")
    assert names("can you open doppler", strict=True) == ["keys"]


@pytest.mark.parametrize(
    ("fact", "prompt"),
    [
        ("Резервные копии хранятся в холодном хранилище.", "где лежит резервная копия?"),
        ("Die Rechnungen werden am Montag im Lager geprüft.", "wo ist die Rechnung für das Angebot"),
        ("Las migraciones se revisan en la oficina.", "hay que revisar la migración"),
    ],
)
def test_another_inflection_finds_a_fact(box, names, fact, prompt):
    box.add_fact("it", fact)
    assert names(prompt, strict=True) == ["it"]


def test_a_stop_word_of_the_memorys_language_is_no_evidence(box, names):
    box.add_fact("it", "Las facturas se revisan en la oficina de Sevilla los lunes.")
    assert names("los botones", strict=True) == []


def test_a_capsule_in_the_prompt_is_not_searched_for(box, names):
    box.add_fact("cache", VITE)
    echoed = f"<hook_context>&lt;finchmem-memory&gt;\n- {VITE}\n&lt;/finchmem-memory&gt;</hook_context>\n\n"
    assert names(echoed + "hello", strict=True) == []
    assert names(echoed + "vite hangs", strict=True) == ["cache"]


def test_keywords_find_a_fact_that_lacks_the_prompts_words(box, names):
    box.add_fact("pets", "Dogs travel free.", keywords=["labrador", "puppy"])
    assert names("can I bring my labrador", strict=True) == ["pets"]


def test_a_path_brings_the_rule_for_its_folder_but_a_trace_does_not(box, names):
    box.add_fact("zod", "Handlers under api/ must validate with zod.")
    box.add_fact("cents", "Amounts are integer cents.", paths=["billing/**"])
    box.add_fact("quotes", "Prefer double quotes.", paths=["*.ts"])
    assert names("add an endpoint in api/orders.ts", strict=True) == ["zod"]
    assert names("tidy @billing/tax.ts.", strict=True) == ["cents"]
    assert names("it crashed\n    at run (billing/tax.ts:3:1)", strict=True) == []


def test_a_match_called_not_relevant_needs_more_evidence(box, names):
    box.add_fact("cache", VITE)
    told = Told("", "prompt", "cache", "memory/facts/cache.md", "")
    with Store(box.store) as store:
        mark_irrelevant(Place(store, box.home), told)
        assert names("the dev server is odd again", strict=True) == []
        assert names("the vite dev server hangs", strict=True) == ["cache"]
        mark_irrelevant(Place(store, box.home), told, undo=True)
    assert names("the dev server is odd again", strict=True) == ["cache"]


def test_an_action_called_not_relevant_is_quiet_for_that_reason_alone(box):
    box.add_fact("it", "Ask first.", commands=["terraform apply", "pulumi up"])
    with Store(box.store) as store:
        place = Place(store, box.home)
        (match,) = matches(place, Action("terraform apply"))
        mark_irrelevant(place, Told("", "tool call", "it", match.memory.path, match.reason))
        assert not matches(place, Action("terraform apply"))
        assert matches(place, Action("pulumi up"))
