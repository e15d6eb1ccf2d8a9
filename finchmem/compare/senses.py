"""What the words that make no term can mean. One line a sense: "its name: the words that have it"."""

# Added to a statement, one of these changes it, so both sentences have to hold it.
TURNING = """
down: down
off: off
out: out away
some: some many
above: above over
below: below under
against: against
behind: behind
until: until
by: by
before: before
earlier: earlier
later: later
unless: unless
old: old
other: other another
minimum: minimum
once: 过
today: today
leave: leave
fire: fire
know: know
plan: plan
"""
# These only add to a statement: the fuller sentence may hold one alone.
ADDING = """
up: up
on: on in
back: back
more: more
long: long
same: same
right: right
good: good well
only: only
between: between
from: from
find: find
record: record
give: give
question: how what who
"""
# These say little, and count only against another sense of their table.
CONTRASTS = (
    """
    speaker: i we me us my our user
    listener: you your
    he: he his
    she: she her
    """,
    """
    write: write implement develop
    run: run execute perform operate host serve
    manage: manage handle
    keep: keep store persist save retain hold
    expose: expose
    name: name call
    """,
    """
    live: live reside
    work: work
    come: come
    go: go
    """,
    """
    any: any one
    all: all every both
    """,
    """
    want: want
    have: have
    """,
    """
    if: if
    because: because
    """,
    """
    exactly: exactly sharp
    roughly: roughly approximately around
    """,
    """
    morning: morning
    evening: evening night nightly
    """,
)
# A term may trade its preposition for another of the same line.
LIKE_LINKS = """
in on at for of under during
in on with by as
in on at to as
to for of about
on about
with for
with over on
"""
# Their past tense tells of a choice that still holds.
DECIDING = "choose pick decide select adopt settle opt standardise agree go stick"
# What follows one of these is turned down, though the clause has no "not".
REFUSING = "reject refuse oppose veto skip delete block deny ignore deprecate lack"
