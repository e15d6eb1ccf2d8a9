"""Which dates in a note somebody still has to act on. Start at `finding.find_commitments`.

`lines` and `context` cut out the words around each date. `writing_day` says when its line was written, and `strength`
how firmly the words promise something. `history`, `examples`, `ambiguous` and `closed` each give reasons to drop a
date, and `events` reasons to keep one that has no deadline word. Every rule stands beside the code that uses it.
"""
