import shutil
import subprocess

import pytest
from commits import commit

from finchmem.store.store import Store
from finchmem.store.writing.applier import apply
from finchmem.sweep.evidence.checking import check
from finchmem.sweep.evidence.citations import citations
from finchmem.sweep.evidence.quick import contradictions
from finchmem.sweep.evidence.versions import allows
from finchmem.transcripts.hosts import claude_name


def move(box, old, new):
    box.git("mv", old, new)
    commit(box, {})


@pytest.fixture
def shop(box):
    box.project()
    names = ["src/app.py", "src/pay.py", "src/tax.py", "lib/jobs/a.py", "lib/jobs/b.py", "local.env", "-x*.py"]
    commit(box, {name: f"{name}\n" * 9 for name in names})
    box.git("rm", "-q", "src/tax.py", "local.env")
    commit(box, {".gitignore": "local.env\n"})
    move(box, "src/pay.py", "src/billing.py")
    move(box, "src/billing.py", "src/invoices.py")
    move(box, "lib/jobs", "lib/tasks")
    return box


def checked(box, text=None):
    if text:
        box.add_fact("claim", text, space="shop")
    with Store(box.store) as store:
        return check(store, box.cwd)


def quick(box):
    with Store(box.store) as store:
        return contradictions(store, store.cache.facts(), box.cwd)


@pytest.mark.parametrize(
    ("text", "verdict", "evidence"),
    [
        ("Tax rates live in `src/tax.py:12`.", "EXPIRED", "src/tax.py was deleted in"),
        ("税率在src/tax.py里。", "EXPIRED", "src/tax.py was deleted in"),
        ("Payments start in ./src/pay.py.", "SUPERSEDED", "renamed to src/invoices.py"),
        ("Workers live in lib/jobs/.", "SUPERSEDED", "renamed to lib/tasks/"),
        ("Payments start in pay.py.", "SUPERSEDED", "renamed to src/invoices.py"),
        ("Rates are in tax.py.", "NEEDS USER", "may mean src/tax.py"),
    ],
)
def test_what_the_repository_contradicts(shop, text, verdict, evidence):
    (finding,), _ = checked(shop, text)
    assert (finding.kind, finding.verdict, finding.line) == ("evidence", verdict, 7)
    assert evidence in finding.text
    assert bool(quick(shop)) == (verdict != "NEEDS USER" and "/" in text)


@pytest.mark.parametrize(
    "text",
    [
        "We removed src/tax.py in May.",
        "src/tax.py no longer exists.",
        "Rates: ~~src/tax.py~~ the database.",
        "## History\nRates in src/tax.py.",
        "The upstream project keeps rates in src/tax.py.",
        "Reports go to out/report.csv and/or stdout.",
        "See https://example.org/src/tax.py for rates.",
        "Settings are in local.env.",
        "Rates are in ../shop/src/tax.py or /opt/src/tax.py.",
        "Check `src/*.py`, `:(glob)src/t*` and `--output=src/x`.",
        "The race was fixed in commit 1a2b3c4d.",
        "The session id is 1a2b3c4d.",
    ],
)
def test_no_alarm(shop, text):
    assert checked(shop, text)[0] == []
    assert quick(shop) == {}


def test_what_holds_is_counted_and_nothing_is_written(shop):
    head = shop.git("rev-parse", "HEAD").strip()
    shop.add_fact("elsewhere", "It starts in src/tax.py.", space="blog")
    shop.add_fact("general", "It starts in src/tax.py.")
    before = {file: file.read_bytes() for file in shop.cwd.rglob("*") if file.is_file()}
    found, notes = checked(shop, f"It starts in src/app.py, since commit {head}.")
    assert found == []
    assert notes == [
        "blog: not checked, no git checkout here",
        "shop: citations intact in 1 file, which does not prove what they say",
    ]
    assert {file: file.read_bytes() for file in shop.cwd.rglob("*") if file.is_file()} == before


def test_work_in_progress_is_no_alarm(shop):
    shop.git("rm", "-q", "src/app.py")
    assert checked(shop, "It starts in src/app.py.")[0] == []


def test_a_shallow_clone_is_not_checked(shop):
    clone = shop.home / "clones" / "shop"
    shop.git("clone", "-q", "--depth=1", shop.cwd.as_uri(), clone)
    shop.cwd = clone
    assert checked(shop, "Rates are in src/tax.py.") == (
        [],
        ["shop: not checked, since the clone is shallow (`git fetch --unshallow` mends that)"],
    )


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Payments start in `src/pay.py`.", ["Payments start in `src/invoices.py`."]),
        ("We use Node 18 for builds.", ["We use Node 20 for builds."]),
        ("Tax rates live in src/tax.py.", []),
    ],
)
def test_a_proposal_mends_it(shop, text, after):
    commit(shop, {".nvmrc": "v20.11.0\n"})
    (finding,), _ = checked(shop, text)
    with Store(shop.store) as store:
        apply(store, finding.proposals)
    assert shop.texts() == after
    assert checked(shop)[0] == []


