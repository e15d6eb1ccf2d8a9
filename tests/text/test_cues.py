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
        ("Use systemctl reload, never restart.", "sudo systemctl restart web", "systemctl reload web"),
        ("Never apply Terraform from a laptop.", "terraform apply", "terraform validate"),
        ("Helm releases are upgraded by a bot.", "helm upgrade api charts/api", "helm list"),
        ("Don't run go mod vendor.", "go mod vendor", "go mod download"),
        ("Run go test with -race.", "go test ./...", "go test -race ./..."),
        ("aws s3 sync with --delete wiped it.", "aws s3 sync a b --delete", "aws s3 sync a b"),
        ("Never run dbt with --target prod.", "dbt run --target prod", "dbt run --target dev"),
        ("Don't run expo prebuild by hand.", "npx expo prebuild", "npx expo start"),
        ("Don't run ./gradlew publish locally.", "./gradlew publish", "./gradlew test"),
        ("Use `npm ci`, never `npm install`.", "npm install", "npm ci"),
        ("Never run `git add -A`.", "git add --all", "git add a.py"),
        ("Never use git stash.", "git stash -u", "git stash list"),
        ("Don't run `rails db:drop` or db:reset.", "bin/rails db:reset", "bin/rails db:seed"),
        ("`bundle update` moves Rails too.", "bundle update", "bin/rails server"),
        ("pytest needs a database; run `make db`.", "pytest", "make lint"),
        ("manage.py flush empties it.", "python manage.py flush", "python manage.py shell"),
        ("west flash erases the settings.", "west flash", "west build"),
        ("Use Ansible; never call ufw directly.", "sudo ufw allow 80", "ansible-lint"),
        ("Never run FLUSHALL.", "redis-cli flushall", "redis-cli ping"),
        ("Don't skip the pre-commit hooks with --no-verify.", "git commit --no-verify", "git commit"),
        ("Don't close issues yourself.", "gh issue close 14", "gh issue view 14"),
        ("Never delete remote branches.", "git push origin --delete old", "git branch -a"),
        ("Files ending in _gen.go are never edited.", "touch db/query_gen.go", "touch db/query.go"),
        ("Migrations must be reversible.", "touch db/migrations/4.sql", "touch db/pool.go"),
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
