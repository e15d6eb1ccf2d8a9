"""The words of any day, and the words of any programming task. All others belong to the speaker's own world.

The things that a project may be about cannot be listed, but these two can. Entries are uninflected.
"""

from finchmem.compare.vocabulary import stems
from finchmem.text.words import FILLER, STOPWORDS, stem, words

# Beside the stop words and `FILLER`.
_EVERYDAY = """
    allow although answer apply assume available avoid aware based bottom built care cause chance choice choose chose
    clear close common complete consider course cut day decide depend describe detail direct drop due early easier empty
    end eventually example except expect explain extra fact fair fast faster figure fill final finish forget forward
    full fyi general handle happy hear high hit hold hope huge important include interest large latest line lose lost
    low main matter mention middle minute miss moment multiple name necessary normal note notice number open order
    original particular pass past pick piece place plan point potential prefer present previous problem provide question
    read reason recent relate relevant remain remember rest send sense sent separate short side single six slight slow
    smaller sort specific step suggest support talk thru time tiny top true weird word worse write written wrote yup
    hadn weren
"""

_PROGRAMMING = """
    action active agent alias align api app append approach arg argument array arrow assert async attribute auth
    automatic background backend banner bar base behavior behaviour binary block bool border box branch break broke
    broken browser buffer bug build button cache call callback cancel card case catch cell center centre change char
    character chart chat check checkbox checkout checkpoint chunk class clean cleanup cli click client clone cloud cmd
    code color colour column command comment commit compare compile component compute condition config configuration
    configure conflict connect console const constant content context conversation convert copy count crash create
    cursor dashboard data date debug default define definition delete design detect dev dialog diff dir directory
    disable display doc document documentation download dropdown duplicate edge edit element enable endpoint enter
    entry env error escape event exception execute exit export expose extension extract fail failure fallback false
    feature feedback fetch field file filter fix fixture flag flow focus folder font footer form format frontend func
    function functionality generate git github global handler hash head header height helper hidden hide highlight
    history home hook hover html http https icon id ignore image implement implementation import index info information
    init initial initialize inline input insert install instance instruction integration interactive interface internal
    invalid investigate issue item iteration json key label launch layer layout length level link lint linter list load
    local log logic login lookup loop manual map mark markdown match md menu merge message metadata method migration
    mock modal mode model modify module navigate navigation nil null object operation option optional output override
    package pad page pane panel param parameter parent parse parser paste path pattern phase pointer popup pr prefix
    press preview print process progress project prompt property provider pull push query queue readme rebase record
    redirect ref refactor reference refresh regex reload remote remove rename render replace repo report repository
    request rerun reset resolve response restart restore result resume retry return revert review root route row rule
    save scenario schema scope screen screenshot script scroll search section select selection session setting setup
    shown show sidebar size skip snapshot solution source space spec spinner split sql stack stale state status stdout
    storage store strategy stream string struct structure style subagent submit summary switch symlink sync tab table
    tag task temp template temporary test text timeout timestamp title todo toggle token tool tooltip track transcript
    tree trigger tui type ui undefined undo unit update upload url usage user uuid ux valid validate validation value
    var variable verify version view visible warn warning watch widget width window workflow worktree wrap wrapper yaml
"""


def count_words(text: str) -> tuple[int, int]:
    """How many words of an English text belong to programming, and how many to the speaker's own world."""
    found = [
        stem(word)
        for word in words(text)
        if len(word) > 2 and word.isascii() and word.isalpha() and word not in STOPWORDS and word.strip("x")
    ]
    everyday = stems(" ".join([_EVERYDAY, *FILLER]))
    special = [key for key in found if key not in everyday]
    programming = sum(key in stems(_PROGRAMMING) for key in special)
    return programming, len(special) - programming
