"""The words of any day, and the words of any programming task. All others belong to the speaker's own world.

The things that a project may be about cannot be listed, but these two can. Entries are uninflected.
"""

from functools import cache

from finchmem.text.words import STOPWORDS, stem, words

_EVERYDAY = """
    a able about above across actual actually add after again against ago ahead all allow almost alone along already
    also although always am an and another answer any anybody anymore anyone anything anyway anywhere apply are around
    as ask assume at available avoid aware away back bad based basically be became because become been before began
    begin behind being believe below best better between big bit both bottom bring brought btw built but by came can
    cannot cant care cause certain chance choice choose chose clear close come common complete consider continue cool
    correct could couple course current cut day decide definitely depend describe detail did didnt difference different
    direct do does doesnt done dont down drop due during each earlier early easier easy eg either else empty end enough
    entire especially etc even eventually ever every everyone everything everywhere exact example except exist expect
    explain extra fact fair far fast faster feel few figure fill final find fine finish first five follow for forget
    forward found four from full further fyi gave general get give given go goes gone gonna good got great guess had
    half handle happen happy hard has have he hear help her here hey hi high him his hit hmm hold hope how however huge
    i idea ideal ie if im important in include inside instead interest into is isnt it its itself ive just keep kept
    kind knew know large last later latest least leave left less let like likely line little long longer look lose lost
    lot low made main make many matter may maybe me mean meant mention middle might mind mine minute miss moment more
    most move much multiple must my myself name near necessary need neither never new next nice no none nope nor normal
    not note nothing notice now number of off often oh ok okay old on once one only onto open or order original other
    otherwise our ours out outside over own part particular pass past per perfect perhaps pick piece place plan please
    pls plus point possible potential prefer present pretty previous probably problem proper provide put question quick
    quite ran rather read ready real reason recent relate relevant remain remember rest right run said same saw say
    second see seem seen send sense sent separate set several shall she short should side similar simple since single
    six slight slow small smaller so some somehow someone something sometimes somewhere soon sorry sort sound specific
    start stay step still stop stuff such suggest support suppose sure take taken talk tell ten than thank that thats
    the their them then there these they thing think third this those though thought three through thru time tiny to
    today together told too took top total tried true try turn twice two u under understand unless until up upon ur us
    use useful usual very via wait want was way we weird well went were what whatever when whenever where whether which
    while who whole whose why will with within without won wonder wont word work worse worth would write written wrong
    wrote yeah yep yes yet you your yours yup
    aren couldn didn doesn don hadn hasn haven isn ll re shouldn ve wasn weren wouldn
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
    special = [key for key in found if key not in _stems(_EVERYDAY)]
    programming = sum(key in _stems(_PROGRAMMING) for key in special)
    return programming, len(special) - programming


@cache
def _stems(listed: str) -> frozenset[str]:
    return frozenset(map(stem, listed.split()))
