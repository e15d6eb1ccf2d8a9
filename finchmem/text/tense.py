"""Verbs in a past tense, by their form alone."""

import re

from finchmem.text.phrases import Rule
from finchmem.text.words import IRREGULAR_FORMS

_IRREGULAR = (form for form, forms in IRREGULAR_FORMS.items() if form != forms[0])
_PAST = Rule(
    "a past form, or a word that places its clause in the past",
    "|".join(form for form in _IRREGULAR if form not in ("children", "indices", "people", "frozen", "hidden", "known"))
    + r"|was|were|had|did|didn't|wasn't|weren't|done|left|rose|stood|stuck|sat|shut down|agreed|[a-z]{1,20}[a-df-z]ed"
    r"|ago|yesterday|earlier|previously|formerly|originally|used to|already|incident|outage|postmortem"
    r"|foi|foram|era|estava|feito|fez|teve|tinha|ontem|já|(?:concluí|corrigi|cria|atualiza)d[oa]"
    r"|[a-zà-ÿ]{3,20}(?:ou|iu|[aei]ram)|fue|hecho|creado|actualizado|wurde|erledigt|été|était|был[аои]?|вчера"
    r"|已经|已經|已|了|曾|昨天|上次|此前|之前的|当时|當時|ました|[했었았였됨쳤왔봤졌냈썼]|완료|어제|지난",
    "We moved the repo.",
    "We need more speed.",
)
_PRESENT_STATE = Rule(
    "a participle that describes a present state or a plan",
    "(?:re)?scheduled|planned|slated|booked|queued|pencill?ed|expected|estimated|projected|targeted|parked|paused"
    "|blocked|snoozed|muted|silenced|embargoed|supported|locked|pinned|disabled|enabled|required|needed|allowed|limited"
    "|reserved|guaranteed|owed|promised|committed|proposed|intended|supposed|shared|based|named|called|unused|related"
    "|advanced|wed|red|bed|shed|embed",
    "The launch is planned.",
)
DETERMINER = Rule("a determiner", "the|an?|our|my|your|his|their|its|any|each|every", "our form")
_LEADS_TO_PARTICIPLE = Rule(
    "words after which a participle is passive, or an adjective",
    rf"(?:{DETERMINER.pattern}|be|is|are|gets?|getting|being|stays?|remains?|keep|want|need) "
    r"(?:[a-z]+ly |all |now |not |re-|auto-|[a-z]+ed (?:and|or) )?$",
    "It must be fully ",
    "It was ",
)


def past_verbs(text: str) -> list[re.Match[str]]:
    """The marks of the past in `text`. "Must be removed" and "the signed form" have none."""
    forms = _PAST.finditer(text) if text.strip() else ()
    return [verb for verb in forms if not _PRESENT_STATE.fullmatch(verb[0]) and not is_passive(text, verb.start())]


def is_passive(text: str, verb_start: int) -> bool:
    return bool(_LEADS_TO_PARTICIPLE.search(text[:verb_start], max(0, verb_start - 32)))
