import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.compare import vocabulary
from finchmem.compare.compare import relate
from finchmem.compare.difference import Difference
from finchmem.compare.neighbours import LARGEST_BLOCK, Shortlist, blocking_keys, candidate_pairs
from finchmem.compare.rules import RULES
from finchmem.compare.terms import Sentence
from finchmem.text.words import stem

DATA = Path(__file__).parents[2] / "benchmarks" / "data"

CASES = {
    "same": """
        Jedna a ta samá věta. | jedna a ta  samá věta
        **Always** use `pnpm`. | Always use pnpm
        I prefer tabs. | The user prefers tabs.
        The probe times out after 120 seconds. | The probe times out after two minutes.
        Always deploy with Helm. | We always deploy with helm
        The limit is 2048 MB. | The limit is 2 GB.
        The lease ends on 2027-05-04. | The lease ends on May 4th, 2027.
        Tracing is disabled in staging. | Tracing is not enabled in staging.
        We use pnpm, not npm. | We use pnpm.
        Use ruff. It is fast. | Use ruff.
        超时时间是60秒。 | 超时时间是一分钟。
    """,
    "refines": """
        We use pnpm. | We use pnpm, not npm.
        Use ruff. | Use ruff. It is fast.
        The worker runs on Node 20. | The worker runs on Node 20.11.
        Backups are encrypted. | Backups are encrypted, and the keys are not stored with them.
        Never push to main. | Never push to main or to release branches.
    """,
    "extends": """
        Use tabs. | Use tabs in Makefiles.
        数据库每天备份。 | 数据库每天凌晨三点备份，保留三十天。
        Deploys use Helm. Charts live in ops/charts. | Deploys use Helm. Maria reviews every rollout.
    """,
    "conflicts": """
        The rate limit is 100 req/s. | The rate limit is 200 req/s.
        Carts expire after 20 minutes. | Carts expire after 20 days.
        Prices include VAT. | Prices exclude VAT.
        The migration is reversible. | The migration is irreversible.
        Tests need Docker. | Tests don't need Docker.
        Use semicolons in JavaScript. | Stop using semicolons in JavaScript.
        Prefer composition over inheritance. | Prefer inheritance over composition.
        Run lint before the tests. | Run lint after the tests.
        Each rack holds 8 disks and 2 switches. | Each rack holds 2 disks and 8 switches.
        Deploys use Helm. The chart timeout is 5 minutes. | Deploys use Helm. The chart timeout is 9 minutes.
    """,
    "unsure": """
        先跑测试再提交。 | 先提交再跑测试。
        前端框架用 React。 | 前端已经从 React 迁移到 Vue。
        We use Jest for tests. | We switched from Jest to Vitest.
        The region is eu-west-1. | The region is us-east-1.
        The rate limit is 100. | The staging rate limit is 200.
        Alice is the tech lead. | Bob is the tech lead.
        Round prices up. | Round prices down.
        The API supports XML. | The API lacks XML support.
        Never log full card numbers. | Never log card numbers.
        Use Redis for sessions. | Maybe use Redis for sessions.
        You must not push. | You need not push.
        We used Redis. | We use Redis.
        The queue is RabbitMQ. | The queue was Kafka.
        Ship it by Friday. | Ship it on Friday.
        Run the slow tests before pushing. | Run the tests before pushing.
        Run pytest -v. | Run pytest -V.
        Používej tabulátory vždy. | Používej tabulátory vždy zřídka.
    """,
    "distinct": """
        The staging limit is 100. | The production limit is 200.
        I am allergic to kiwi. | I am allergic to latex.
        Never use eval. | Never use exec.
        Exit code 2 means bad usage. | Exit code 3 means findings.
        Use single quotes in Ruby. | Use double quotes in Python.
        The API uses Redis. | The API uses Stripe.
        The API is written in Go. | The API is hosted in Frankfurt.
        The SDK runs on Linux. | The SDK also runs on Windows.
        Deployed v1.2 on 2026-03-01. | Deployed v1.3 on 2026-04-01.
        We use Redis. | Redis crashed under load last week.
        Auth is in Go. It listens on port 7001. | Billing is in Go. It listens on port 7002.
        The staging database is a copy of last month's data. | Staging is down for the database upgrade.
        One client's memory is never used for another client's job. | Memories are kept in a folder, one per client.
        I prefer TypeScript for backend work. | I am a backend engineer on the payments team, based in Berlin.
        I work night shifts. | The night shift starts at ten.
        Migrations are forward-only. | Migrations run automatically there.
        We use pnpm in the shop repo. | The shop no longer supports Internet Explorer 11.
        The shop computer is slow. | The front desk computers cannot be replaced.
        Python code is formatted with Black. | For daemons I prefer Go over Python.
        service-a listens on port 7000. | service-b listens on port 7001.
        Restart worker 1 every night. | Restart worker 2 every night.
        服务A的端口是8000。 | 服务B的端口是8001。
        日志保留七天。 | 备份保留三十天。
    """,
}
ROWS = [(kind, *line.strip().split(" | ")) for kind, lines in CASES.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("kind", "stored", "new"), ROWS)
def test_kind(kind, stored, new):
    assert relate(stored, new).kind == kind


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_decides_its_example(rule):
    diff = Difference(Sentence(rule.stored), Sentence(rule.new))
    assert next(other for other in RULES if other.apply(diff)) is rule
    assert relate(rule.stored, rule.new).kind == rule.kind


