"""Word lists for comparing statements: other spellings of one word, and words that exclude one another."""

from functools import cache, lru_cache

from finchmem.text.words import stem

# A statement that differs only in these is skipped, so each entry has to mean exactly its heading.
# "Europe" is not "the EU". Entries match in any inflection.
_SPELLINGS = """
kubernetes: k8s | postgresql: postgres | javascript: js | typescript: ts | node: nodejs, node.js | mongodb: mongo
vscode: vs code | neovim: nvim | macos: mac os, osx | githubactions: github actions | gitlabci: gitlab ci
aws: amazon web services | gcp: google cloud | utc: coordinated universal time | ci: continuous integration
pr: prs, pull request | database: db | repo: repository | app: application | directory: folder | dependency: deps
config: configuration | docs: documentation | production: prod | environment: env | variable: var | e2e: end to end
frontend: front end | backend: back end | standup: stand up | oncall: on call | timezone: time zone | email: e mail
timeout: time out | backup: back up | colour: color | behaviour: behavior | licence: license | readonly: read only
answer: reply | short: brief, concise | start: begin | large: big | manual: manually, by hand
maximum: max, at most, no more than, up to | minimum: at least | every: all, each
must: must have, need to, have to, has to, need, require, mandatory, is required to | can: may, is allowed to,
  are allowed to | allow: permit | not allow: forbid, forbidden, prohibit, ban, disallow | not must: optional,
  need not
can not: cannot, is not allowed to, are not allowed to, may not | not: no longer
i: the user | not use: stop using | not reversible: irreversible | over: instead of, rather than | also: too, as well
enable: turn on, switch on | not enable: disable, turn off, switch off | not include: exclude
not support: unsupported | not encrypt: unencrypted | not valid: invalid | not mutable: immutable
"""

# What a statement is about. Two members of one line mark two facts: staging's limit is not production's.
_SCOPES = """
production staging development dev local sandbox preview qa demo canary ci
frontend backend mobile desktop web cli browser terminal
ios android
inbound outbound incoming outgoing
read write connect idle
upload download import export
minimum maximum default average
unit integration e2e smoke contract load
primary secondary replica standby
free paid pro enterprise starter premium trial
weekday weekend
start end
open close
request response
"""

# Values of which one holds at a time.
_RIVAL_WORDS = """
tab space | dark light | short verbose long detailed | public private internal | synchronous asynchronous sync async
manual automatic automatically | parallel sequential | remote office hybrid | ascending descending | true false
lowercase uppercase camelcase snake_case pascalcase | squash rebase merge | formal casual informal | single double
stdout stderr | absolute relative | british american | metric imperial | main master trunk develop
"""

# Products that do one job.
_RIVAL_PRODUCTS = """
postgresql mysql mariadb sqlite mongodb dynamodb cassandra cockroachdb oracle mssql firestore
redis memcached valkey
kafka rabbitmq sqs pulsar nats activemq kinesis rocketmq
elasticsearch opensearch meilisearch solr algolia typesense
jenkins buildkite circleci githubactions gitlabci travis teamcity
github gitlab bitbucket gitea
npm pnpm yarn bun
pip poetry uv pipenv conda pdm
maven gradle bazel
webpack vite rollup esbuild parcel turbopack rspack
react vue angular svelte
nextjs nuxt remix astro gatsby
django flask fastapi rails laravel
jest vitest mocha jasmine
pytest unittest
playwright cypress selenium puppeteer
ruff flake8 pylint yapf
eslint biome prettier
mypy pyright
python go golang rust java kotlin swift ruby php scala elixir typescript javascript c# c++ dart haskell
node deno
aws gcp azure hetzner digitalocean heroku vercel netlify cloudflare
terraform pulumi cloudformation cdk opentofu ansible
kubernetes nomad ecs
docker podman
nginx apache caddy traefik haproxy envoy
datadog prometheus newrelic honeycomb
sentry rollbar bugsnag
pagerduty opsgenie
jira trello asana youtrack
slack discord mattermost
celery dramatiq rq sidekiq
prisma drizzle typeorm sequelize sqlalchemy
graphql grpc soap
json xml yaml toml csv protobuf avro parquet
stripe adyen braintree paypal
sendgrid mailgun postmark ses
auth0 okta keycloak cognito
bash zsh powershell
vim neovim emacs vscode intellij pycharm zed helix
macos windows linux ubuntu debian fedora alpine nixos
chrome firefox safari
bcrypt argon2 scrypt pbkdf2
mit gpl agpl bsd
utc cet est pst jst
"""
_RIVALS = _RIVAL_WORDS + _RIVAL_PRODUCTS


@cache
def spellings() -> dict[tuple[str, ...], list[str]]:
    """The usual spelling of each run of stems that has one."""
    entries = (entry.split(":") for entry in _entries(_SPELLINGS.replace(",\n", ",")))
    return {tuple(map(stem, other.split())): usual.split() for usual, others in entries for other in others.split(",")}


def are_rivals(one: str, other: str) -> bool:
    """Whether two stems are values for one slot."""
    return one != other and not _groups(_RIVALS, one).isdisjoint(_groups(_RIVALS, other))


def has_rivals(key: str) -> bool:
    return bool(_groups(_RIVALS, key))


def are_other_scopes(one: str, other: str) -> bool:
    return one != other and not _groups(_SCOPES, one).isdisjoint(_groups(_SCOPES, other))


def is_scope(key: str) -> bool:
    return bool(_groups(_SCOPES, key))


@cache
def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


@lru_cache(maxsize=1 << 15)
def _groups(table: str, key: str) -> frozenset[int]:
    """The numbers of the entries that have this stem. Only words that start like it are stemmed, as that is slow."""
    return frozenset(number for number, word in _by_start(table).get(key[:2], ()) if stem(word) == key)


@cache
def _by_start(table: str) -> dict[str, list[tuple[int, str]]]:
    found: dict[str, list[tuple[int, str]]] = {}
    for number, entry in enumerate(_entries(table)):
        for word in entry.split():
            found.setdefault(word[:2], []).append((number, word))
    return found


def _entries(table: str) -> list[str]:
    return table.strip().replace("\n", "|").split("|")
