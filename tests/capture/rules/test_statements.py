"""Which statements pass the gate, and how they come out."""

import json
from pathlib import Path

import pytest

from finchmem.capture.rules.requests import REMEMBER
from finchmem.capture.rules.signs import MEASURES, Context
from finchmem.text.sentences import split_sentences

LABELLED = Path(__file__).parents[3] / "benchmarks" / "data" / "turns.jsonl"


@pytest.mark.parametrize(
    ("text", "memory_type", "scope"),
    [
        ("Always use pnpm in this repo, never npm.", "constraint", "project"),
        ("Do not commit to main.", "constraint", "project"),
        ("Never log the request body.", "constraint", "project"),
        ("Always show me the diff first.", "constraint", "project"),
        ("Every schema change needs sign-off from the data team.", "constraint", "project"),
        ("This is a pnpm repo.", "fact", "project"),
        ("We use Postgres 16.", "fact", "project"),
        ("Our warehouse scanners have no network past the dock, so drivers sync at night.", "fact", "project"),
        ("We settled on Fastify for the public API.", "decision", "project"),
        ("The wildcard certificate expires 2027-03-01.", "todo", "project"),
        ("I prefer small pull requests.", "preference", "general"),
        ("I prefer that commits stay small.", "preference", "general"),
        ("I'm on Fedora with fish.", "fact", "general"),
        ("Never use default exports in any project.", "constraint", "general"),
        ("I'm out of the office tomorrow.", "fact", "session"),
        ("我明天请假", "fact", "session"),
        ("I have to send the invoice next Friday", "todo", "project"),
        ("这个项目统一用 pnpm，不要用 npm", "constraint", "project"),
        ("我们决定用 Postgres 做任务队列", "decision", "project"),
    ],
)
def test_a_durable_statement_is_typed_and_scoped(kept, text, memory_type, scope):
    [found] = kept(text)
    assert (found.quote, found.type, found.scope, found.question) == (text, memory_type, scope, None)
    assert found.reason
    assert 0 < found.salience <= 1


@pytest.mark.parametrize(
    "text", ["I'm a data engineer, new to React.", "Keep your answers short.", "我是做前端的", "以后回答都用中文"]
)
def test_identity_and_answer_style_are_about_the_user(kept, text):
    [found] = kept(text)
    assert (found.about_user, found.scope) == (True, "general")


def test_a_rule_about_commits_is_not_about_the_user(kept):
    [found] = kept("No emoji in commit messages, ever.")
    assert (found.about_user, found.scope) == (False, "project")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Rename the helper and run the tests.", "a one-off order"),
        ("Don't forget to update the docs.", "a one-off order"),
        ("Should we always squash before merging?", "a question"),
        ("Never use the cache for now.", "holds only for the moment"),
        ("Maybe we always use UTC, or maybe not.", "a guess or a hypothetical"),
        ("The save button must always stay visible.", "describes the product"),
        ("In the table, always sort the results by date.", "describes the product"),
        ("The guide says you should always pin versions.", "someone else's words, or text for a file"),
    ],
)
def test_a_dropped_statement_says_why(verdicts, text, reason):
    assert [(found.scope, found.reason) for found in verdicts(text)] == [("ignore", reason)]


