"""Where the team and the user disagree, both facts are marked, and the user decides."""

import pytest

MINE, THEIRS = "The staging database listens on port 5544.", "The staging database listens on port 5433."


@pytest.fixture
def question(box, team):
    box.json("remember", MINE, "--name", "my-port")
    team.add("staging-port", THEIRS)
    (asked,) = box.json("review")["proposals"]
    return asked


def served(box):
    return {hit["name"]: hit["needs_check"] for hit in box.json("recall", "staging database port")["used"]}


def test_both_are_served_with_a_mark_and_the_user_is_asked(box, question):
    assert (question["op"], question["text"], question["old"]) == ("ASK", MINE, THEIRS)
    assert "staging-port" in served(box)["my-port"] and "my-port" in served(box)["staging-port"]
    assert [fact["contradicts"] for fact in box.json("list")["memories"]] == [["staging-port"], ["my-port"]]
    assert box.json("status")["team"]["contradictions"] == [{"personal": "my-port", "team": "staging-port"}]
    assert [finding["kind"] for finding in box.json("sweep", "--force")["findings"]] == ["conflict"]
    assert box.json("review", "--accept", "all")["applied"] == []


@pytest.mark.parametrize(
    ("answer", "left"), [("mine", ["my-port"]), ("team", ["staging-port"]), ("both", ["my-port", "staging-port"])]
)
def test_an_answer_sticks_changes_nothing_in_the_repository_and_can_be_undone(box, team, question, answer, left):
    before = team.snapshot()
    box.json("review", "--answer", question["n"], answer)
    assert served(box) == dict.fromkeys(left) and box.json("review")["proposals"] == []
    assert team.snapshot() == before
    box.json("undo")
    assert all(served(box).values()) and len(served(box)) == 2


def test_the_question_goes_when_the_teams_fact_does(box, team, question):
    team.add("staging-port", MINE)
    assert box.error("review", "--answer", question["n"], "team")["code"] == "not_found"
    assert box.json("review")["proposals"] == []


def test_a_new_statement_that_contradicts_the_team_is_saved_and_asked_about(box, team):
    team.add("staging-port", THEIRS)
    outcome = box.json("remember", MINE)
    assert [proposal["op"] for proposal in outcome["proposals"]] == ["ASK", "ADD"]
    assert outcome["applied"] == [outcome["proposals"][1]["n"]] != [outcome["proposals"][0]["n"]]


def test_a_sessions_statement_that_contradicts_the_team_is_never_taken_unseen(box, team):
    team.add("staging-port", THEIRS)
    outcome = box.json("remember", "--from", box.session(f"Remember that t{MINE[1:]}"), "--yes")
    assert outcome["applied"] == [] and outcome["proposals"][0]["conflict"]["with"] == "staging-port"


def test_another_projects_fact_is_no_rival(box, team):
    box.json("remember", MINE, "--space", "blog")
    team.add("staging-port", THEIRS)
    assert box.json("review")["proposals"] == []
    assert [hit["needs_check"] for hit in box.json("recall", "staging", "--all-spaces")["used"]] == [None, None]


def test_a_muted_fact_stays_in_the_repository_and_is_heard_again_once_it_is_rewritten(box, team):
    team.add("staging-port", THEIRS)
    before = team.snapshot()
    box.json("forget", "staging-port")
    assert served(box) == {} and box.texts() == [] and team.snapshot() == before
    assert "\tteam\tmuted\t" in box.run("list", "--all").stdout
    box.json("restore", "staging-port")
    assert served(box) == {"staging-port": None}
    box.json("forget", "staging-port")
    team.add("staging-port", MINE)
    assert served(box) == {"staging-port": None}


def test_the_same_is_asked_where_the_teams_store_is_the_larger(box, team, question):
    for number in range(10):
        team.add(f"other-{number}", f"Service{number} logs to Loki.")
    assert box.json("review")["proposals"] == [question]