@pytest.mark.parametrize(
    ("manifest", "content", "stale", "true"),
    [
        ("package.json", '{"dependencies": {"react": "^18.2.0"}}', "React 17", "React 18.3"),
        ("apps/web/package.json", '{"dependencies": {"next": "14.1.0"}}', "Next.js 13", "next@14"),
        ("package.json", '{"dependencies": {"react": "19", "lucide-react": "0.5"}}', "React 18", "Lucide React 0.5"),
        ("package.json", '{"packageManager": "pnpm@9.1.0+sha1.a"}', "pnpm 8", "pnpm v9"),
        ("pyproject.toml", '[project]\nrequires-python = ">=3.11"', "Python 3.9", "Python 3.13"),
        ("pyproject.toml", '[project]\ndependencies = ["Django>=4.2,<5"]', "Django 5.0", "Django 4.2"),
        ("pyproject.toml", '[tool.poetry.dependencies]\nflask = {version = "^3.0"}', "Flask 2.3", "Flask 3.1"),
        ("requirements-dev.txt", "pytest[x]==8.1.1 ; os_name=='nt'", "pytest 7.4", "pytest 8.1"),
        ("go.mod", "go 1.22\nrequire (\n\tgithub.com/go-chi/chi/v5 v5.0.1\n)", "chi v4", "Go 1.22"),
        ("Cargo.toml", '[dependencies]\naxum = "0.7"', "axum 0.8", "axum 0.7.5"),
        (".python-version", "3.12.1", "Python 3.11", "Python 3.12"),
        (".tool-versions", "nodejs 20.1.0", "Node.js 22", "Node 20"),
    ],
)
def test_a_version_against_its_manifest(box, manifest, content, stale, true):
    box.project()
    commit(box, {manifest: content})
    assert [finding.verdict for finding in checked(box, f"The project uses {stale}.")[0]] == ["SUPERSEDED"]
    assert bool(quick(box)) == ("/" not in manifest)
    found, notes = checked(box, f"The project uses {true}.")
    assert (found, "citations intact" in notes[0]) == ([], True)


@pytest.mark.parametrize(
    "text",
    [
        "Upgrade to React 19 in spring.",
        "React 16+ is needed.",
        "We were on React 16.",
        "Plan the next 3 steps.",
        "Do the next 3 steps.",
        "React 17 breaks the editor.",
        "Use Node 18 or later.",
    ],
)
def test_a_bound_a_wish_or_a_count_cites_no_version(text):
    assert [cited for cited in citations(text) if cited.kind == "version"] == []


@pytest.mark.parametrize(
    ("wanted", "version", "answer"),
    [
        ("~1.2.3", "1.3", False),
        ("~=1.2", "1.9", True),
        ("^17 || ^18", "18", True),
        ("<4.1", "4", True),
        ("18.x", "18.2", True),
        ("lts/iron", "18", None),
        ("1.0 - 2.0", "3", None),
    ],
)
def test_ranges(wanted, version, answer):
    assert allows(wanted, version) is answer


def test_a_linked_or_broken_manifest_is_not_read(box):
    box.project()
    (box.home / "outside").write_text("20\n")
    (box.cwd / ".nvmrc").symlink_to(box.home / "outside")
    commit(box, {"package.json": '{"engines": 3}', "pyproject.toml": "[["})
    assert checked(box, "We use Node 18.") == ([], [])


def test_recall_starts_no_process_while_every_path_is_there(shop, monkeypatch):
    shop.add_fact("claim", "It starts in src/app.py, on Node 18, since commit 1a2b3c4d.", space="shop")
    monkeypatch.setattr(subprocess, "run", None)
    assert quick(shop) == {}


def test_without_git_nothing_is_claimed(shop, monkeypatch):
    checked(shop, "Tax rates live in src/tax.py.")
    monkeypatch.setenv("PATH", "")
    assert checked(shop) == ([], ["shop: not checked, since git is not installed"])


@pytest.mark.parametrize("inside", [True, False])
def test_a_claude_folder_is_checked_against_its_project(shop, inside):
    projects = shop.home / ".claude" / "projects"
    shop.store = shop.cwd / ".claude" / "memory" if inside else projects / claude_name(shop.cwd) / "memory"
    shop.write("MEMORY.md", "# Notes\n- Tax rates live in src/tax.py.\n")
    with Store(shop.store) as store:
        assert [(finding.path, finding.line) for finding in check(store, None)[0]] == [("MEMORY.md", 2)]
        shutil.rmtree(shop.cwd / ".git")
        assert check(store, None) == ([], ["this store: not checked, no git checkout here"])


def test_recall_serves_a_fact_that_the_user_kept_against_the_evidence(shop):
    (finding,), _ = checked(shop, "Tax rates live in src/tax.py.")
    assert quick(shop)
    with Store(shop.store) as store:
        apply(store, [], finding.proposals)
    assert quick(shop) == {}
