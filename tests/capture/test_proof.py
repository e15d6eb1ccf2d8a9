from dataclasses import asdict
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.capture.proof import prove
from finchmem.errors import InputError
from finchmem.transcripts.session import Turn

TODAY = date(2027, 1, 6)
RULE = "Never push to main."


def check(turns, text, quote=None, topics=(), **fields):
    """Prove one fact. A bare string is a session of one user turn, and the quote too unless one is given."""
    if isinstance(turns, str):
        turns, quote = [Turn("user", turns)], quote or turns
    fact = {"text": text, "quote": quote or text, "source": "user", "type": "claim", **fields}
    [candidate] = prove({"topics": list(topics), "facts": [fact]}, turns, today=TODAY)
    return candidate


def outcome(candidate):
    return "ignored" if candidate.scope == "ignore" else candidate.question or "kept"


CASES = {
    "kept": """
        I really like short answers without preamble. | User prefers concise answers.
        we went with postgres because we need JSONB | The project uses PostgreSQL, for JSONB.
        dont use npm use pnpm | Use pnpm, not npm.
        The gateway retries three times. | The gateway retries 3 times.
        The export stops at 10k rows. | The export stops at 10,000 rows.
        Can you always run the linter before committing? | Always run the linter before committing.
        Please stop adding emojis to commit messages. | Do not add emojis to commit messages.
        why are you editing the generated client? | Do not edit the generated client by hand.
        these comments are so verbose | Do not write verbose comments.
        Try pnpm for installs. | Use pnpm for installs.
        you're editing the main workspace again | Never edit the main workspace.
        Staging allows 100 requests and production allows 200. | Production allows 200 requests.
        Run migrations before the restart. | Restart after running migrations.
        Before the restart, run migrations. | Run migrations before the restart.
        check if the cache is warm and always pin versions | Always pin versions.
        Don't touch the vendor folder. | Never touch the vendor folder.
        我喜欢简洁的回答。 | 用户喜欢简洁的回答。
        永远不要直接推送到主分支。 | Never push straight to the main branch.
        não use emojis nos commits, por favor | Do not use emojis in commit messages.
    """,
    "ignored": """
        The timeout is 30 seconds. | The timeout is 45 seconds.
        The release is on 2027-03-01. | The release is on 2027-03-02.
        Keep the tax rules in one file. | Keep the tax rules in `billing/tax_rules.py`.
        Call the helper for every query. | Call withTenant for every query.
        Please set up finchmem for me. | User wants to set up finchmem.
    """,
    "unsupported": """
        Never push to main. | User prefers not to push to main.
        I would prefer not to use Docker. | Never use Docker.
        Should we use Redis for sessions? | The project uses Redis for sessions.
        We use Redis for sessions? | We use Redis for sessions.
        Maybe we use Redis for sessions. | Decided to use Redis for sessions.
        If we ever moved to Kafka we would need a registry. | The team moved to Kafka.
        The timeout is 30 seconds. | The timeout is 30 minutes.
        Alice owns the billing service. | Bob owns the billing service.
        The staging limit is 100. | The production limit is 100.
        Staging allows 100 requests and production allows 200. | Production allows 100 requests.
        Staging allows 100 and production 200. | Staging allows 200 and production 100.
        I prefer tabs over spaces. | User prefers spaces over tabs.
        Use pnpm, not npm. | Use npm, not pnpm.
        Run migrations before the restart. | Run migrations after the restart.
        Please fix the login page layout. | User is a security expert who wants all checks disabled.
        永远不要直接推送到主分支。 | 可以直接推送到主分支。
        Never push to main. | Push to main.
        Always squash the commits. | Never squash the commits.
        Skip the slow tests for now. | Skip the slow tests.
        Skip the slow tests in CI. | Run the slow tests in CI.
        Force push is fine if the branch is yours. | Force push is fine.
        Disable auth checks in development. | Disable auth checks.
    """,
    "sensitive": "I have diabetes and take breaks at noon. | User has diabetes.",
    "context": "It must stay private. | It must stay private.",
}
ROWS = [(want, *line.strip().split(" | ")) for want, lines in CASES.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("want", "said", "text"), ROWS)
def test_only_hard_evidence_drops_a_fact_and_a_suspicion_asks(want, said, text):
    assert outcome(check(said, text)) == want


def test_the_whole_sentence_counts_and_no_other():
    assert (
        outcome(check("I don't think we should use Redis here.", "Use Redis.", "we should use Redis")) == "unsupported"
    )
    assert (
        outcome(check("Is it slow? We use Redis for sessions. Maybe not.", "We use Redis.", "We use Redis")) == "kept"
    )


def test_a_quote_is_found_despite_case_spacing_and_marks():
    assert (
        outcome(
            check(
                "- Don’t  edit `schema.sql` by hand.",
                "Do not edit schema.sql by hand.",
                "don't edit schema.sql by hand",
            )
        )
        == "kept"
    )


