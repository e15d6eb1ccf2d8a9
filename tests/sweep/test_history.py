"""What history proves against a line, what it only makes suspect, and when it cannot say."""

import contextlib
import os
import subprocess

import pytest
from commits import commit, found, swept

from finchmem.sweep.evidence import repository
from finchmem.sweep.evidence.claims import Claim
from finchmem.sweep.evidence.rewritten import line_now
from finchmem.sweep.evidence.suspects import is_open_status
from finchmem.sweep.evidence.vocabulary import absent_names

CART = "import os\n\ndef compute_tax(cart):\n    return cart.total * float(os.environ['TAX_RATE'])\n"
RENAMED = CART.replace("compute_tax", "tax_for")


def numbered(word, count=30):
    return "".join(f"{word}_{number} = {number}\n" for number in range(count))


@pytest.fixture
def shop(box):
    box.project()
    commit(box, {"src/cart.py": CART, "AGENTS.md": "# Shop\r\n\r\n- Tax comes from `compute_tax()`.\r\n"})
    return box


def test_each_kind_of_citation_is_proved_with_its_commit_and_new_name(box):
    box.project()
    notes = """\
- Call `cart.compute_tax()`, with TAX_RATE set.
- Check with `npm run lint`, `make seed` and `just ship`.
- The limit is set at src/limits.py:10-12, and the floor in `src/limits.py` (line 25).
- Pass `--dry-run` first.

```sh
pnpm build
```
"""
    before = {
        "src/cart.py": CART + "FLAGS = ['--dry-run']\n",
        "src/limits.py": numbered("limit"),
        "package.json": '{"scripts": {"lint": "eslint .", "build": "tsc"}}',
        "Makefile": "seed: db\n\t./seed.sh\n",
        "justfile": "ship target:\n  ./ship.sh\n",
    }
    commit(box, before | {"AGENTS.md": notes})
    after = {
        "src/cart.py": RENAMED.replace("TAX_RATE", "SHOP_TAX_RATE"),
        "src/limits.py": numbered("other", 8) + numbered("limit", 20),
        "package.json": '{"scripts": {"check": "eslint .", "build": "tsc -b"}}',
        "Makefile": "# seed is no more\n",
        "justfile": "release target:\n  ./ship.sh\n",
        "CHANGELOG.md": "compute_tax and --dry-run are gone.",
    }
    removal = commit(box, after)
    commit(box, {"src/more.py": "pass\n"})
    proofs = found(swept(box))
    assert all(removal in text for _, text in proofs)
    assert sorted((line, text.split(" in ")[0], text.partition("probably ")[2]) for line, text in proofs) == [
        (1, "`TAX_RATE` was removed from src/cart.py", "`SHOP_TAX_RATE` now"),
        (1, "`compute_tax` was removed from src/cart.py", "`tax_for` now"),
        (2, "the just target `ship` was removed from justfile", "`release` now"),
        (2, "the make target `seed` was removed from Makefile", ""),
        (2, "the script `lint` was removed from package.json", "`check` now"),
        (3, "src/limits.py:10-12 has moved to line 18; the file last changed", ""),
        (3, "what stood at src/limits.py:25 is gone; the file last changed", ""),
        (4, "`dry-run` was removed from src/cart.py", ""),
    ]


def test_a_new_name_changes_only_its_own_bytes_and_needs_its_number(shop):
    commit(shop, {"src/cart.py": RENAMED})
    (proposal,) = swept(shop)["proposals"]
    shop.run("review", "--store", "AGENTS.md", "--accept", "all")
    assert b"compute_tax" in (shop.cwd / "AGENTS.md").read_bytes()
    shop.json("review", "--store", "AGENTS.md", "--accept", proposal["n"])
    assert (shop.cwd / "AGENTS.md").read_bytes() == b"# Shop\r\n\r\n- Tax comes from `tax_for()`.\r\n"
    assert found(swept(shop)) == []


