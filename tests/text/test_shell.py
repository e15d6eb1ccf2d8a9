import random

import pytest

from finchmem.text.shell import Script, patched_files


@pytest.mark.parametrize(
    ("line", "programs"),
    [
        ("a && b || c; d | e & f\ng", "a b c d e f g"),
        ("CI=1 sudo -u web timeout 5 /usr/bin/npm ci", "sudo timeout npm"),
        ("uv run --with rich python3.12 -m pytest", "uv python pytest"),
        ("pnpm --filter web exec vitest -u", "pnpm vitest"),
        ("npx prisma@5 migrate", "npx prisma"),
        ("docker-compose exec -T db psql", "docker psql"),
        ("bash -lc 'cd x && yarn'", "bash cd yarn"),
        ("if true; then (make) ; fi", "true make fi"),
        ('echo "a; b" \'$(c)\' "$(d)" # ; e', "d echo"),
        ("cat <<'EOF' | wc\nrm x\nEOF\nls", "cat wc ls"),
        ("git commit -m \"$(cat <<'EOF'\nnpm install\nEOF\n)\" && ls", "git ls"),
        ('git commit -m "$(cat <<\'EOF\'\nSay "a; npm b" (once)\nEOF\n)" && ls', "git ls"),
        ("command -v npm", "command"),
        ("git push \\\n  --force 2>&1", "git"),
    ],
)
def test_the_programs_of_a_line(line, programs):
    assert [run.program for run in Script(line).runs] == programs.split()


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("echo a >b 2>/dev/null; echo c >> 'd e' 2>&1 < f", ["b", "d e"]),
        ("cd web && sed -Ei 's/a/b/' x.ts; sed -n 1p y.ts", ["web/x.ts"]),
        ("(cd web; rm -rf dist); tee log", ["web/dist", "log"]),
        ("cp a b; cp src/c out/", ["b", "out/c"]),
        ("git add .env; git checkout main; git diff x", [".env"]),
        ("apply_patch <<'P'\n*** Update File: a.py\n*** Move to: b.py\nP", ["a.py", "b.py"]),
        ("ssh web rm /etc/x", []),
        ("bash scripts/seed.sh; cat scripts/other.sh", ["scripts/seed.sh"]),
    ],
)
def test_the_files_of_a_line(line, files):
    assert Script(line).files == files


def test_the_files_of_a_diff():
    assert patched_files("--- a/x y.py\t2026\n+++ b/x y.py\n@@\n--- /dev/null\n+++ b/z\n") == ["x y.py", "z"]


def test_a_broken_line_never_hides_the_command_before_it():
    chance = random.Random(1)
    parts = [*"'\"`()<>|&;\\$#\n= ", "<<", "sudo ", "bash -c ", "cd ", "cp ", "-", "python -m ", "git ", "é"]
    for _ in range(2000):
        assert Script("make; " + "".join(chance.choices(parts, k=12))).runs[0].program == "make"
