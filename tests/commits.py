"""A repository with a past, for the tests of what it proves."""


def commit(box, files, day=None):
    """Write the files, delete those given as None, and commit. Returns the commit's short name."""
    for path, content in files.items():
        file = box.cwd / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink() if content is None else file.write_bytes(content.encode())
    when = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{day}T12:00:00Z") if day else {}
    before, box.env = box.env, box.env | when
    box.git("add", "-A")
    said = box.git("commit", "--allow-empty", "-m", "Change")
    box.env = before
    return said.partition("]")[0].split()[-1]


def swept(box, *options, store="AGENTS.md"):
    return box.json("sweep", "--force", "--store", box.cwd / store, *options)


def found(report, kind="evidence"):
    return [(finding["line"], finding["text"]) for finding in report["findings"] if finding["kind"] == kind]
