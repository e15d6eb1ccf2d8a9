"""English function words and cues. `REWRITES` turns the many ways to say a cue into the one word that is parsed."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# One line a meaning: "what is read: the ways to write it". Inflections match by themselves; "-" reads as nothing.
REWRITES = """
-: just so you know, so you know, by the way, btw, fyi, for the record, note that, please note, keep in mind, heads up
-: bear in mind, remember that, remember to, as a reminder, quick reminder, just a reminder, thanks, thank you
-: to be clear, in case you forgot, for what it s worth, as i said, as i mentioned, like i said, as mentioned
-: you know, of course, in fact, for your information, quick note, as you know, for reference, in total, a total of
-: in length, in size, in place, at all, out there, due to be, one of, kind of, sort of, at the moment
-: right now, at present, to repeat, once again, once more, just so it s clear, a reminder that, do not forget that
-: do not forget to, do not forget, for future reference, worth noting, to confirm, set to, set at, set up
-: make use of, in use, a period of, if you can believe it, one more time, as always, as usual, pls, plz
must: have to, has to, have got to, got to, need to, need, require, requirement, mandatory, compulsory, obligatory
must: shall, always, make sure, be sure to, ensure, strictly, without exception, with no exceptions, no exceptions
must: ever, insist, at all times, non negotiable, hard rule, enforce, without fail, no matter what, mandate, demand
must: essential
must not: never, forbid, forbidden, prohibit, ban, disallow, off limits, under no circumstances, no no
must not: out of the question, not allowed, not permitted, not acceptable, unacceptable, bar from, barred
must not: on no account, cannot, may not, can not
not: no, none, nobody, no one, nothing, neither, nor, nowhere, refrain from, unable to, dont, doesnt, isnt, não, nao
not: nunca, nicht, nie, niemals, kein, keine, pas, jamais, niet, не, нет, никогда, 안, 않, ない
now not: stop, no longer, not anymore, not any more, no more, used to, stopped, quit, gave up, given up, ceased
hedge: ideally, preferably, try to, try, usually, generally, normally, typically, mostly, often, sometimes
hedge: occasionally, where possible, when possible, if possible, whenever possible, wherever possible, if you can
hedge: when you can, tend to, encourage, recommend, recommendation, suggest, suggestion, advise, advisable
hedge: nice to have, where practical, aim to, guideline, best effort, when convenient, if convenient, where feasible
hedge: if there is time, when there is time, welcome, when practical, where you can, as a rule of thumb, good idea
hedge: in most cases, most of the time, appreciated, desirable
hedge not: discourage, frowned upon, best avoided, rarely, seldom, try not to, better not, hardly ever
prefer not: rather not, dislike, hate, detest, can not stand, cannot stand, not a fan of
not: avoid, steer clear of, stay away from
optional: optionally, voluntary, up to you, need not, not mandatory, not necessary, unnecessary, not always
may: can, could, allow, permit, able to, acceptable, fine, feel free to, free to, permission to, tolerate, is ok
may: is okay
maybe: might, perhaps, possibly, probably, consider, thinking of, thinking about, not sure, wonder, what if, suppose
will: is going to, are going to, am going to
some not: not all, not every
should: ought to, supposed to, expected to, meant to
prefer: preference, favour, favor, favourite, favorite, would rather, i like, we like, likes, love, fan of
prefer: go to choice, enjoy, of choice, would like, first choice, like best, partial to
only: sole, solely, exclusively, nothing but, alone, restricted to
also: too, as well, additionally, in addition, another, likewise, besides, alongside
and: as well as, plus, along with, together with
now: anymore, any more, these days, nowadays, from now on, going forward, henceforth, for good, after all, recently
now: instead, as of today, from today, from here on, changed my mind, correction, scratch that, back to
change: move, switch, migrate, upgrade, downgrade, raise, lower, bump, increase, decrease, reduce, relocate, rename
change: shift, extend, shorten, reschedule, postpone, push back, pushed to, slip, transfer, passed to, hand over
change: handed, grown, grew, take over, took over, taken over, cut to, went up, gone up, went down, gone down
change: bring forward, brought forward, become, became, revert, rewritten, ported, shrunk, shrank, tighten, relax
change: doubled, halved, drop to, promoted, lifted
now not use: stop using, stopped using
drop: turned down, ruled out, decided against, ditch, abandon, replace, supersede, scrap, cancel, call off, move off
drop: move away from, migrate off, migrate away from, switch away from, phase out, get rid of, got rid of, swap
drop: swap out, rip out, shelve, discontinue, give up on, gave up on, retired, dropped
versus: instead of, rather than, as opposed to, in place of, in preference to, vs, better than, in lieu of
temporary: for now, for the time being, temporarily, until further notice
with: in favour of, in favor of, using, via, through, by means of, by way of
because: since, as a result of, due to, owing to, so that, so, in order to, thanks to, given that, the reason is
because: otherwise
if: when, whenever, while, provided that, as long as, in case, where, wherever, as soon as, any time
unless: except, except for, apart from, other than, excluding
without: with no
but: even, though, although, however, whereas, yet
before: prior to, ahead of, precede, followed by, then, earlier than
after: following, afterwards, later than
in: inside, within, across, throughout
to: into, onto, towards
on: upon
every: each, per, every single
a: a single
limit: cannot exceed, must not exceed, may not exceed, should not exceed, maximum, max, at most, up to, cap, ceiling
limit: no more than, not more than, not exceed, upper limit, upper bound, quota, no longer than, no larger than
limit: no bigger than, top out, max out, or less, or fewer, less than, fewer than, never exceed
minimum: min, at least, no fewer than, no less than, lower bound, or later, or newer, or more, or higher, or above
minimum: oldest, lowest
be: is, are, am, was, were, been, being
have: has, had, having
"""

CONTRACTIONS = {"can't": "cannot", "won't": "will not", "shan't": "must not", "let's": "we", "it's": "it is"}
CONTRACTED_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "'s"}

DETERMINERS = _set("a an the this that these those my our your their his her its all any some every both 's there")
PERSONS = _set("i we you he she they it us me them user everyone everybody anyone anybody someone")
BACK_REFERENCES = _set("it its they their this that these those he she his her")
AUXILIARIES = _set("be do does did will would must should may get")
PREPOSITIONS = _set(
    "of in on at for to from with by as under over above below about against between during behind until than like"
)
FILLERS = _set(
    """please just really very actually basically simply quite still currently already again ok okay well yes yeah oh
    hey here own same itself myself ourselves up out off down away back exactly roughly approximately around right
    sure fully completely entirely totally absolutely definitely whole entire one ones thing things anything something
    everything such way time times long old sharp overall o'clock clock s more much many other how what who even
    officially personally straight good fairly pretty remember note today"""
)
STRENGTHS = _set("must should may hedge prefer optional maybe")
CLAUSE_OPENERS = _set("because if unless but which ; ( )")

# Verbs that only tie a subject to its value: "lives in", "is kept in" and "uses" say the same.
LIGHT_VERBS = _set(
    """use have run keep store live sit host base locate make go come take put stay remain hold handle manage power
    serve write follow happen occur choose pick decide select adopt settle opt standardise standardize rely do get
    give set define specify call name know find reside persist save record provide contain carry perform execute apply
    last configure pin schedule want work drive back place implement develop operate listen expose bind consist
    conform stick adhere leave retain equal mean treat agree plan fire due available situate house include"""
)
# Nouns and adjectives that a paraphrase adds or drops freely. They count only against each other.
GENERIC_WORDS = _set(
    """service app repo project system code file team tool directory format style size number limit minimum version
    suite data job process value setting policy rule convention language library framework daemon instance server
    cluster environment branch amount count length duration period level valid automatic direct new standard engine
    platform provider manager message request package stack program product company group change person member editor
    task machine default total window attempt strategy approach method scheme mode"""
)
OTHER_VERBS = _set(
    """override wrap inherit beat block feed win accept add allow approve archive ask attach back block build bundle
    cache check clean close commit compile connect copy cost create debounce delete depend deploy describe document
    edit emit enable encrypt end expire explain export fail fetch fix format generate import indent install keep last
    lead lint load log maintain merge monitor notify open own page parse pass poll print publish pull push read rebase
    rebuild receive refresh reject release render reply report reset respond restart retry return review rotate scale
    scan send share ship show sign skip speak squash start support sync tag talk test throw timeout track trigger
    update upload validate verify wait warn access eat drink prefer"""
)
# A subject may have many of these at once, so a second object is a second fact.
MANY_VALUED = _set(
    """allergic allergy intolerant speak fluent accept support own maintain maintainer depend integrate include
    contain know learn study send publish emit subscribe consume export import expose offer provide log monitor track
    alert notify page retry block reject ignore exclude skip member contribute contributor experience familiar play
    read collect validate check review cover sell ship translate available connect talk access attend mentor
    interested certified have handle trigger redact mask scan install test forward mirror replicate recognise
    recognize understand visit teach cache encrypt"""
)
# A thing has one of these at a time, so a second holder contradicts the first.
SINGLE_HOLDERS = _set("own owner lead leader head cto ceo primary default charge responsible contact only")
# After a comma, one of these starts a second order: "don't use npm, use pnpm".
ORDERS = _set("use keep put run write go make ask add create call open stick just try leave send read set")
NEVER_AFTER_AN_ARTICLE = PREPOSITIONS | _set("is was has does must should can and or")
ARTICLE_LIKE = _set("one 一个 一次")  # often no count at all
LIKINGS = ("like", "likes", "love", "loves", "enjoy", "enjoys", "fan of")
# Added to a statement, one of these may undo it.
UNDOING = _set(
    """delete lack broken break fail skip stop false wrong untrue incorrect fewer less non minus outside missing
    absent gone deprecate legacy former formerly previously once reject refuse block deny ignore pause suspend
    shutdown end close myth mistake hardly barely almost nearly partly partially fake uninstall withdraw revoke lose
    lost anti ex few most half several certain temporary beyond"""
)
NEGATING_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non", "de", "mis")
# Small words that the parser passes over, but that change the claim when one stands in the place of another.
OPPOSITES = """
up down
on off
in out
inside outside
over under
above below
over below
above under
to from
for against
until after
until from
all some most
every some
more fewer less
long short
old new
right left wrong
through back
and or
write run manage read
work fail
"""
# A number after one of these names a thing and measures nothing.
LABELS = _set(
    """database status severity sev priority tier level phase step stage ticket issue pr rfc adr error code room floor
    shard partition node rack zone sprint milestone slot queue channel lane http exit rule section chapter item
    question case bug worker host server building gate table option plan group region cluster line pin"""
)
# Stemming would turn these into other words.
UNINFLECTED = _set("has does news unless always using staging windows rails https fine nothing being setting besides")
IRREGULAR = """
note notes noted; setting settings; own owns owned; run ran; keep kept
hold held; go went gone goes; take took taken; make made; write wrote written
choose chose chosen; give gave given; get got; find found; know knew known
build built; send sent; speak spoke spoken; sit sat; come came
lead led; drive drove driven; begin began begun; do done; stick stuck
bind bound; leave left; person people; index indices; throw threw thrown
show shown; eat ate; pay paid; tell told; break broke broken
freeze froze frozen; rebuild rebuilt; hide hid hidden; mean meant; use used
see saw seen; catch caught; sell sold; child children; meet met
grow grew grown; become became; shrink shrank shrunk; bring brought; rewrite rewrote rewritten
"""