@pytest.mark.parametrize(
    "text",
    [
        "ok",
        "forget it",
        "forget about the spinner, we don't need it anymore",
        "forget that, just run the tests",
        "Remember that crash we had last week?",
        "I'm a bit lost.",
        "Set the due date on the fixture to 2027-01-05",
        "I need this done by Friday",
        "Remember to bump the version.",
        "I never get the confirmation email",
        "It crashes on save. Every time.",
        'Change the banner to "We never share your data."',
        "I prefer the second one",
        "The migration ran on 2026-11-02.",
        "Rules:\n- The snake dies on a wall\n- Food spawns at random",
        "登录页加个“记住我”的勾选框",
        "是不是以后都要手动备份？",
        'The manual says "Always unplug it first. Never open the case." Put that on the help page.',
        "Write the welcome note: always wear a helmet, never ride at night",
        "put these on the poster\n1. always wash your hands\n2. never run in the hall",
        "Answer this\n\nDear Sam,\nWe always pay within thirty days.",
        "Feature idea for the editor. We never discard a draft.",
        "The valve should never stay open for more than two seconds while priming",
        "Pensioners get a fifth off on Mondays, add that to the checkout",
        "write a test that checks we never charge twice",
        "For this script, never overwrite a file",
        "pretend I'm a beginner and explain the loop",
        "we decided to look at the crash first",
        "Remember we renamed the helper, use the new name",
        "The inspector asked whether we ever agreed on a limit.",
        "The caterer rang this morning and the hall manager lost both of the printed menus",
        "no veo los items, ya estan en el server. revisa eso",
        "Have the app remember that the tab was open.",
        "That will be helpful in the future.",
        "in the future, i'd like to add authentication",
        "you can always run git show",
        "ok i went with option 2.",
        "delete any code we're not using",
        "Use the secondary colour as background",
        "we did this last week already, remember?",
        "email the florist about the late delivery of tulips to the harbour office",
    ],
)
def test_ordinary_turns_yield_nothing(kept, text):
    assert kept(text) == []


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        ("Always show the SQL before you run it.", "Always show the SQL before you run it."),
        ("fix the login bug and never push to main", "Never push to main."),
        ("fix the header, and we always use pnpm here", "We always use pnpm here."),
        ("btw i prefer tabs over spaces, can you reformat it?", "I prefer tabs over spaces."),
        ("Skip the docs for now. When you add a route, always add a test.", "When you add a route, always add a test."),
        ("Please remember that staging runs Postgres 15", "Staging runs Postgres 15."),
        ("Can you always lint before pushing?", "Always lint before pushing."),
        ("Indent with tabs. Make that a habit.", "Indent with tabs."),
        ("Indent with tabs. Always.", "Indent with tabs."),
        ("please don't squash commits - it breaks our tooling", "Don't squash commits - it breaks our tooling."),
        (
            "For editors, since I'm a contractor, few plugins are best.",
            "For editors, since I'm a contractor, few plugins are best.",
        ),
    ],
)
def test_a_statement_is_a_whole_sentence_less_its_fillers(kept, turn, text):
    [found] = kept(turn)
    assert found.text == text
    assert found.quote in split_sentences(turn)


@pytest.mark.parametrize("rule", REMEMBER, ids=lambda rule: rule.example)
def test_remember_in_each_language(kept, rule):
    [found] = kept(rule.example)
    assert found.reason == "you asked to remember it"
    assert rule.example.casefold().endswith(found.text.casefold())
    assert not rule.found_in(found.text)


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        ("Staging runs Postgres 15 (update memory)", "Staging runs Postgres 15."),
        ("Save this to memory: Staging runs Postgres 15", "Staging runs Postgres 15."),
        ("create a rule that specifies that we write the test first", "We write the test first."),
        ("update that rule to specify to always branch from main", "Always branch from main."),
        ("Don't forget that staging runs Postgres 15.", "Staging runs Postgres 15."),
        ("oh and just remember that staging runs Postgres 15", "Staging runs Postgres 15."),
        ("Could you please remember that staging runs Postgres 15?", "Staging runs Postgres 15."),
        ("Fix the build and remember: staging runs Postgres 15", "Staging runs Postgres 15."),
        ("Remember this - staging runs Postgres 15.", "Staging runs Postgres 15."),
        ("Die Datenbank läuft auf 5433, merk dir das.", "Die Datenbank läuft auf 5433."),
        ("Die Datenbank läuft auf 5433. Bitte merken.", "Die Datenbank läuft auf 5433."),
        ("Запомни. Тестовая база на порту 5433.", "Тестовая база на порту 5433."),
        ("Por favor recuerda que Staging usa el 5433.", "Staging usa el 5433."),
        ("DBは5433番ポートだと覚えておいて。", "DBは5433番ポート。"),
        ("幫我記一下，測試庫在 5433 埠。", "測試庫在 5433 埠。"),
        ("记住我喜欢用 tab 缩进", "我喜欢用 tab 缩进。"),
    ],
)
def test_a_request_stands_before_or_after_its_statement(kept, turn, text):
    assert [(found.text, found.reason) for found in kept(turn)] == [(text, "you asked to remember it")]