def test_a_name_is_followed_to_the_file_that_had_it_last(shop):
    commit(shop, {"src/cart.py": "", "src/tax.py": CART})
    assert "citations intact" in swept(shop)["notes"][0]
    removal = commit(shop, {"src/tax.py": "RATE = 1\n"})
    ((_, text),) = found(swept(shop))
    assert f"removed from src/tax.py in {removal}" in text
    commit(shop, {"src/back.py": CART})
    assert found(swept(shop)) == []


def test_what_was_never_the_codes_own_is_no_alarm(box):
    box.project()
    notes = """\
- Retry on `TimeoutError`, as `old_hint` says, with `never_here()`.
- We removed `drop_table`.
- Use `keep_rows`, not `drop_rows`.
- 2026-03-01: shipped `first_draft`.
"""
    code = "# old_hint\nexcept socket.TimeoutError: drop_table(drop_rows, first_draft, late_name)\n"
    commit(box, {"a.py": code, "b.py": "keep_rows = 1\n", "AGENTS.md": notes})
    commit(box, {"a.py": "pass\n"})
    commit(box, {"AGENTS.md": notes + "- Mind `late_name`.\n"})
    assert swept(box)["findings"] == []


@pytest.mark.parametrize(
    ("path", "code", "is_own"),
    [
        ("a.js", "if (timer) stopTimer(timer);", False),
        ("a.js", "import {\n  stopTimer,\n} from 'clock';\nconst all = [stopTimer];", False),
        ("a.js", "stopTimer.bind(null);\nreturn stopTimer(1);", False),
        ("a.py", "from clock import stopTimer\nhooks = [stopTimer]", False),
        ("a.vue", '<v-btn prepend-icon="stopTimer" />', False),
        (".roo/rules-code/code-rules", "Call stopTimer first", False),
        (".cursor/mcp.json", '{"env": {"stopTimer": ""}}', False),
        ("vendor/clock.js", "function stopTimer() {}", False),
        ("a.js", "function stopTimer() {}", True),
        ("a.ts", "class A {\n  stopTimer(id: number): void {\n  }\n}", True),
        ("a.js", "const [timer, stopTimer] = useState();", True),
        ("a.go", "func (c *Clock) stopTimer() error {", True),
        ("a.cs", "List<int> stopTimer(int id);", True),
        ("a.css", ".stopTimer { color: red }", True),
        (".claude/hooks/stop.py", "def stopTimer(): ...", True),
        (".github/workflows/ci.yml", "jobs:\n  stopTimer:", True),
    ],
)
def test_only_a_name_that_the_project_declared_is_proved(box, path, code, is_own):
    box.project()
    commit(box, {path: code + "\n", "AGENTS.md": "- End with `stopTimer`.\n"})
    commit(box, {path: None})
    assert len(found(swept(box))) == is_own


@pytest.mark.parametrize(
    ("heading", "sample", "is_proved"),
    [
        ("Tax", "def compute_tax(cart): ...", True),
        ("Tax", "total = compute_tax(cart)", False),
        ("The old way", "def compute_tax(cart): ...", False),
    ],
)
def test_a_sample_that_defines_a_name_is_a_copy_of_the_code(shop, heading, sample, is_proved):
    commit(shop, {"AGENTS.md": f"# {heading}\n\n```python\n{sample}\n```\n"})
    commit(shop, {"src/cart.py": RENAMED})
    assert len(found(swept(shop))) == is_proved


def test_a_component_has_its_name_from_its_file(box):
    box.project()
    commit(box, {"CartView.vue": "<p/>\n", "App.vue": "<CartView />\n", "AGENTS.md": "- Use `CartView`.\n"})
    commit(box, {"CartView.vue": None, "App.vue": "<p/>\n"})
    assert len(found(swept(box))) == 1