@pytest.mark.parametrize(
    ("stored", "new"),
    [("Use tabs in Makefiles.", "Use tabs."), ("Merge if CI passes and Ana agrees.", "Merge if CI passes.")],
)
def test_a_wider_statement_is_no_repeat_of_a_limited_one(stored, new):
    assert relate(stored, new).kind != "same"


def test_the_items_of_one_list_stand_apart():
    items = ["Order id", "Carrier name", "Timing (duration_ms)", "Branch names (release_branch)"]
    assert {relate(*pair).kind for pair in permutations([f"What is safe to log: {x}" for x in items], 2)} == {
        "distinct"
    }


def test_the_shortlist_ranks_by_rare_words_and_finds_an_exact_repeat():
    shortlist = Shortlist()
    for number, text in enumerate(["It is so.", "The ferry port is 80.", *(f"The port is {n}." for n in range(300))]):
        shortlist.add(number, text)
    assert shortlist.nearest("Which port has the ferry?", 1) == [1]
    assert shortlist.nearest("it is so", 1) == [0]


ONE_SMALL_DIFFERENCE = """
    The agent is for releases. | The agent is down for releases.
    Comment the assertions. | Comment out the assertions.
    The freeze is on. | The freeze is over.
    We go with plan A. | We go with plan B.
    All endpoints need a token. | Some endpoints need a token.
    No tests use the network. | Not all tests use the network.
    Any maintainer must approve. | Every maintainer must approve.
    Half of the jobs run on spot machines. | The jobs run on spot machines.
    Only admins can read logs. | Admins can only read logs.
    Retry 3 times. | Retry at least 3 times.
    The report is written by Omar. | The report is written for Omar.
    Take a snapshot before the upgrade. | Take a snapshot during the upgrade.
    Run the job if the queue is empty. | Run the job unless the queue is empty.
    Enable tracing in production, not in staging. | Enable tracing in staging.
    Merge main into release. | Merge release into main.
    We raised the timeout. | We lowered the timeout.
    You write the tests and I write the code. | I write the tests and you write the code.
    Tom is on the team. | Tom left the team.
    We want a staging cluster. | We have a staging cluster.
    Deploys are manual. | Deploys are manual for now.
    The link runs at 100 Mb. | The link runs at 100 MB.
    Backups run every morning. | Backups run every evening.
    Don't always rebase. | Don't rebase.
    Data must stay in Europe. | Data must stay in the EU.
    The certificate is invalid. | The certificate works again.
    The employer signs it. | The employee signs it.
    We run Python 3.1. | We run Python 3.10.
    Reject files over 5 MB. | Reject files.
    Use A for tests and B for builds. | Use A for builds and B for tests.
    The audit is in May 2027. | The audit is on 2027-05-04.
    The code is 007. | The code is 7.
    Delete the branch. | Delete the repo.
    Never log tokens. | Never log token counts.
    Ignore *.log files. | Ignore .log files.
    Tests are in test/. | Tests are in tests/.
    The entry point is src/App.tsx. | The entry point is src/app.tsx.
    Pin react to ^18.2.0. | Pin react to ~18.2.0.
    See [the guide](https://example.com/a). | See [the guide](https://example.com/b).
    You can skip the changelog. | Skip the changelog.
    The cache should be warm. | The cache is warm.
    金额在100元以上需要审批。 | 金额在100元以下需要审批。
    所有接口都需要鉴权。 | 部分接口需要鉴权。
    我们用 Vue。 | 我们用过 Vue。
"""


