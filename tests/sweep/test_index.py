import json
import shutil
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sandbox import FIXTURES

from finchmem.errors import ChangedError
from finchmem.store.store import Store
from finchmem.store.writing.applier import apply
from finchmem.sweep.checks.index.checking import check


def findings(box, kind=None):
    with Store(box.store) as store:
        return [finding for finding in check(store) if kind in (None, finding.kind)]


def paths(box, kind):
    return sorted(finding.path for finding in findings(box, kind))


def mends(found):
    return [proposal for finding in found for proposal in finding.proposals]


def accept(box, proposals):
    for proposal in proposals:
        with Store(box.store) as store:
            apply(store, [proposal])


def fact(box, path, body="The shop opens at nine.", **keys):
    keys = {"name": path.removesuffix(".md"), "description": body, "type": "project", **keys}
    box.write(
        path, "---\n" + "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items()) + f"---\n{body}\n"
    )


@pytest.mark.parametrize("name", ["claude-style", "openclaw-style"])
def test_untidy_stores_agree_and_are_mended_one_proposal_at_a_time(box, name):
    shutil.copytree(FIXTURES / "stores" / name, box.store)
    expected, before = json.loads(box.read("expected.json")), box.snapshot()
    assert (paths(box, "orphan"), paths(box, "dangling")) == (expected["orphans"], expected["dangling"])
    assert not findings(box, "drift")
    assert box.snapshot() == before
    accept(box, mends(findings(box)))
    assert {finding.kind for finding in findings(box)} <= {"unreadable"}
    assert [path for path, data in box.snapshot().items() if before.get(path) != data] == ["MEMORY.md"]


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("my notes.md", "- [Notes](my%20notes.md)"),
        ("my notes.md", '- [Notes](<my notes.md> "A title")'),
        ("my notes.md", "See `my notes.md`."),
        ("Deploy.md", "- [Deploy](./deploy.MD#steps)"),
        (unicodedata.normalize("NFD", "café.md"), "- [Café](café.md)"),
        ("deploy.md", "See [the steps][d].\n\n[d]: deploy.md"),
        ("deploy.md", "- [[deploy|How we ship]]"),
        ("deploy.md", "- [Deploy](deploy)"),
        ("deploy.md", "```\n├── deploy.md\n```"),
        ("deploy.md", "- [Deploy](/home/wren/memory/deploy.md)"),
        ("deploy.md", "详见deploy.md。"),
        ("feedback_tests.md", "- **feedback_tests**: run them"),
        ("skills/deploy.md", "- [Skills](skills/)"),
    ],
)
def test_every_way_to_name_a_file_counts(box, path, line):
    fact(box, path)
    box.write("MEMORY.md", f"# Index\n\n{line}\n")
    assert findings(box) == []


@pytest.mark.parametrize("line", ["We deploy daily.", "- [Other](https://example.org/deploy.md)", "See redeploy.md"])
def test_a_look_alike_does_not_name_a_file(box, line):
    fact(box, "deploy.md")
    box.write("MEMORY.md", line)
    assert paths(box, "orphan") == ["deploy.md"]


def test_a_subindex_leads_on_but_a_fact_that_mentions_another_does_not(box):
    box.write("MEMORY.md", "- [Topics](topics/all.md)\n- [A](a.md)\n")
    box.write("topics/all.md", "# Topics\n- [B](b.md)\n- [Gone](gone.md)\n- [Up](../MEMORY.md)\n")
    fact(box, "a.md", "The shop opens at nine.\nSee [C](c.md) and [[c]].")
    fact(box, "topics/b.md")
    fact(box, "c.md")
    assert (paths(box, "orphan"), paths(box, "dangling")) == (["c.md"], ["topics/gone.md"])


def test_in_a_workspace_only_facts_are_orphans(box):
    box.add_fact("hours", "The shop opens at nine.", space="shop")
    box.write("memory/2026-11-30.md", "- Worked.\n")
    box.write("memory/reading.md", "---\nname: reading\n---\nA list.\n")
    assert paths(box, "orphan") == ["memory/facts/hours.md"]
    accept(box, mends(findings(box)))
    assert "[hours](../facts/hours.md)" in box.read("memory/spaces/shop.md")
    assert findings(box) == []