@pytest.mark.parametrize(
    ("after", "elsewhere", "successor"),
    [("SHOP_KEY_ID=1", "", "`SHOP_KEY_ID` now"), ("SHOP_KEY_ID=1", "SHOP_KEY_ID", ""), ("SHOP_KEEP=2", "", "")],
)
def test_a_new_name_is_not_another_thing(box, after, elsewhere, successor):
    box.project()
    commit(box, {".env.example": "SHOP_KEY=1\n", "a.py": f"read('{elsewhere}')\n", "AGENTS.md": "- Set SHOP_KEY.\n"})
    commit(box, {".env.example": after + "\n"})
    assert [text.partition("probably ")[2] for _, text in found(swept(box))] == [successor]


@pytest.mark.parametrize(("then", "proved"), [("1.26", [3]), ("1.22", [1, 3])])
def test_a_version_in_passing_is_the_projects_only_if_it_once_was(box, then, proved):
    box.project()
    notes = "- Routes use Go 1.22\n  patterns.\n- We build with Go 1.22.\n"
    commit(box, {"go.mod": f"module shop\n\ngo {then}\n", "AGENTS.md": notes})
    commit(box, {"go.mod": "module shop\n\ngo 1.27\n"})
    assert [line for line, _ in found(swept(box))] == proved


@pytest.mark.parametrize(
    "notes",
    [
        "- Write `tax_for`, not\n  `compute_tax`.\n",
        "- Write `tax_for` rather than `compute_tax`.\n",
        "- Edit src/tax.py, not src/cart.py.\n",
        "- Added `compute_tax` to the cart.\n",
        "# Tax\n\nSuccessfully built the tax step.\n\n## Parts\n- `compute_tax` in src/cart.py\n",
    ],
)
def test_a_counter_example_or_a_report_of_work_is_no_claim(shop, notes):
    commit(shop, {"AGENTS.md": notes}, "2026-01-05")
    commit(shop, {"src/cart.py": None}, "2026-02-01")
    assert found(swept(shop)) == []


@pytest.mark.parametrize(("name", "is_listed"), [("cart.md", True), ("cart-phase2.md", False)])
def test_the_loose_ends_of_a_phase_are_hints(box, name, is_listed):
    suspects_after(box, "# Cart\n\n## Next steps\n- Add refunds\n", {}, {}, f".serena/memories/{name}")
    screen = box.run("sweep", "--here", "--now", "2026-06-01").stdout
    assert ("open status" in screen, screen.startswith("Nothing is proved wrong.")) == (is_listed, not is_listed)


def test_a_line_keeps_its_age_through_a_rename_and_a_formatter(shop):
    commit(shop, {"src/cart.py": RENAMED})
    shop.git("mv", "AGENTS.md", "CLAUDE.md")
    commit(shop, {})
    commit(shop, {"CLAUDE.md": "# Shop\n\n\n*   Tax comes from `compute_tax()`.\n"})
    assert [line for line, _ in found(swept(shop, store="CLAUDE.md"))] == [4]


def test_a_fact_outside_the_repository_goes_by_its_day(box):
    box.project()
    box.git("checkout", "-q", "--orphan", "main-line")
    commit(box, {"src/cart.py": CART}, "2026-03-01")
    commit(box, {"src/cart.py": RENAMED}, "2026-05-01")
    box.git("branch", "-M", "main")
    for name, day in (("before", "2026-04-01"), ("after", "2026-06-01")):
        box.add_fact(name, f"{name} comes `compute_tax`.", space="shop", created=day)
    findings = box.json("sweep", "--force")["findings"]
    assert [each["path"] for each in findings if each["kind"] == "evidence"] == ["memory/facts/before.md"]


def test_only_the_default_branch_counts(shop):
    default = shop.git("branch", "--show-current").strip()
    shop.git("checkout", "-qb", "spike")
    commit(shop, {"src/new.py": "spike_only = 1\n", "AGENTS.md": "- `spike_only`, `compute_tax`, src/cart.py\n"})
    commit(shop, {"src/cart.py": None})
    assert found(swept(shop)) == []
    assert len(found(shop.json("sweep", "--here", "--force", env={"GITHUB_ACTIONS": "true"}))) == 2
    shop.git("checkout", "-q", default)
    shop.git("branch", "behind")
    commit(shop, {"src/cart.py": None})
    shop.git("checkout", "-q", "behind")
    assert len(found(swept(shop))) == 1


