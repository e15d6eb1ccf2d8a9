"""What counts as evidence that a memory bears on a prompt."""

import pytest

VITE = "When the Vite dev server hangs, delete node_modules/.vite."


def test_two_everyday_words_count_as_a_phrase_and_not_apart(box, names):
    box.add_fact("cache", VITE)
    assert names("the dev server is stuck again", strict=True) == ["cache"]
    assert names("the server is stuck again in dev", strict=True) == []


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
