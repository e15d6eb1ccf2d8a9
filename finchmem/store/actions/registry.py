"""Every action by its name. Inboxes hold these names, so none is ever renamed."""

from collections.abc import Callable

from finchmem.store.actions import adding, copying, disputes, index_page, retiring, revising, stamping, upkeep
from finchmem.store.changes import Changes
from finchmem.store.proposal import Proposal

# One that chooses a name or a path returns the proposal with them.
ACTIONS: dict[str, Callable[[Changes, Proposal], Proposal | None]] = {
    "none": lambda changes, proposal: None,
    "add": adding.add,
    "log": adding.log,
    "revise": revising.revise,
    "amend": revising.amend,
    "overwrite": revising.overwrite,
    "retire": retiring.retire,
    "retire-other": retiring.retire_other,
    "fold": retiring.fold_in,
    "supersede": retiring.supersede,
    "restore": retiring.restore,
    "stamp": stamping.stamp,
    "merge": upkeep.merge,
    "compress": upkeep.compress,
    "archive-entries": upkeep.archive_entries,
    "redact": upkeep.redact_file,
    "redact-doubtful": upkeep.redact_doubtful,
    "strip-invisible": upkeep.strip_invisible,
    "dispute-keep": disputes.keep,
    "dispute-other": disputes.take_other,
    "dispute-both": disputes.keep_both,
    "dispute-forget": disputes.forget,
    "copy": copying.copy,
    "list": index_page.list_orphan,
    "unlink": index_page.unlink,
    "repoint": index_page.repoint,
    "correct-line": index_page.correct_line,
    "compact-page": index_page.compact,
}