@pytest.mark.parametrize("version", ["HEAD", "HEAD~"])
def test_a_missing_object_gives_no_verdict_until_it_is_fetched(shop, version):
    commit(shop, {"src/cart.py": RENAMED})
    blob = shop.git("rev-parse", f"{version}:src/cart.py").strip()
    file = shop.cwd / ".git" / "objects" / blob[:2] / blob[2:]
    file.rename(shop.home / "object")
    for _ in range(2):
        report = swept(shop)
        assert (found(report), report["notes"]) == (
            [],
            ["shop: 1 citation not checked, since objects are missing from this clone"],
        )
    (shop.home / "object").rename(file)
    repository._known.cache_clear()  # as in a new process
    assert len(found(swept(shop))) == 1


def test_before_the_first_commit_only_versions_are_checked(box):
    box.cwd = box.home / "new"
    box.git("init", "-q", box.cwd, cwd=box.home)
    (box.cwd / "AGENTS.md").write_text("We use Node 18, and `compute_tax`.\n")
    (box.cwd / ".nvmrc").write_text("20\n")
    report = swept(box)
    assert found(report) == [(1, "it says node 18, but .nvmrc has 20")]
    assert report["notes"] == ["new: 1 citation not checked, since the repository has no commit yet"]
    (box.cwd / ".nvmrc").write_text("18\n")
    assert found(swept(box)) == []


def test_past_the_time_limit_it_says_so(shop):
    commit(shop, {"src/cart.py": RENAMED})
    (shop.home / "config.toml").write_text("evidence_seconds = 0\n")
    shop.env["FINCHMEM_CONFIG"] = str(shop.home / "config.toml")
    report = swept(shop)
    assert found(report) == []
    assert "not checked, since the time limit of 0 s has passed" in report["notes"][0]


def test_a_scan_that_runs_out_of_time_goes_on_where_it_stopped(shop, monkeypatch):
    commit(shop, {"src/cart.py": RENAMED} | {f"lib/{word}.py": numbered(word) for word in ("one", "two", "three")})
    monkeypatch.setenv("FINCHMEM_STATE", str(shop.home / "state"))
    read, seen = repository.Repository.read, []

    def two_at_most(self, blobs):
        for place, (blob, data) in enumerate(read(self, blobs)):
            if place == 2:
                raise repository.OutOfTimeError("the time limit has passed")
            seen.append(blob)
            yield blob, data

    monkeypatch.setattr(repository.Repository, "read", two_at_most)
    for sweep in range(2):
        repository._known.cache_clear()
        with pytest.raises(repository.OutOfTimeError) if sweep == 0 else contextlib.nullcontext():
            assert absent_names(repository.Repository(shop.cwd), {"compute_tax", "tax_for"}) == {"compute_tax"}
    assert len(seen) == len(set(seen)) == 4


def test_after_an_edit_only_the_edited_file_is_read(shop, monkeypatch):
    commit(shop, {f"lib/{word}.py": numbered(word) for word in ("one", "two", "three")})
    monkeypatch.setenv("FINCHMEM_STATE", str(shop.home / "state"))
    read, seen = repository.Repository.read, []
    monkeypatch.setattr(repository.Repository, "read", lambda *given: (seen.append(x) or x for x in read(*given)))
    for code, absent, blobs in ((CART, set(), 4), (CART + "# more\n", set(), 1), (RENAMED, {"compute_tax"}, 5)):
        commit(shop, {"src/cart.py": code})
        repository._known.cache_clear()
        seen.clear()
        assert (absent_names(repository.Repository(shop.cwd), {"compute_tax"}), len(seen)) == (absent, blobs)


