"""The programs that developers name in prose without marking them as code, and what else they call their work."""


def _table(rows: str) -> dict[str, frozenset[str]]:
    pairs = (row.split(":") for row in rows.strip().split("\n"))
    return {name: frozenset(verbs.split()) for names, verbs in pairs for name in names.split()}


# Each with the subcommands by which prose can be told to mean one of its commands.
SUBCOMMANDS = _table("""
git: add am bisect branch checkout cherry-pick clean clone commit config fetch merge pull push rebase reset restore
npm pnpm yarn bun: add audit build ci dev install link publish remove test uninstall update upgrade version
pip uv poetry pipenv pdm conda brew apt apt-get gem composer bundle: add install lock publish remove sync update upgrade
docker podman: build compose down exec prune pull push rm rmi system up volume
kubectl helm: apply delete drain edit exec install patch rollback rollout scale uninstall upgrade
terraform tofu terragrunt pulumi cdk: apply deploy destroy import init plan state up
cargo go dotnet swift flutter deno mix: add bench build clippy fmt generate get install mod publish test tidy update vet
gh glab: api create issue merge pr release repo workflow
prisma alembic rails flyway supabase drizzle-kit: db deploy downgrade generate migrate push reset revision upgrade
playwright cypress vite next nx turbo gradle gradlew mvn mvnw bazel make just: build clean dev install lint open test
vercel netlify fly flyctl heroku wrangler firebase serverless gcloud aws az: deploy publish
expo eas dvc vagrant minikube fastlane adb: build install start
php: artisan
systemctl service supervisorctl launchctl pm2: disable enable reload restart start stop
ruff biome: check format
""")
SUBCOMMANDS["git"] |= {"revert", "rm", "stash", "submodule", "switch", "tag", "worktree"}
# What the subcommands of any program tend to be called.
COMMON_VERBS = frozenset(
    """
    apply autogenerate build clean clear create delete deploy destroy downgrade drop erase flash flush format generate
    init install kill migrate prune publish purge push rebuild reindex release reload remove renew reset restart restore
    rm rollback run seed setup start stop sync tidy undo uninstall update upgrade upload vendor wipe
    """.split()
)
# Each has subcommands of its own, as in `docker volume rm`.
GROUPS = frozenset("artisan cache compose database db ef mod rollout s3 state system volume workspace".split())
# These take a noun and then a verb, as in `gh issue close`.
NOUN_FIRST = _table("gh glab aws gcloud az: close comment create delete edit merge reopen review rm sync update")
PROGRAMS = SUBCOMMANDS.keys() | set(
    """
    npx pipx python node tsc eslint prettier black isort flake8 pylint mypy pyright pytest unittest tox jest vitest
    rspec rubocop phpunit webpack esbuild psql pg_dump pg_restore mysql mysqldump sqlite3 redis-cli mongosh curl wget
    scp rsync sudo rm chmod chown kill pkill killall docker-compose ansible ansible-playbook xcodebuild pod cmake gofmt
    golangci-lint rustfmt protoc buf dbt ffmpeg crontab twine grep sed rake lerna mocha ssh
    certbot nginx pg_ctl sbt sops ansible-vault packer
    """.split()
)
# Also plain English. In prose each counts only before one of its subcommands, or in a fixed form such as `make test`.
ALSO_WORDS = frozenset(
    "go make just next fly mix swift bundle black node kill pod gem composer serverless turbo service".split()
)
# So common, or so often the name of a product, that naming one says nothing about running it.
EVERYDAY = ALSO_WORDS | set(
    """
    git gh npm pnpm yarn bun npx pip uv python docker cargo dotnet flutter rails aws az firebase supabase vercel netlify
    heroku prisma vite mysql curl wget ssh sudo rm grep sed brew apt gradle mvn nx deno php nginx expo
    """.split()
)
# The clients that take each statement.
STATEMENTS = _table("""
DROP TRUNCATE VACUUM ALTER: psql mysql sqlite3
FLUSHALL FLUSHDB: redis-cli
""")
# To advise one is to advise against the others.
RIVALS = [
    ("npm", "pnpm", "yarn", "bun"),
    ("pip", "uv", "poetry", "pipenv", "pdm", "conda"),
    ("jest", "vitest", "mocha"),
    ("pytest", "unittest"),
    ("docker", "podman"),
    ("terraform", "tofu"),
    ("ruff", "black", "flake8", "isort", "pylint"),
    ("biome", "eslint", "prettier"),
]

