"""Words that tell whether a sentence claims something about the repository as it is now."""

# The sentence tells that something went, or is to go, so its absence proves nothing against it.
NOT_A_CLAIM = """
removed deleted dropped renamed replaced replaces replacing superseded supersedes retired deprecated reverted
formerly former previously originally legacy obsolete gone history historical anymore dead unused
recreate reintroduce resurrect revive hypothetical
removido removida excluído apagado renomeado antigo antiga eliminado renombrado
"""
# It may tell the same. Only what went after the line was written counts against it.
HEDGES = """
moved migrated merged split extracted folded consolidated inlined upgraded downgraded bumped switched ported rewrote
rewritten was were had earlier old remove delete rename restore planned proposed would example movido era
consider create criar crear créer future planejada planejado planeado
"""
HEDGE_PHRASES = ("instead of", "will be", "to be created", "not yet", "🔜")
NOT_A_CLAIM_PHRASES = (
    *(
        "no longer",
        "used to be",
        "used to live",
        "used to use",
        "used to have",
        "not exist",
        "n't exist",
        "there is no",
    ),
    *("bring back", "got rid", "on branch", "on the branch"),
    *("删除", "删掉", "已删", "退役", "移除", "重命名", "改名", "迁移", "以前", "原来", "曾经", "旧", "不再", "升级"),
    *("삭제", "제거", "이전", "변경", "옮겼"),
)

# A sentence that opens with one of these reports work that was done.
WORK_DONE = "implemented|added|created|refactored|completed|finished"
RATHER = ("rather than", "instead of", "❌")  # before a counter-example

# Beside a version, these make it a bound, a wish or a warning rather than what is in use.
NOT_IN_USE = """
upgrade upgrading downgrade migrate migrating migration bump move moving switch plan plans will until before after since
breaks break broke broken bug fails incompatible if when unless
later newer older above below least minimum maximum support supports supported compatible released latest added
introduced wait waiting try consider locally laptop machine system server staging production prod
"""

# The sentence may speak of another repository.
ELSEWHERE = "upstream fork forked submodule vendored their"

COMMIT_WORDS = "commit commits committed sha rev revision head merged landed fixed reverted shipped introduced"
COMMIT_PHRASES = ("提交", "커밋")
OTHER_HASHES = "session id uuid guid hash checksum digest md5 sha256 image container color colour key token tx address"

# What may follow a bare number for it to be a version ("React 18 with hooks") and no count ("next 3 steps").
AFTER_VERSION = """
and or with for in on as is at because but so only everywhere here now lts via from throughout app application project
"""

NOT_EXAMPLES = ("", "text", "txt", "sh", "bash", "zsh", "shell", "console", "powershell", "cmd", "env", "dotenv")
FILES_WITHOUT_SUFFIX = ("Makefile", "Dockerfile", "Justfile", "Procfile", "Gemfile", "Rakefile", "Jenkinsfile")
ALIASES = {"nodejs": "node", "golang": "go", "cpython": "python", "rustc": "rust", "tailwind": "tailwindcss"}

# A heading or a label with one of these says how things stood on the day of writing.
OPEN_STATUS = (
    r"in[ -]progress|wip|todo|(?-i:TODO[sS])|(?<!not )to[ -]do|pending|blocked|blockers?"
    r"|underway|unresolved|outstanding|upcoming"
    r"|next (?:steps?|up|actions?|tasks?|priorit\w+)|(?:known|open|current|remaining|active) (?:issues?|bugs?|gaps?"
    r"|work|questions?|problems?|tasks?|items?)|current(?:ly)? (?:work|focus|status|state|branch|phase|sprint|milestone"
    r"|epic|version|priorit\w+)|what'?s left|left to (?:do|build)"
    r"|not (?:yet )?(?:started|implemented|done|merged|built)|not yet|planned"
    r"|(?<!and )tech(?:nical)? debt|needs? (?:work|fix\w*|implement\w+)|recent changes|unmerged|awaiting"
    r"|em andamento|pendentes?|pendientes?|en curso|próximos pas+os|en cours|à faire|in arbeit|offene punkte"
)
OPEN_STATUS_MARKS = (
    "🚧",
    "⏳",
    "进行中",
    "待办",
    "待做",
    "未完成",
    "下一步",
    "待实现",
    "未実装",
    "진행 중",
    "예정",
)
PASSING = (
    r"currently|for now|right now|at the moment|at present|ongoing|stubbed|not implemented"
    r"|no \w+(?: \w+){0,3} yet|not (?:\w+ )?yet|so far|coming soon"
    r"|(?:is|are) (?:planned|pending|missing|broken|in progress)|still (?:needs?|uses?|missing|to|open|pending)"
    r"|will be (?:added|removed|replaced|implemented)|atualmente|por enquanto|actualmente|por ahora"
    r"|actuellement|derzeit"
)
# A file with one of these in its name, or a section with one of the next in its heading, may tell how things stood.
SNAPSHOTS = (
    "plans?|roadmap|progress|status|todos?|backlog|handoff|handover|sprint|milestones?"
    "|audit|review|scan|findings|analysis|investigation|report|issues|bugs|debt"
)
UNFINISHED = (
    "status(?! codes?)|ongoing|remaining|future|roadmap|backlog|gaps|findings|limitations|improvements"
    "|enhancements|follow-ups?|hotspots|current"
)
CLOSED_STATUS = r"done|completed?|resolved|fixed|closed|shipped|finished|✅|已完成|완료"
LINES = "lines|LOC|linhas|líneas|lignes|Zeilen|行|줄"
# A name with one of these stands for any name.
PLACEHOLDER = (
    r"[\[\]]|(?<![A-Za-z])(?:X+|N+|YYYY|[Xx]{3,}|Xx|[Ff]oo|[Bb]ar|[Mm]y|MY|[Yy]our|YOUR|[Ee]xample|[Ss]ome"
    r"|[Nn]ew|[Nn]ame)(?![a-z])|\b(?:test_)?(?:file|module|script)\d?\.|Xxx|Name\b|[Cc]ase\b|CASE\b"
)
# What a line may count, and what grows with nearly every commit.
COUNTED = (
    "tests|test files|test cases|specs|files|modules|components|packages|projects|crates|endpoints|routes"
    "|tables|models|migrations|tools|commands|services|pages|controllers|handlers"
)
# Beside a count, these make it a rule.
BOUNDS = r"max\w*|min\w*|under|over|above|below|than|least|most|up to|per|keep|limit\w*|threshold|if|when|exceed\w*"