@pytest.mark.parametrize(
    ("notes", "link", "target", "mended"),
    [
        ("pkg/AGENTS.md", "./src/tax.py", "lib/tax.py", "../lib/tax.py"),
        ("pkg/AGENTS.md", "./src/tax.py", "pkg/lib/tax.py", "./lib/tax.py"),
        (".github/copilot-instructions.md", "../pkg/src/tax.py", "lib/tax.py", "../lib/tax.py"),
        ("pkg/docs/AGENTS.md", "../src/tax.py", "lib/tax.py", "../../lib/tax.py"),
    ],
)
def test_a_relative_link_is_proved_and_still_leads_to_its_file(box, notes, link, target, mended):
    box.project()
    commit(box, {notes: f"- Rates are in [this]({link}).\n", "pkg/src/tax.py": numbered("rate")})
    commit(box, {"pkg/src/tax.py": None, target: numbered("rate")})
    assert len(found(swept(box, store=notes))) == 1
    box.json("review", "--store", box.cwd / notes, "--accept", "all")
    assert (box.cwd / notes).read_text() == f"- Rates are in [this]({mended}).\n"


def test_a_rule_for_files_that_have_moved_follows_them(box):
    box.project()
    notes = "---\nglobs: src/gen/**/*.py, *.md, new/**\n---\n\n- Never edit these by hand.\n"
    commit(box, {".cursor/rules/gen.mdc": notes, "src/gen/api.py": numbered("api")})
    box.git("mv", "src/gen", "src/made")
    commit(box, {})
    ((line, text),) = found(swept(box, store=".cursor/rules"))
    assert (line, text.partition(" in ")[0]) == (2, "src/gen/ was renamed to src/made/")
    box.json("review", "--store", box.cwd / ".cursor/rules", "--accept", "all")
    assert (box.cwd / ".cursor/rules/gen.mdc").read_text() == notes.replace("gen/", "made/")


@pytest.mark.parametrize("team", [(), ("--team",)])
def test_a_guard_follows_its_file_and_its_target(box, team):
    box.project()
    commit(box, {"db/schema.sql": numbered("table"), "Makefile": "seed-db:\n\tpython seed.py\n"})
    scope = ("--path", "db/schema.sql", "--command", "make seed-db")
    box.json("remember", *team, "Never edit `db/schema.sql` by hand.", "--name", "schema", *scope)
    commit(box, {})
    box.git("mv", "db/schema.sql", "db/structure.sql")
    commit(box, {"Makefile": "db-seed:\n\tpython seed.py\n"})
    store = ("--store", box.cwd / ".agents/memory") if team else ()
    numbers = [str(proposal["n"]) for proposal in box.json("sweep", "--force", *store)["proposals"]]
    box.json("review", *store, "--accept", ",".join(numbers))
    text = (box.cwd / ".agents/memory/schema.md").read_text() if team else box.read("memory/facts/schema.md")
    assert "paths:\n- db/structure.sql\n" in text and "commands:\n- make db-seed\n" in text
    assert "Never edit `db/structure.sql`" in text


def test_a_path_that_moved_deeper_is_proved_in_prose_and_in_a_tree(box):
    box.project()
    notes = "- See `src/tax/rates.py` and `tax/rates.py`.\n\n```\nshop/\n└── jobs/\n    └── daily/  # at 3\n```\n"
    rates, job = numbered("rate"), numbered("job")
    commit(box, {"AGENTS.md": notes, "src/tax/rates.py": rates, "jobs/daily/run.py": job})
    box.git("rm", "-r", "src", "jobs")
    commit(box, {"api/src/tax/rates.py": rates, "jobs/eu/daily/run.py": job})
    assert [(line, text.split(" in ")[0]) for line, text in found(swept(box))] == [
        (1, "src/tax/rates.py was renamed to api/src/tax/rates.py"),
        (6, "jobs/daily/ was renamed to jobs/eu/daily/"),
    ]