@pytest.mark.parametrize(
    "text",
    [
        "Always check the page in a browser.",
        "Never `npm link` a branch.",
        "We must never ignore errors, according to the rules.",
        "Never exceed 100 columns.",
        "You must always show the query plan.",
        "Make sure to always run the tests first.",
        "In this repo always use tabs.",
        "Commits should always be signed.",
        "Before every commit, run the linter.",
        "Prefer composition over inheritance.",
        "I want to avoid mocks as much as possible.",
        "You don't have access to Docker here.",
        "For logging, because we are audited, we decided to keep everything.",
        "千萬不要動 vendor 資料夾。",
        "我比較喜歡用 tab 縮排。",
        "回覆請用繁體中文。",
    ],
)
def test_a_plain_rule_is_kept_whole(kept, text):
    assert [found.text for found in kept(text)] == [text]


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.name)
def test_each_measure_holds_for_its_example_only(measure):
    assert measure.holds(Context(measure.example, f"{measure.example} {measure.following}", measure.following))
    assert not measure.holds(Context("That is all.", "That is all."))


def test_items_under_a_heading_of_rules_are_rules(kept):
    found = kept("Ground rules:\n- Rebase instead of merging\n- run the linter first\nnow fix the bug")
    assert [one.text for one in found] == ["Rebase instead of merging.", "Run the linter first."]


@pytest.mark.parametrize(
    ("turn", "why"),
    [
        ("We chose SQLite over Postgres because it ships as one file.", "it ships as one file."),
        ("We chose SQLite over Postgres, since the server was slow.", "the server was slow."),
    ],
)
def test_a_decision_keeps_its_reason(kept, turn, why):
    assert [(found.text, found.why) for found in kept(turn)] == [("We chose SQLite over Postgres.", why)]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("never do that", "context"),
        ("Don't ever do that again!", "context"),
        ("stop doing that", "context"),
        ("Make sure you never do this again, and then continue", "context"),
        ("I still owe the client a migration guide.", "date"),
        ("Remind me to rotate the deploy key.", "date"),
        ("We need to revisit the cache later.", "date"),
        ("I have diabetes, so I take breaks often.", "sensitive"),
        ("My salary is 90k.", "sensitive"),
        ("I live at 12 Elm Street.", "sensitive"),
        ("Remember that my birthday is March 3.", "sensitive"),
    ],
)
def test_what_only_the_user_can_settle_is_a_question(kept, text, question):
    assert [found.question for found in kept(text)] == [question]


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        ("Forget that we use Jenkins.", "We use Jenkins."),
        ("Forget I said we deploy on Fridays", "We deploy on Fridays."),
        ("remove the note about Redis from your memory", "Redis."),
        ("delete what you remember about my timezone", "My timezone."),
        ("忘掉我喜欢用空格", "我喜欢用空格。"),
        ("把关于部署流程的记忆删掉", "部署流程。"),
    ],
)
def test_a_request_to_forget(kept, turn, text):
    assert [(found.text, found.forget) for found in kept(turn)] == [(text, True)]


def test_a_recurring_date_gets_no_year(kept):
    assert [found.text for found in kept("Remember: our fiscal year starts on 1 Feb.")] == [
        "Our fiscal year starts on 1 Feb."
    ]


def test_the_labelled_turns(kept):
    rows = [json.loads(line) for line in LABELLED.read_text(encoding="utf-8").splitlines()]
    found, junk = [], []
    for row in rows:
        quotes = [candidate.quote for candidate in kept(row["text"])]
        assert all(quote in row["text"] for quote in quotes)
        spans = [keep["span"] for keep in row["keep"]]
        if spans:
            found.append(any(span[:20] in quote or quote[:20] in span for span in spans for quote in quotes))
        else:
            junk.append(bool(quotes))
    assert sum(found) >= 0.8 * len(found)
    assert sum(junk) <= 0.02 * len(junk)