def test_nothing_dangles_outside_the_store_in_code_or_in_comments(box):
    lines = ["[a](../a.md)", "[b](/b.md)", "`[c](c.md)`", "<!--\n- [d](d.md)\n-->", "[e](src/e.py)", "[f](out/f.md)"]
    box.write("MEMORY.md", "\n".join(lines))
    (box.store / "out").symlink_to(box.home)
    assert [(finding.kind, finding.path) for finding in findings(box)] == [("unreadable", "out")]


def test_dropping_a_link_changes_no_other_byte(box):
    page = "\ufeff# Index\r\n- [A](a.md) — gone\r\nSee [the plan](b.md) and [C][c] <!-- x -->\r\n[c]: c.md\r\nEnd"
    box.write("MEMORY.md", page)
    proposals = mends(findings(box))
    assert [proposal.op for proposal in proposals] == ["DELETE"] * 3
    accept(box, proposals)
    assert box.read("MEMORY.md") == "\ufeff# Index\r\nSee the plan and C <!-- x -->\r\nEnd"


def test_a_line_edited_since_keeps_its_words_and_a_file_that_is_back_keeps_its_line(box):
    box.write("MEMORY.md", "- [A](a.md) — gone\n- [B](b.md)\n")
    first, second = mends(findings(box))
    box.write("MEMORY.md", "- [A](a.md) — ask Wren\n- [B](b.md)\n")
    fact(box, "b.md")
    accept(box, [first])
    with pytest.raises(ChangedError):
        accept(box, [second])
    assert box.read("MEMORY.md") == "- A — ask Wren\n- [B](b.md)\n"


@pytest.mark.parametrize("now", ["ops/old_name.md", "old-name.md"])
def test_a_link_follows_a_moved_file(box, now):
    fact(box, now)
    box.write("MEMORY.md", "- **[Hours](old_name.md#top)** — when\n")
    accept(box, mends(findings(box)))
    assert box.read("MEMORY.md") == f"- **[Hours]({now}#top)** — when\n"


@pytest.mark.parametrize(
    ("hook", "drifts"),
    [
        ("The API limit is 100 requests a second", True),
        ("rate limits, and who to ask", False),
        ("API limit is 500 requests a second", False),
    ],
)
def test_a_hand_written_hook_drifts_only_by_contradiction(box, hook, drifts):
    fact(box, "limit.md", "The API limit is 500 requests a second.")
    box.write("MEMORY.md", f"- [Limit](limit.md) — {hook}\n")
    assert paths(box, "drift") == ["MEMORY.md"] * drifts


def test_drift_follows_an_edit_of_either_side_and_is_corrected(box):
    box.json("remember", "The API limit is 100 requests a second.")
    path = box.json("list")["memories"][0]["path"]
    assert findings(box) == []
    box.write(path, box.read(path).replace("\n\nThe API limit is 100", "\n\nThe API limit is 500"))
    (mend,) = mends(findings(box))
    assert not mend.safe
    box.write("MEMORY.md", box.read("MEMORY.md").replace("is 100", "is 200"))
    assert "is 200" in findings(box)[0].text
    accept(box, mends(findings(box)))
    assert "[The API limit is 500 requests a second.]" in box.read("MEMORY.md")
    assert findings(box) == []


def test_an_own_line_that_holds_an_earlier_wording_is_out_of_step(box):
    box.add_fact("ship", "Releases need a signed tag.", id="m_1", quote="Ask Wren before Fridays.")
    box.write("MEMORY.md", "- [ship](memory/facts/ship.md) — Ask Wren before Fridays.\n")
    assert [mend.safe for mend in mends(findings(box, "drift"))] == [True]


def crowded(box, number, hook="opening hours", heading=lambda n: n % 60 == 0):
    lines = ["# Index", "", "My own words stay here."]
    for n in range(number):
        fact(box, f"f{n}.md", f"Shop {n}: {hook}", type="feedback" if n == number - 1 else "project")
        lines += [f"## Part {n}"] * heading(n) + [f"- [F{n}](f{n}.md) — Shop {n}: {hook}"]
    box.write("MEMORY.md", "\r\n".join(lines) + "\r\n")


