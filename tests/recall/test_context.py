import pytest

from finchmem.recall.context import context
from finchmem.store.store import Store


@pytest.fixture
def start(box):
    def start(space="shop", **options):
        with Store(box.store) as store:
            return context(store, space=space, **options)

    return start


def test_rules_then_the_user_then_this_space_then_the_rest(box, start):
    box.add_fact("a-general", "The office is in Leeds.")
    box.add_fact("b-space", "The shop runs on Django.", space="shop")
    box.add_fact("c-taste", "Prefers short answers.", type="preference")
    box.add_fact("d-who", "Is a data engineer.", type="identity")
    box.add_fact("e-rule", "Never force-push.", type="constraint")
    box.add_fact("f-other", "Never log balances.", type="constraint", space="bank")
    box.add_fact("g-doubt", "Never use tabs.", type="constraint", status="disputed")
    box.write("USER.md", "- Lives in UTC+8.\n")
    box.write("memory/2026-11-30.md", "- Halfway through the import. <!-- finchmem -->\n")
    box.write("memory/2026-10-01.md", "- Old scratch. <!-- finchmem -->\n- An old line of my own.\n")
    capsule = start()
    order = ["e-rule", "d-who", "USER.md:1", "c-taste", "b-space", "a-general", "memory/2026-11-30.md:1"]
    assert [hit.name for hit in capsule.used] == order
    assert capsule.rejected == [("g-doubt", "disputed")]
    assert "Left out" not in capsule.render()


@pytest.mark.parametrize("text", ["Queue {} drains every night.", "队列 {} 每天夜里清空 🌙。"])
@pytest.mark.parametrize(("characters", "tokens"), [(9000, 2200), (900, 2200), (9000, 200)])
def test_both_budgets_hold_and_the_rest_is_counted(box, start, text, characters, tokens):
    box.add_fact("zz-rule", "Never force-push.", type="constraint")
    box.write("MEMORY.md", "".join(f"- {text.format(number)}\n" for number in range(500)))
    capsule = start(budget_characters=characters, budget_tokens=tokens, notices=["2 proposals are in the inbox."])
    assert len(capsule.render().encode("utf-16-le")) // 2 <= characters
    assert capsule.tokens <= tokens
    assert capsule.used[0].name == "zz-rule"
    assert capsule.left_out == 501 - len(capsule.used)
    assert f'{capsule.left_out} more memories. `finchmem recall "TOPIC"`' in capsule.render()
    assert "Waiting for the user: 2 proposals are in the inbox." in capsule.render()


def test_the_salient_and_the_new_come_first(box, start):
    box.add_fact("a", "Alpha is old.", created="2025-01-01")
    box.add_fact("b", "Beta is new.", created="2026-11-01")
    box.add_fact("c", "Gamma matters.", created="2024-01-01", salience=0.9)
    assert [hit.name for hit in start().used] == ["c", "b", "a"]


def test_what_is_excluded_is_not_counted_as_left_out(five, start):
    capsule = start(exclude=lambda memory: memory.name != "pnpm")
    assert ([hit.name for hit in capsule.used], capsule.left_out) == (["pnpm"], 0)


def test_odd_frontmatter_does_not_stop_it(box, start):
    box.write("memory/facts/odd.md", "---\nname: odd\nsalience: .nan\ncreated: [1, 2]\nsource: {a: 1}\n---\nOdd.\n")
    assert [hit.name for hit in start().used] == ["odd"]
