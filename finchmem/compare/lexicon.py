"""Software vocabulary: words that mean the same, and words that exclude one another."""

# As `grammar.REWRITES`. An antonym that is a plain negation is written as one.
SYNONYMS = """
kubernetes: k8s, kube
postgresql: postgres, pg, psql
javascript: js, ecmascript
typescript: ts
python: py
node: nodejs, node.js
react: reactjs, react.js
vue: vuejs, vue.js
nextjs: next.js
golang: go lang
mongodb: mongo
elasticsearch: elastic search
vscode: vs code, visual studio code
neovim: nvim
macos: mac os, osx, os x, mac
aws: amazon web services
gcp: google cloud, google cloud platform
githubactions: github actions, gh actions, gha
gitlabci: gitlab ci
github: gh
circleci: circle ci
terraform: tf
rails: ruby on rails, ror
dotnet: .net
rabbitmq: rabbit
s3: amazon s3, aws s3
utc: coordinated universal time, gmt, zulu
ci: continuous integration
sso: single sign on
mfa: 2fa, two factor authentication, multi factor authentication, two factor, multi factor, second factor
cdn: content delivery network
vpn: virtual private network
ui: user interface
cli: command line, command line interface
vm: virtual machine
os: operating system
pii: personal data, personally identifiable information, personal information
semver: semantic versioning
e2e: end to end
a11y: accessibility
i18n: internationalisation, internationalization
qa: quality assurance
usa: united states
uk: united kingdom
eu: europe, european, european union
pr: prs, pull request, merge request, mr, mrs
database: db, dbs, datastore
repo: repository, codebase, code base, version control, source control, git
app: application
directory: folder, dir
config: configuration, conf
dependency: dep, deps
docs: documentation, doc
auth: authentication, authenticate
login: log in, sign in, signin, logon
logout: log out, sign out
signup: sign up, registration
production: prod
development: dev
staging: stg
environment: env
variable: var
frontend: front end
backend: back end
secret: credential
customer: client account
bug: defect
bug fix: bugfix
error: exception
test: spec
engineer: developer, programmer, devs
team: squad, crew
colleague: teammate, coworker
answer: reply, response, respond
short: brief, concise, terse, succinct, to the point, brevity
verbose: detailed, lengthy, wordy, thorough, in depth, long winded
preamble: intro, introduction, lead in
summary: recap, summarise, summarize
emoji: emojis, emoticon
image: picture, photo
email: e mail, mail
phone: telephone
timestamp: time stamp, datetime
timezone: time zone
standup: stand up
oncall: on call
rotation: rota, roster
changelog: change log
lockfile: lock file
monorepo: mono repo, single repository
memory: ram
cpu: core, vcpu
request: req, reqs
character: char, chars
colour: color
licence: license
behaviour: behavior
parameter: param, argument, arg
function: func
flag: toggle
job: cronjob
deploy: deployment, ship, roll out, rollout, go live, go out
rollback: roll back
backup: back up, backed up
timeout: time out, give up after, gives up after
expire: expiry, expiration, lapse, ttl, lifetime, time to live, valid for, good for, run out, valid until
retry: reattempt, try again, re try
start: begin, kick off, commence, launch
end: finish, conclude, terminate
shutdown: shut down, decommission, sunset, be retired
delete: clear, flush, remove, erase, purge, wipe, prune, deletion, removal, clean up
edit: modify, alter, touch, tweak
create: creation
send: deliver, dispatch, transmit, post to, posted to
fetch: retrieve
show: display
check: verify, validate, validation, verification
approve: approval, sign off, signoff, approver
review: reviewer
own: owner, ownership, responsible for, in charge of, responsibility
be own by: belong to
return: respond with, reply with
maintain: maintainer, look after, maintenance
access: reach, reachable, accessible
encrypt: encryption
compress: compression
format: formatter
lint: linter
bundle: bundler
indent: indentation
migration: schema change
commit: check in, check into
forcepush: force push
allergic: allergy
keep: retention
manual: manually, by hand
automatic: automatically, auto, automated
direct: directly
local: locally
remote: remotely, work from home, wfh
parallel: concurrently, concurrent, simultaneous, simultaneously, at once, at the same time
sequential: serial, serially, sequentially, one at a time, one by one
async: asynchronous, asynchronously
synchronous: synchronously
fast: quick, quickly, speedy
large: big, huge
small: tiny, little
pass: green, succeed
inbound: incoming
outbound: outgoing
public: publicly
legacy: obsolete
lowercase: lower case
uppercase: upper case
camelcase: camel case
snake_case: snake case
kebabcase: kebab case
pascalcase: pascal case
readonly: read only
casesensitive: case sensitive
not casesensitive: case insensitive, ignore case
enable: turn on, switch on, activate, active
not enable: disable, turn off, switch off, deactivate, inactive
be enable: is on by, are on by, is on in, are on in, is on for, are on for
be not enable: is off, are off
not include: exclude, omit, leave out
not support: unsupported
not encrypt: unencrypted, plaintext, cleartext
not sign: unsigned
not compress: uncompressed
not available: unavailable
not readonly: writable, writeable, editable
latest: most recent, newest
close: shut
not safe: unsafe
not stable: unstable
not mutable: immutable
not visible: hidden, invisible
not compatible: incompatible
not limit: unlimited, uncapped
not pin: unpinned
not track: untracked
"""

# What a statement is about. Two members of one line mark two facts: staging's limit is not production's.
QUALIFIERS = """
production staging development local sandbox preview qa uat demo canary ci preprod
frontend backend mobile desktop web cli browser terminal
ios android macos windows linux
main master trunk develop release feature hotfix personal
inbound outbound
internal external
public private
read write connect idle
upload download import export
minimum limit default average
unit integration e2e smoke contract load acceptance
primary secondary replica standby
free paid pro enterprise starter premium trial business basic
admin viewer guest contractor intern anonymous
eu usa uk apac asia
weekday weekend
start end
open close
full incremental
request answer
legacy new
home office
soft hard
major minor patch
"""

# Values of which one holds at a time.
RIVAL_WORDS = """
tab space
dark light
short verbose
public private internal
synchronous async
manual automatic
parallel sequential
remote office hybrid onsite
ascending descending
lowercase uppercase camelcase snake_case kebabcase pascalcase
squash rebase merge
monorepo polyrepo separate
monolith microservice
formal casual informal
vegetarian vegan pescatarian meat
morning afternoon evening night
spring summer autumn fall winter
true false
single double
stdout stderr
pass fail
accept reject block deny
open close
absolute relative
strict lenient loose
stateful stateless
eager lazy
fast slow
small large
high low medium
left right
first last
top bottom
singular plural
metric imperial
british american
junior senior
beginner expert
free paid
soft hard
main master trunk develop
integer float decimal string
client server
static dynamic
shared dedicated
red green blue yellow orange purple black white grey
"""

# Products that do one job. They are names even in lower case.
RIVAL_PRODUCTS = """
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
python golang rust java kotlin swift ruby php scala elixir typescript javascript c# c++ dart haskell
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