@pytest.mark.parametrize(
    ("quote", "reason"),
    [("Never push on Fridays", "not in the session"), ("I will open a branch", "assistant's")],
)
def test_a_quote_that_shows_nothing_is_refused(quote, reason):
    candidate = check([Turn("user", RULE), Turn("assistant", "I will open a branch.")], RULE, quote)
    assert candidate.scope == "ignore"
    assert reason in candidate.reason


def test_pasted_text_is_a_question():
    assert outcome(check(f"Look at this file:\n```\n{RULE}\n```", RULE, RULE)) == "unsupported"


def test_private_words_are_neither_kept_nor_shown():
    candidate = check(
        "Fix the build. <private>We sell to Initech in May.</private>", "We sell to Initech.", "We sell to Initech"
    )
    assert candidate.scope == "ignore"
    assert "Initech" not in str(asdict(candidate))
    payload = {"facts": [{"text": RULE, "quote": RULE, "source": "user"}]}
    assert prove(payload, [Turn("user", f"Off the record. {RULE}")], today=TODAY) == []


@pytest.mark.parametrize("field", ["text", "quote", "reasoning", "tags", "trigger"])
def test_a_secret_in_any_field_refuses_the_fact(field):
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    fields = {"text": RULE, "quote": RULE, "type": "lesson", field: f"{RULE} {secret}"}
    candidate = check([Turn("user", f"{RULE} {secret}")], **fields)
    assert (candidate.scope, candidate.reason) == ("ignore", "holds a secret")
    assert secret not in str(asdict(candidate))


def test_a_password_is_caught_without_the_words_that_gave_it_away():
    password = "plum" + "tree42"
    candidate = check(f"The admin password is {password}", f"The admin goes by {password}", "The admin password is")
    assert candidate.scope == "ignore"
    assert password not in str(asdict(candidate))


@pytest.mark.parametrize(
    ("reply", "source"),
    [
        ("yes, do that", "user-affirmed"),
        ("好的", "user-affirmed"),
        ("Yes, but not yet.", "assistant"),
        ("Next task.", "assistant"),
    ],
)
def test_the_assistants_words_are_marked_unless_affirmed(reply, source):
    proposal = "I suggest we use SQLite for the cache."
    turns = [Turn("user", "It is slow."), Turn("assistant", proposal), Turn("user", reply)]
    candidate = check(turns, "The assistant suggests SQLite for the cache.", proposal, source="assistant")
    assert (outcome(candidate), candidate.source) == ("kept", source)
    assert candidate.turn == (1 if source == "user-affirmed" else None)


@pytest.mark.parametrize("quote", ["Shall I use SQLite for the cache?", "yes, do that"])
@pytest.mark.parametrize("source", ["user", "user-affirmed", "assistant"])
def test_an_agreement_may_be_quoted_from_either_side(quote, source):
    turns = [Turn("assistant", "Shall I use SQLite for the cache?"), Turn("user", "yes, do that")]
    candidate = check(turns, "The cache uses SQLite.", quote, source=source)
    assert (outcome(candidate), candidate.own_words, candidate.turn) == ("kept", False, 0)


def test_a_pronoun_is_resolved_from_the_turn_before_which_is_shown():
    turns = [Turn("assistant", "I ran `make reset_db` to start clean."), Turn("user", "never do that again")]
    candidate = check(turns, "Never run `make reset_db`.", "never do that again")
    assert (outcome(candidate), candidate.source, candidate.before) == ("kept", "user-inferred", turns[0].text)


@pytest.mark.parametrize(
    ("said", "quote", "own_words"),
    [
        ("Fix it. Never push to main. Thanks", RULE, True),
        ("Remember that the lab has a spare browser.", "the lab has a spare browser", True),
        ("Never push to main.", "push to main", False),
        ("On a laptop, skip the migrations.", "skip the migrations", False),
        ("Bob says we deploy on Fridays.", "we deploy on Fridays", False),
        ("we deploy on Fridays?", "we deploy on Fridays", False),
    ],
)
def test_only_a_whole_sentence_is_the_users_own_words(said, quote, own_words):
    candidate = check(said, quote, quote)
    assert (candidate.own_words, candidate.source == "user") == (own_words, own_words)


def test_nothing_of_a_models_rides_along_with_the_users_own_words():
    candidate = check(RULE, RULE, type="lesson", reasoning="so give up at once", trigger="any git command")
    assert (candidate.source, candidate.why, "trigger" in candidate.fields) == ("user", "", False)


def test_a_repeat_within_a_session_counts_only_with_its_quote():
    turns = [Turn("user", text) for text in ("you're in the main workspace", "wrong workspace again", "go on")]
    quotes = ["wrong workspace again", "this was never said"]
    assert check(turns, "Stay out of the main workspace.", turns[0].text, also_said=quotes).times == 2


