"""Words, stop words and stems."""

import subprocess
import sys

import pytest

from finchmem.text.words import STOPWORDS_OF, content_stems, content_words, language_of, stem, words


def test_identifiers_give_their_parts_and_cjk_gives_pairs():
    assert words("Fix parseUrl 数据库") == ["fix", "parseurl", "parse", "url", "数据", "据库"]


@pytest.mark.parametrize("forms", ["deploys deployed deploying", "write wrote written", "тесты тестов тестами"])
def test_forms_of_a_word_share_a_stem(forms):
    assert len({stem(word) for word in forms.split()}) == 1


@pytest.mark.parametrize("word", ["v2s", "k8s", "数据", "ci"])
def test_what_is_no_plain_word_is_not_stemmed(word):
    assert stem(word) == word


@pytest.mark.parametrize("language", STOPWORDS_OF)
def test_every_language_is_recognised_and_has_a_stemmer(language):
    assert language_of(STOPWORDS_OF[language]) == language
    assert stem("test", language) == "test"


def test_stop_words_are_those_of_the_texts_own_language():
    assert content_words("Die Tests laufen mit der Datenbank") == ["tests", "laufen", "datenbank"]
    assert content_words("Workers die on the man page") == ["workers", "die", "man", "page"]
    assert content_stems("las migraciones de la base") == content_stems("una migración en las bases")


def test_stemming_loads_one_language():
    code = "import sys, finchmem.text.words as w; w.stem('tests'); print(*[m for m in sys.modules if '_stemmer' in m])"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert [name.split(".")[-1] for name in loaded.split()] == ["english_stemmer"]