@pytest.mark.parametrize(
    ("number", "said"), [(150, None), (185, "near the limit"), (196, "3 entries fall off: f193.md")]
)
def test_the_budget_warns_early_and_names_what_falls_off(box, number, said):
    crowded(box, number)
    assert [said in finding.text for finding in findings(box)] == [True] * bool(said)


def test_bytes_count_too_and_so_does_the_user_page(box):
    box.write("memory/2026-11-30.md", "")
    box.write("USER.md", "## Early\n" + "字" * 9000 + "\n## Late\nMore.\n")
    (finding,) = findings(box)
    assert (finding.path, finding.line, finding.proposals) == ("USER.md", 2, [])
    assert "Late" in finding.text


@pytest.mark.parametrize(("number", "hook"), [(400, "opening hours"), (120, "opens at nine and closes late " * 8)])
def test_a_compaction_fits_and_loses_nothing(box, number, hook):
    crowded(box, number, hook.strip())
    before, listed = box.snapshot(), box.texts()
    (mend,) = mends(findings(box))
    assert mend.to_json()["preview"]
    accept(box, [mend])
    page = box.read("MEMORY.md")
    assert findings(box) == []
    assert box.texts() == listed
    assert page.startswith("# Index\r\n\r\nMy own words stay here.\r\n")
    assert f"(f{number - 1}.md)" in page  # a preference stays where the agent sees it
    assert "\n" not in page.replace("\r\n", "")
    after = box.snapshot()
    assert all(after[path] == data for path, data in before.items() if path != "MEMORY.md")
    box.json("undo")
    assert box.snapshot() == before


def test_a_hook_that_its_fact_lacks_moves_whole_and_its_line_is_still_kept_in_step(box):
    box.write("finchmem.toml", "page_bytes = 900\n")
    hook = "only the index knows this " * 20
    for name in "ab":
        fact(box, f"{name}.md")
    box.write("MEMORY.md", f"## Shop\n- [A](a.md) — {hook}\n- [B](b.md) — {hook}\n")
    accept(box, mends(findings(box)))
    assert (box.read("MEMORY.md") + box.read("shop.index.md")).count(hook) == 2
    box.json("forget", "b")
    assert not findings(box, "dangling")


def test_a_workspace_is_compacted_too(box):
    box.write("finchmem.toml", "page_lines = 20\n")
    for n in range(30):
        box.add_fact(f"f{n}", f"Shop {n} opens.")
    accept(box, mends(findings(box)))
    accept(box, mends(findings(box)))
    assert "(facts/f9.md)" in box.read("memory/facts.index.md")
    assert findings(box) == []


@settings(max_examples=8)
@given(order=st.permutations(range(5)))
def test_mends_work_in_any_order(box, order):
    shutil.rmtree(box.store, ignore_errors=True)
    crowded(box, 30)
    box.write("finchmem.toml", "page_lines = 30\n")
    fact(box, "stray.md")
    fact(box, "moved/here.md")
    fact(box, "limit.md", "The API limit is 500 requests a second.")
    lines = "- [Gone](gone.md)\r\n- [Here](here.md)\r\n- [L](limit.md) — The API limit is 100 requests a second\r\n"
    box.write("MEMORY.md", box.read("MEMORY.md") + lines)
    proposals = mends(findings(box))
    accept(box, [proposals[at] for at in order])
    assert {finding.kind for finding in findings(box)} <= {"over-budget"}


def test_keys_outlast_other_edits_and_no_finding_holds_a_secret(box):
    secret = "ghp_" + "a1B2c3D4e5" * 4
    box.write("MEMORY.md", f"- [A](a.md) — token {secret}\n")
    before = findings(box)
    box.write("MEMORY.md", "# Index\n" + box.read("MEMORY.md"))
    assert [finding.key for finding in findings(box)] == [finding.key for finding in before]
    assert secret not in repr(before)
    accept(box, mends(before))
    assert box.read("MEMORY.md") == "# Index\n"