_ADDING = (
    "npm install ?*",
    "pnpm add",
    "yarn add",
    "bun add",
    "pip install ?*",
    "uv add",
    "poetry add",
    "cargo add",
    "go get",
)
# What a rule may forbid, or ask something before, by the stem of its verb.
DEEDS = {
    "commit": ("git commit",),
    "push": ("git push",),
    "force-push": ("git push --force*",),
    "rebas": ("git rebase", "git pull --rebase"),
    "amend": ("git commit --amend",),
    "merg": ("git merge", "gh pr merge"),
    "stash": ("git stash",),
    "cherry-pick": ("git cherry-pick",),
    "tag": ("git tag",),
    "deploy": ("* deploy",),
    "publish": ("* publish",),
    "releas": ("* release", "* publish", "gh release create"),
    "migrat": ("* migrate",),
    "hard-reset": ("git reset --hard",),
    "kill": ("kill", "pkill", "killall"),
    "flush": ("* flush", "redis-cli FLUSHALL", "redis-cli FLUSHDB"),
    **{verb: (f"* {verb}",) for verb in ("restart", "reboot", "seed", "reindex")},
}


def _done_to(verbs: str, thing: str) -> str:
    """A pattern for "close an issue" and for "issues are closed"."""
    return rf"(?:{verbs})\w* (?:\w+ ){{0,4}}?(?:{thing})(?:e?s)?|(?:{thing})(?:e?s)? (?:is|are) (?:\w+ )?(?:{verbs})\w*"


# What a rule may be about, as a pattern for its words.
SUBJECTS = {
    r"commit (?:message|subject|title|bod)\w*|conventional commits?|co-authored-by|^(?:\w+ ){0,2}commits"
    r"|(?:^every|each|per) commit": ("git commit",),
    r"(?:open|creat|rais|submit)\w* (?:\w+ ){0,2}(?:pull requests?|prs?)|^(?:\w+ )?(?:pull requests?|prs)"
    r"|(?:every|each|per) (?:pull request|pr)"
    r"|(?:pull request|pr) (?:title|description|bod)\w*": ("gh pr create", "glab mr create"),
    r"(?:squash|rebase)[- ]merg\w+|merg\w+ (?:\w+ )?(?:pull requests?|prs?)": ("gh pr merge",),
    r"(?<=[t'r] )run (?:the )?(?:full|whole|entire|all) (?:\w+ )?(?:tests|suite)": ("* test",),
    **{rf"^(?:\w+ )?{noun}s": (f"git {noun}",) for noun in ("worktree", "submodule", "tag")},
    r"branch nam\w+|nam\w+ (?:\w+ )?branch\w*|branches are (?:named|called|prefixed)": (
        "git checkout -b",
        "git switch -c",
    ),
    r"(?:add|install|introduc)\w* (?:\w+ ){0,2}(?:dependenc|librar|package)\w+|new dependenc\w+": _ADDING,
    _done_to("^file|filed|open|creat|rais", "issue"): ("gh issue create", "glab issue create"),
    _done_to("clos", "issue"): ("gh issue close", "glab issue close"),
    _done_to("approv", "pull request|pr"): ("gh pr review",),
    _done_to("creat|cut|draft|publish", "release"): ("gh release create",),
    _done_to("delet|remov", "branch"): ("git branch -d", "git branch -D", "git push --delete"),
    _done_to("delet|remov|mov", "tag"): ("git tag --delete", "git tag --force", "git push --delete"),
    _done_to("push", "image"): ("docker push",),
    _done_to("bump", "version"): ("npm version", "pnpm version", "yarn version", "poetry version"),
    _done_to("start|launch", "dev server"): ("* dev", "* runserver", "* serve"),
}
FILE_KINDS = {
    "lockfile": ("*.lock", "*-lock.json", "*-lock.yaml", "go.sum"),
    "python": ("*.py",),
    "typescript": ("*.ts", "*.tsx"),
    "javascript": ("*.js", "*.jsx"),
    "markdown": ("*.md",),
    "yaml": ("*.yml", "*.yaml"),
    "sql": ("*.sql",),
    "css": ("*.css",),
    "rust": ("*.rs",),
    "shell": ("*.sh",),
    "header": ("*.h", "*.hpp"),
    "terraform": ("*.tf",),
    "protobuf": ("*.proto",),
    "openapi": ("openapi*",),
    **{kind: (f"*.{kind}",) for kind in "erb go graphql proto scss svg swift xml".split()},
}
# What a rule may have as its subject, where that is a kind of file or a folder of the usual name.
FILE_SUBJECTS = {
    "notebooks": "*.ipynb",
    "storyboards": "*.storyboard",
    "dockerfiles": "Dockerfile*",
    "changelog": "CHANGELOG*",
    **{name: f"{name}/" for name in "controllers dags fixtures migrations serializers workflows".split()},
}
