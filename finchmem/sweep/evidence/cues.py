"""Words that tell whether a sentence claims something about the repository as it is now."""

# The sentence tells what was, what may be, or what is not, so a missing file proves nothing against it.
NOT_A_CLAIM = """
removed deleted dropped renamed moved replaced replaces replacing superseded supersedes migrated merged split extracted
retired deprecated reverted folded consolidated inlined upgraded downgraded bumped switched ported rewrote rewritten
was were had formerly former previously originally earlier old legacy obsolete gone history historical anymore
remove delete rename recreate reintroduce resurrect restore revive planned proposed would example hypothetical
removido removida excluído apagado renomeado movido antigo antiga era eliminado renombrado
"""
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
    *("instead of", "bring back", "got rid", "will be", "to be created", "not yet", "on branch", "on the branch"),
    *("删除", "删掉", "移除", "重命名", "改名", "迁移", "以前", "原来", "曾经", "旧", "不再", "升级"),
    *("삭제", "제거", "이전", "변경", "옮겼"),
)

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
AFTER_VERSION = "and or with for in on as is at because but so only everywhere here now lts via from throughout"

FILES_WITHOUT_SUFFIX = ("Makefile", "Dockerfile", "Justfile", "Procfile", "Gemfile", "Rakefile", "Jenkinsfile")
ALIASES = {"nodejs": "node", "golang": "go", "cpython": "python", "rustc": "rust", "tailwind": "tailwindcss"}