def test_what_history_only_hints_at_is_a_suspect(box):
    box.project()
    notes = """\
- Rates come from `fetch_rates`.
- Call `Basket.checkout`.
- `RETRY_LIMIT` is 3.
- `src/limits.py` (90 lines) has the limits.
- Then `fetch_prices` runs, on macOS, with `useEffect`.
- Read src/pricing.py, and write src/[topic].py.
"""
    before = "RETRY_LIMIT = 3\nfetch_rates()\nclass Basket:\n    def checkout(self): ...\n"
    after = "RETRY_LIMIT = 5\n# fetch_rates was slow\nclass Basket:\n    def pay(self): ...\n"
    others = {"src/b.py": "checkout()", "src/limits.py": numbered("limit")}
    commit(box, {"AGENTS.md": notes, "src/a.py": before} | others, "2026-09-30")
    for _ in range(5):
        commit(box, {"src/a.py": after}, "2026-10-01")
    report = swept(box)
    assert found(report) == []
    assert sorted((line, text.split(" since")[0]) for line, text in found(report, "suspect")) == [
        (1, "`fetch_rates` has left the code"),
        (2, "`Basket` in src/a.py has lost `checkout`"),
        (3, "it says `RETRY_LIMIT` is 3, but src/a.py has 5"),
        (4, "it says 90 lines, but src/limits.py has 30"),
        (5, "no code has `fetch_prices`, though it has the names beside it"),
        (6, "src/pricing.py is not on the default branch, and its history never had it"),
    ]


def suspects_after(box, notes, before, after, name="AGENTS.md"):
    box.project()
    commit(box, {name: notes, "src/main.py": "pass\n"} | before, "2026-01-05")
    commit(box, dict.fromkeys(before) | after, "2026-02-01")
    for number in range(20):
        commit(box, {"src/main.py": f"step = {number}\n"}, "2026-02-01")
    report = swept(box, "--now", "2026-06-01", store=name.rpartition("/")[0] or name)
    return found(report), sorted(found(report, "suspect"))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Import the rates from `@/lib/rates`.", "lib/rates names no file since src/lib/rates.ts went in"),
        ("Sign in at /shop/login.", "shop/login names no file since app/shop/(auth)/login/page.tsx went in"),
        ("Jobs are `src/jobs/*.py`.", "src/jobs names no file since src/jobs/feeCategory.py went in"),
        ("Admins set the fee categories.", "it speaks of feeCategory.py, which has left the code since 2026-01-05"),
        ("Sessions come from Clerk.", "it speaks of @clerk/nextjs, which has left the manifests since 2026-01-05"),
        ("**CartView** (200 LOC) draws the cart.", "it says 200 lines, but src/CartView.tsx has 30"),
        ("We wait `WAIT_MS = 500`.", "it says `WAIT_MS` is 500, but src/wait.py has 2_000"),
        ("The legacy `oldTotal` adds it up.", "`oldTotal` was removed from src/lib/rates.ts in"),
        ("We wait `WAIT_MS = 2`, in seconds.", None),
        ("The view is `@/CartView`, in `src/*.tsx`, behind /etc/hosts.", None),
        ("It is React, in TypeScript.", None),
        ("We removed Clerk.", None),
    ],
)
def test_what_is_cited_loosely_is_at_most_a_suspect(box, line, reason):
    after = {
        "package.json": '{"dependencies": {"react": "19", "typescript": "5"}}',
        "src/CartView.tsx": numbered("row"),
        "src/wait.py": "WAIT_MS = 2_000  # per try\n",
    }
    before = after | {
        "package.json": '{"dependencies": {"react-dom": "19", "react": "19", "@clerk/nextjs": "6"}}',
        "src/lib/rates.ts": "const oldTotal = add('TypeScript')\n",
        "src/jobs/feeCategory.py": "pass\n",
        "app/shop/(auth)/login/page.tsx": "page\n",
    }
    proofs, suspects = suspects_after(box, f"- {line}\n", before, after)
    assert (proofs, [text[: len(reason or "")] for _, text in suspects]) == ([], [reason] if reason else [])