@pytest.mark.parametrize("line", ONE_SMALL_DIFFERENCE.strip().splitlines())
def test_one_small_difference_is_never_skipped_or_overwritten(line):
    for stored, new in permutations(line.strip().split(" | ")):
        assert relate(stored, new).kind in ("conflicts", "unsure", "distinct")


def test_a_sentence_of_small_words_is_not_dropped():
    assert relate("Staging runs on Fly.", "Staging runs on Fly. It is down.").kind == "refines"


def test_a_conflict_names_the_old_value_and_then_the_new():
    relation = relate("The pool holds 20 connections.", "The pool holds fifty connections.")
    assert relation.differing == ("20", "fifty")
    assert relation.reason == "same statement, different value: 20, fifty"


def test_a_related_fact_is_closer_than_a_neighbour():
    new = "The staging limit is 200."
    ranked = ["The staging limit is 200.", "The staging limit is 100.", "The production limit is 200.", "I like tea."]
    closeness = [relate(stored, new).closeness for stored in ranked]
    assert closeness == sorted(set(closeness), reverse=True)


def test_a_text_too_long_to_read_is_never_skipped_or_replaced():
    long = "Deploys use Helm. " * 40
    assert relate("Deploys use Helm.", long + "Rollbacks are manual.").kind == "unsure"
    assert relate(long + "Rollbacks are manual.", "Deploys use Helm 3.").kind == "unsure"


def test_the_labelled_pairs_are_mostly_right_and_none_loses_a_fact():
    right = {"same": "same", "refines": "refines extends", "conflicts": "conflicts unsure", "distinct": "distinct"}
    rows = [json.loads(line) for line in (DATA / "pairs.jsonl").read_text(encoding="utf-8").splitlines()]
    verdicts = [(row["relation"], relate(row["stored"], row["new"]).kind) for row in rows]
    wrong = [(label, kind) for label, kind in verdicts if kind not in right[label].split()]
    assert len(wrong) <= 0.15 * len(rows)
    assert [pair for pair in wrong if pair[0] != "same" and pair[1] not in ("unsure", "distinct")] == []


def test_the_memories_of_one_project_raise_no_alarm():
    memories = json.loads((DATA / "prompts.json").read_text(encoding="utf-8"))["memories"]
    for part in ("description", "body"):
        pairs = permutations([memory[part] for memory in memories], 2)
        assert [pair for pair in pairs if relate(*pair).kind != "distinct"] == []


PIECES = """not never use over before after if , ; ( ` ? - 1 2.5 v3 one May Redis Kafka is the to dropped
a I down was -v / 不 三点 的"""
SOUP = st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join) | st.text(max_size=40)


@given(SOUP, SOUP)
def test_any_two_texts_get_a_verdict(stored, new):
    assert 0 <= relate(stored, new).closeness <= 1
    assert relate(new, new).kind == "same"
    assert blocking_keys(new)


@pytest.mark.parametrize(("stored", "new"), [row[1:] for row in ROWS if row[0] in ("same", "conflicts")])
def test_duplicates_and_contradictions_share_a_key(stored, new):
    assert set(blocking_keys(stored)) & set(blocking_keys(new))


def test_facts_of_one_template_give_few_pairs_and_the_contradiction_is_among_them():
    texts = {f"f{i}": f"Service {i} listens on port {9000 + i} in the billing cluster." for i in range(500)}
    texts["moved"] = "Service 77 listens on port 80 in the billing cluster."
    keys = {name: blocking_keys(text) for name, text in texts.items()}
    pairs = list(candidate_pairs(keys))
    assert len(set(pairs)) == len(pairs) < LARGEST_BLOCK * len(texts)
    assert [pair for pair in pairs if relate(texts[pair[0]], texts[pair[1]]).kind != "distinct"] == [("f77", "moved")]
    assert list(candidate_pairs(dict(reversed(keys.items())))) == pairs


def test_every_listed_word_is_found_by_its_stem():
    for table, is_listed in ((vocabulary._RIVALS, vocabulary.has_rivals), (vocabulary._SCOPES, vocabulary.is_scope)):
        assert [word for word in table.replace("|", " ").split() if not is_listed(stem(word))] == []