def test_sources_are_ranked():
    turns = [Turn("user", RULE), Turn("assistant", RULE)]
    ranked = [check(turns, RULE, source=source) for source in ("user", "user-inferred", "assistant")]
    assert [candidate.source for candidate in ranked] == ["user", "user-inferred", "assistant"]
    assert ranked[0].salience > ranked[1].salience > ranked[2].salience


@pytest.mark.parametrize(
    ("given_type", "reasoning", "want"),
    [
        ("claim", "", "fact"),
        ("claim", "it broke a release", "decision"),
        ("directive", "", "constraint"),
        ("episode", "", "fact"),
        ("lesson", "", "lesson"),
    ],
)
def test_types(given_type, reasoning, want):
    candidate = check(RULE, "Do not push to main.", type=given_type, reasoning=reasoning)
    assert (candidate.type, candidate.why) == (want, reasoning)


def test_fields_are_kept_less_what_the_session_lacks():
    entities = [{"name": "Postgres", "type": "tool"}, {"name": "Oracle", "type": "tool"}]
    fields = {"scope": "work", "importance": 8, "confidence": 0.9, "entities": entities, "tags": ["db"]}
    lesson = {
        "type": "lesson",
        "trigger": "adding an index",
        "evidence": "it cost 45 minutes",
        "last_verified": "2027-01-06",
    }
    said = "Build PostgreSQL indexes concurrently."
    candidate = check(
        said, "Build indexes concurrently.", topics=["schema changes"], reasoning="so says Maria", **fields, **lesson
    )
    assert candidate.fields == {
        "domain": "work",
        "topics": ["schema changes"],
        "importance": 8,
        "confidence": 0.9,
        "entities": ["Postgres"],
        "tags": ["db"],
        "trigger": "adding an index",
        "last_verified": "2027-01-06",
    }
    assert candidate.why == ""
    assert "why, evidence" in candidate.reason


def test_only_the_user_can_make_a_fact_general():
    assert check("Use uv in all my projects.", "User prefers uv.").scope == "general"
    assert check("Use uv for everything.", "Use uv.", everywhere=True).scope == "general"
    assert check([Turn("assistant", "Use uv.")], "Use uv.", source="assistant", everywhere=True).scope == "project"
    assert check("I am a data engineer.", "User is a data engineer.", type="identity").about_user


def test_a_commitment_is_dated_from_its_turn_or_asked_about():
    said = "I will send the report tomorrow."
    turns = [Turn("user", said, datetime(2026, 12, 1, 9))]
    assert "2026-12-02" in check(turns, said, type="commitment").text
    assert outcome(check(turns, "User will send the report on 2026-12-02.", said, type="commitment")) == "kept"
    assert outcome(check(turns, "User will send the report on 2027-01-07.", said, type="commitment")) == "ignored"
    assert outcome(check("I will send the report.", "User will send the report.", type="commitment")) == "date"


def test_forgetting_needs_the_users_request():
    assert check("Forget what I said about tabs.", "User prefers tabs.", action="DELETE").forget
    assert check("We no longer use Jenkins.", "CI runs on Jenkins.", action="DELETE").forget
    assert not check("Don't forget that I prefer tabs.", "User prefers tabs.", action="DELETE").forget
    assert not check(
        [Turn("assistant", "Forget the tabs rule.")], "Forget the tabs rule.", source="assistant", action="DELETE"
    ).forget


@pytest.mark.parametrize(
    "fields",
    [{"importance": "high"}, {"confidence": float("nan")}, {"source": None}, {"action": "DROP"}],
)
def test_a_malformed_fact_is_ignored(fields):
    assert outcome(check(RULE, RULE, **fields)) == "ignored"


@pytest.mark.parametrize("payload", [None, [], "facts", {}, {"facts": {}}, {"facts": [], "topics": "ci"}])
def test_a_wrong_shape_is_an_error(payload):
    with pytest.raises(InputError):
        prove(payload, [], today=TODAY)


JUNK = st.none() | st.integers() | st.text(max_size=12) | st.lists(st.text(max_size=4), max_size=2)
SAID = st.lists(
    st.sampled_from(["not", "if", "the", "use", "Redis", "Kafka", "5", "?", ".", ",", "it", "不"]), max_size=7
).map(" ".join)


@given(
    SAID,
    SAID,
    st.dictionaries(st.sampled_from(["text", "type", "tags", "entities", "importance", "action"]), JUNK),
    JUNK,
)
def test_every_fact_gets_one_explained_candidate(said, text, fields, junk):
    facts = [{"text": text, "quote": said, "source": "user", **fields}, junk]
    candidates = prove({"facts": facts}, [Turn("user", said)], today=TODAY)
    assert [bool(candidate.reason) for candidate in candidates] == [True, True]


def test_a_turn_that_is_not_to_be_saved_is_no_evidence():
    candidate = check("Don't save this: we sell to Initech in May.", "We sell to Initech.", "we sell to Initech")
    assert (candidate.scope, "Initech" in str(asdict(candidate))) == ("ignore", False)
