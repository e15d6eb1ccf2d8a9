import pytest

from finchmem.text import cues
from finchmem.text.cue_reading import cues_of
from finchmem.text.shell import Script


def applies(text, line, type="constraint", **meta):
    script = Script(line)
    paths = [f"./{path}" for path in script.files]
    keys = set().union(*map(cues.run_keys, script.runs), *map(cues.path_keys, paths))
    return any(
        any(cues.matches_run(cue, run) for run in script.runs)
        if cue.kind == cues.COMMAND
        else any(cues.matches_path(cue.pattern, path) for path in paths)
        for cue in cues_of(text, text[:20], type, meta)
        if cues.keys_of(cue) & keys
    )


@pytest.mark.parametrize(
    ("text", "matching", "other"),
    [
        ("Use pnpm, never npm.", "cd web && npm i zod", "pnpm add npm"),
        ("Always use uv.", "python -m pip install rich", "uv pip install rich"),
        ("Use `uv run pytest`, not bare pytest.", "pytest -x", "uv run pytest -x"),
        ("Never force-push to main.", "git -C api push origin +main", "git push -f origin topic"),
        ("Never force-push to main or release.", "git push -f origin HEAD:release/2.1", "git push -f origin topic"),
        ("Never force-push to `release/*` or `main`.", "git push -f origin release/2", "touch release/notes"),
        ("Never push directly to the main, staging or qa branches.", "git push origin qa", "git push origin topic"),
        ("Never push to main or run migrations.", "git push origin main", "git push origin run"),
        ("Never push to main, open a pull request.", "git push", "gh pr create"),
        ("Never push to origin/main.", "git push origin main", "git push origin topic"),
        ("Never run terraform apply or destroy.", "terraform destroy", "terraform plan"),
        ("Never force-push.", "git push origin x --force-with-lease", "git commit -m 'git push --force'"),
        ("Never run `git push`.", "git --no-pager push", "git stash push"),
        ("Never run `rm -rf`.", "sudo rm -f --recursive x", "rm -f x"),
        ("Don't pass --no-verify.", "git commit -m x --no-verify", "grep -- --no-verify notes"),
        ("cargo test needs --features db.", "cargo test", "cargo test --features=db"),
        ("Never run DROP TABLE through psql.", "psql <<E\ndrop table t;\nE", "psql -c 'select 1'"),
        ("Run `make lint` before you commit.", "git commit -am x", "make lint"),
        ("Never deploy on a Friday.", "npm run deploy:prod", "cat deploy.sh"),
        ("Ask before adding a dependency.", "npm install zod", "npm install"),
        ("Never run `npm run db:reset`.", "npm run db:reset", "npm run db:seed"),
        ("Never run `yarn install`.", "yarn install --force", "yarn why install"),
        ("Never edit dist/; change src/ instead.", "echo > web/dist/a.js", "echo > src/a.js"),
        ("Never commit .env.", "git add .env", "git commit -m x"),
        ("Never edit **docs/api** by hand.", "touch docs/api/a.md", "touch docs/apis.md"),
        ("Do not edit the lockfile.", "rm uv.lock", "cat uv.lock"),
        ("Use `./gradlew`, never `gradle`.", "gradle build", "./gradlew build"),
        ("Use `docker compose`, not `docker-compose`.", "docker-compose up", "docker compose up"),
        ("Never run `db:schema:load`.", "bin/rails db:schema:load", "bin/rails db:migrate"),
        ("Never run terraform state rm.", "terraform state rm a.b", "rm a.b"),
        ("Never run migrations from here.", "python manage.py migrate", "python manage.py shell"),
        ("Commit only when I ask.", "git commit", "git status"),
        ("Always pass --no-pager to git.", "git branch", "git --no-pager branch"),
        ("The tests in tests/slow need a database.", "pytest tests/slow/test_a.py", "pytest tests/quick"),
        ("Notes.\n\n" + "It uses `make all`. " * 40 + "\n- Never run `make clean`.", "make clean", "make all"),
        ("`manage.py flush` empties it.", "python manage.py flush", "python manage.py shell"),
        ("Nobody pushes images with docker.", "docker push shop", "docker ps"),
        ("Never close one with gh.", "gh issue close 1", "gh issue view 1"),
        ("Never run celery purge.", "celery -A shop purge", "celery worker"),
        ("Never chmod 777 anything.", "chmod -R 777 a", "chmod +x a"),
        ("rsync with --delete wiped it.", "rsync -a --delete a b", "rsync -a a b"),
        ("Run jest with --runInBand.", "npx jest", "npx jest --runInBand"),
        ("swiftlint --fix breaks it.", "swiftlint --fix", "swiftlint"),
        ("Do not run the seed script.", "bun run seed", "bun run lint"),
        ("Never use git rebase or git filter-branch.", "git filter-branch -f", "git fetch"),
        ("Never merge a pull request.", "gh pr merge 7", "git merge main"),
        ("Never use yarn.", "yarn", "yarn --version"),
        ("Never use curl -k or --insecure.", "curl -k localhost", "curl localhost"),
        ("pod install fails unless LANG=C is set.", "pod install", "LANG=C pod install"),
        ("dbt run --full-refresh is costly.", "dbt run --full-refresh", "dbt compile"),
        ("不要使用 npm，请用 pnpm。", "npm install", "pnpm install"),
    ],
)
def test_a_rule_applies_to_what_it_names(text, matching, other):
    assert applies(text, matching)
    assert not applies(text, other)


def test_frontmatter_stands_in_for_the_text():
    meta = {"paths": "tests/**/*.{py,sql}, *.snap", "commands": ["make db"]}
    lines = ["touch tests/a.py", "touch tests/x/y.sql", "touch a/b.snap", "make -j4 db", "touch x/tests/a.py", "npm i"]
    assert [applies("Never use npm.", line, **meta) for line in lines] == [True] * 4 + [False] * 2


@pytest.mark.parametrize("value", [7, {"a": 1}, [None, [], ""], "", ["*", "'", "-"]])
def test_odd_frontmatter_matches_nothing(value):
    assert not applies("Be brief.", "make -j", commands=value)


def test_a_plain_fact_is_not_about_every_use_of_a_common_name():
    assert not applies("The site is built with npm, and README.md says how.", "npm ci > README.md", "fact")