def test_links_imports_and_routes_are_proved(box):
    notes = "- Read [tax](mdc:docs/tax.md).\n- Also @docs/tax.md\n- Rates are at `/api/tax-rates`.\n"
    before = {"docs/tax.md": "Tax\n", "src/server.js": "app.use('/api/tax-rates', rates)\n"}
    proofs, _ = suspects_after(box, notes, before, {"src/server.js": "app.listen()\n"})
    assert [(line, text.split(" in ")[0]) for line, text in proofs] == [
        (1, "docs/tax.md was deleted"),
        (2, "docs/tax.md was deleted"),
        (3, "`tax-rates` was removed from src/server.js"),
    ]


@pytest.mark.parametrize(("folder", "lines"), [("memory-bank", [3, 12]), (".claude/rules", [12])])
def test_an_aged_review_is_a_hint_where_it_is_still_open(box, folder, lines):
    notes = (
        "# Checkout\n\n## High\n- Prices are not validated.\n\n## Fixed\n- Totals were rounded twice.\n\n"
        "## Read\n- src/main.py\n\n## Coverage gaps\n- Refunds\n"
    )
    _, suspects = suspects_after(box, notes, {}, {}, f"{folder}/review.md")
    assert [line for line, _ in suspects] == lines


def test_a_line_that_was_copied_after_its_names_went_is_a_suspect(box):
    box.project()
    commit(box, {"src/cart.py": CART, "package.json": '{"scripts": {"seed": "./seed"}}'})
    commit(box, {})
    removal = commit(box, {"src/cart.py": "pass\n", "package.json": "{}"})
    commit(box, {"AGENTS.md": "- Call `compute_tax`.\n- Run `pnpm seed`.\n- Run `pnpm tsc`.\n"}, "2026-09-01")
    for number in range(5):
        commit(box, {"src/more.py": f"step = {number}\n"}, "2027-01-01")
    report = swept(box)
    assert found(report) == []
    assert [(line, removal in text) for line, text in found(report, "suspect")] == [(1, True), (2, True)]


def test_a_line_that_a_merge_added_is_dated_by_it(shop):
    shop.git("switch", "-qc", "side")
    commit(shop, {"src/side.py": "pass\n"})
    shop.git("switch", "-q", "-")
    shop.git("merge", "-q", "--no-ff", "--no-commit", "side")
    commit(shop, {"CLAUDE.md": "- Set TAX_RATE.\n"})
    commit(shop, {"src/cart.py": "def compute_tax(): ...\n"})
    os.utime(shop.cwd / "CLAUDE.md", (0, 4_000_000_000))
    assert [text[:22] for _, text in found(swept(shop, "--now", "2099-01-01", store="CLAUDE.md"))] == [
        "`TAX_RATE` was removed"
    ]


def test_a_section_whose_citations_are_gone_is_left_behind(box):
    box.project()
    notes = "## Tax\n- Use `compute_tax` with TAX_RATE.\n- It rounds down.\n\n## Style\n- Be brief.\n"
    commit(box, {"AGENTS.md": notes, "src/cart.py": CART})
    commit(box, {"src/cart.py": "pass\n"})
    (suspect,) = (finding for finding in swept(box)["findings"] if finding["kind"] == "suspect")
    assert (suspect["line"], suspect["last_line"]) == (1, 3) and "2 of its 2 citations are gone" in suspect["text"]


def test_a_second_sweep_reads_no_blob(shop, monkeypatch):
    commit(shop, {"src/cart.py": RENAMED})
    first, commands, run = swept(shop), [], subprocess.run
    repository._known.cache_clear()
    monkeypatch.setattr(
        subprocess, "run", lambda command, **options: commands.extend(command) or run(command, **options)
    )
    assert swept(shop)["findings"] == first["findings"]
    assert {"cat-file", "log", "ls-tree"}.isdisjoint(commands)


def test_suspects_are_ranked_have_reasons_and_fail_no_check(box):
    box.project()
    notes = (
        "# Shop\n- In src/limits.py each limit has a line of its own.\n- There are 153 tests.\n\n"
        "## Next steps\n- Add refunds\n\n## Files\n- See src/limits.py.\n"
    )
    commit(box, {"AGENTS.md": notes, "src/limits.py": numbered("limit")}, "2026-01-05")
    assert swept(box, "--now", "2026-06-01")["findings"] == []
    for _ in range(20):
        commit(box, {"src/limits.py": numbered("bound")}, "2026-02-01")
    report = swept(box, "--now", "2026-06-01", "--check")
    assert [(line, text.partition(", written 147 days")[0]) for line, text in found(report, "suspect")] == [
        (5, '"Next steps" is an open status'),
        (3, '"153 tests" is a count'),
        (2, "100% of src/limits.py has been rewritten since 2026-01-05"),
    ]
    screen = box.run("sweep", "--here", "--now", "2026-06-01").stdout
    assert "rewritten" not in screen and "There are also 2 weak hints" in screen


def test_a_later_fact_on_the_same_subject_makes_a_suspect(box):
    box.add_fact("plan", "Invoice export queue design: one worker polls a table.", created="2026-01-01")
    box.add_fact("redo", "Invoice export queue design, reworked around webhooks and retries.", created="2026-04-01")
    box.add_fact("other", "Staging sleeps at night.", created="2026-05-01")
    suspects = [each for each in box.json("sweep", "--force")["findings"] if each["kind"] == "suspect"]
    assert [(each["path"], each["text"][:19]) for each in suspects] == [("memory/facts/plan.md", "redo, of 2026-04-01")]


def test_a_capsule_gives_a_foreign_facts_age(box):
    box.project()
    fact = "---\nname: layout\ndescription: the layout\ntype: project\n---\nIt is one static site.\n"
    commit(box, {".claude/memory/MEMORY.md": "- [layout](layout.md)\n", ".claude/memory/layout.md": fact}, "2026-01-01")
    box.store = box.cwd / ".claude" / "memory"
    os.utime(box.store / "layout.md", (0, 1_772_323_200))  # 2026-03-01, as after a clone
    ask = ("recall", "static site", "--store", box.store, "--now", "2026-03-11")
    assert box.json(*ask)["used"][0]["age"] == 10
    swept(box, store=".claude/memory")
    assert box.json(*ask)["used"][0]["age"] == 69


@pytest.mark.parametrize(
    ("kind", "text", "is_open"),
    [
        ("heading", "What NOT to Do", False),
        ("heading", "🔄 Development Workflow", False),
        ("item", "Schema simples (3 campos, todos strings)", False),
        ("heading", "Known issues (2026-02-07 review)", True),
        ("heading", "待实现", True),
        ("heading", "Refunds - in progress", True),
        ("heading", "4. Get Next Task (`next_task`)", False),
        ("item", "**Logic**: `docs/logic.md` (updated with current state)", False),
        ("item", "See [known issues](docs/issues.md).", False),
        ("item", "**Status**: in progress", True),
        ("item", "Refunds (WIP)", True),
        ("row", "| Refunds | Pending |", True),
        ("heading", "Known issues: all fixed", False),
        ("heading", "Correct: a transition with built-in pending state", False),
        ("text", "禁止:没有条件的 TODO(TODO 要写明条件和方向)", False),
        ("item", "A pending order holds its stock for an hour.", False),
    ],
)
def test_an_open_status_is_a_heading_or_a_label(kind, text, is_open):
    assert is_open_status(Claim(1, text, kind, [])) is is_open


def test_a_line_that_was_edited_where_it_stands_has_kept_its_place():
    assert line_now(["a = 1", "def pay(cart):", "b = 2"], ["a = 1", "def pay(cart, tax):", "b = 2"], 2, 2) == 2
