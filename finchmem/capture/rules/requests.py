"""What the user asks of memory outright, in the commonest languages: remember, forget, don't save."""

from typing import NamedTuple

from finchmem.text.phrases import Rule, listed
from finchmem.text.words import words

_PAUSE = r"\s*(?:[:,：，、،]|(?<= )[-–—])\s*"
_OPENS = r"(?:^|(?<= and )|(?<=[,;:.，；：،] )|(?<=[，；：(]))"
_ENDS = r"[\s.!)。！।۔]*$"
_LEADS = "ok okay oh also btw"
_NOTES = r"(?:the |your |my |our )?(?:[\w-]+ ){0,2}(?:rules|memor(?:y|ies)|(?:claude|agents|gemini)\.md)"


def _asking(name: str, verbs: str, that: str, example: str, *, please: str = "", this: str = "") -> Rule:
    """How most languages ask: a verb that opens a clause, and then "that", a pause or nothing more.

    A verb with an object of its own is no request: "remember the last tab" is a feature, "remember to push" a task.
    """
    before = rf"(?:(?:{listed(f'{_LEADS} {please}')}),? ){{0,6}}"
    after = rf"(?: (?:{listed(this)}))*" if this else ""
    return Rule(name, rf"{_OPENS}{before}(?:{listed(verbs)}){after}(?:,? (?:{listed(that)})|{_PAUSE}|{_ENDS})", example)


REMEMBER = (
    _asking(
        "remember",
        "remember memori[sz]e (?:keep|bear)(?:_this|_that)?_in_mind do(?:_not|n'?t)_forget note_for_(?:the_)?future",
        "that_",
        "Please remember that staging runs Postgres 15.",
        please="please pls and but so just now (?:can|could)_you you_(?:should|must|need_to) try_to "
        "i(?:_want|_need|'d_like)_you_to (?:one|another)(?:_more)?_thing_to",
        this="please this that it these the_following for_(?:later|next_time|the_future)",
    ),
    Rule(
        "remember, and then a clause",
        r"^(?:please )?remember (?!(?:to|that|this|when|how|what|where|why|which|if)\b)"
        r"(?=(?:[\w-]+ ){1,4}(?:is|are|has|have|runs|uses|lives|needs|must) )",
        "Remember staging runs Postgres 15.",
        "Remember the last tab.",
    ),
    Rule(
        "make it a rule",
        r"(?:please |and |so )?(?:(?:make (?:it|this|that)|add|save (?:it|this|that) as|set) an? (?:\w+ )?"
        r"(?:rule|habit|convention)|make a note|(?<!n't )(?<!not )(?:write|note|jot) (?:this|it|that) down"
        rf"|(?:put|add|note|save|record|write|keep|commit)(?: it| this| that)? (?:in|to|into) {_NOTES}"
        rf"|update (?:your )?memory)"
        rf"(?: somewhere| for \w+)?(?: that (?!(?:says|states|specifies|requires) )|{_PAUSE}|{_ENDS})",
        "Put it in CLAUDE.md that we lint first.",
        "Add a rule to the firewall.",
    ),
    Rule(
        "make it a rule",
        rf"(?:update|change|edit|create|add|make|write) (?:(?:an?|the|that|this) (?:\w+ )?rule|{_NOTES}) "
        r"(?:(?:to|that|which) (?:say|mention|note|state|specif(?:y|ie)|require)s?|(?:and"
        r"|but) make sure) (?:that |to )?",
        "Update that rule to say that we lint first.",
        "Update CLAUDE.md to reflect the new layout.",
    ),
    _asking(
        "Spanish",
        "recuerd(?:a|es?) record[aá] recuérdalo acuérdate acordate memoriza ten_en_cuenta no_(?:te_)?olvides",
        "(?:de_)?que_",
        "Recuerda que usamos pnpm.",
        please="por_favor y quiero_que",
        this="(?:de_)?es[t]?o",
    ),
    _asking(
        "Portuguese",
        "lembr[ea](?:-se|-te)? memorize (?:guard|anot)[ea](?=_is) n[ãa]o_(?:se_)?esque[çc]a",
        "(?:de_)?que_",
        "Lembre-se de que usamos pnpm.",
        please="por_favor e",
        this="d?is[st]o",
    ),
    _asking(
        "French",
        "(?:retiens|retenez)(?:-le)? (?:souviens|rappelle)[-_]toi (?:souvenez|rappelez)[-_]vous mémorisez? à_retenir "
        "n'oubliez?_pas",
        "que_ qu'",
        "Retiens que la base est sur le port 5433.",
        please="s'il_(?:te|vous)_pla[iî]t stp et",
        this="bien le ceci cela ça",
    ),
    _asking(
        "German",
        "merke?_(?:dir|euch) merken(?:_sie_sich)? (?:denke?|erinnere_dich)_dara?n vergiss_nicht",
        "dass_",
        "Merk dir: Wir nutzen pnpm.",
        please="bitte und kannst_du_dir",
        this="bitte das folgendes",
    ),
    _asking(
        "Italian",
        "ricorda(?:ti|lo)? tieni_a_mente non_dimenticare",
        "che_",
        "Ricorda che usiamo pnpm.",
        please="per_favore e",
        this="questo",
    ),
    _asking(
        "Russian",
        "(?:за)?помни(?:те)? не_забудь(?:те)? имей(?:те)?_в_виду",
        "что_ (?<=запомни_)",
        "Запомни, что мы используем pnpm.",
        please="пожалуйста и",
        this="это на_будущее пожалуйста",
    ),
    _asking(
        "Indonesian",
        "(?:di)?ingat(?:lah)? jangan_lupa",
        "bahwa_ kalau_",
        "Ingat bahwa kita pakai pnpm.",
        please="tolong harap mohon",
        this="ini ya",
    ),
    _asking(
        "Hindi",
        "(?:याद|ध्यान)_(?:रखो|रखना|रखें|रखिए|रखिये|रहे)",
        "कि_",
        "याद रखो कि हम pnpm इस्तेमाल करते हैं।",
        please="कृपया यह ये इसे",
    ),
    _asking(
        "Bengali",
        "মনে_(?:রাখো|রেখো|রাখবে|রাখুন|রাখবেন)",
        "যে_",
        "মনে রেখো, আমরা pnpm ব্যবহার করি।",
        please="দয়া_করে এটা এটি",
    ),
    _asking(
        "Arabic",
        "تذكّ?ر احفظ لا_تنسى?",
        "[أا]نّ?_ (?=[أا]ن)",
        "تذكر أن قاعدة البيانات على المنفذ 5433.",
        please="من_فضلك رجاءً?",
        this="هذا ذلك",
    ),
    _asking(
        "Urdu", "یاد_(?:رکھو|رکھیں|رکھنا|رہے)", "کہ_", "یاد رکھو کہ ہم pnpm استعمال کرتے ہیں۔", please="براہ_کرم یہ"
    ),
    # These three have no spaces to go by, and the last two put the verb last.
    Rule(
        "Chinese",
        rf"{_OPENS}(?:[请你要也还]|好的|帮我|麻烦)*(?:(?:记(?:住|一下|下来)|牢记)"
        rf"(?!我?(?:[”\"」]|功能|选项|密码))[了吧]?(?:这一?[点个件条]事?)?(?:{_PAUSE}|\s*)"
        rf"|(?:记得|别忘了|不要忘[记了]){_PAUSE})",
        "記住:資料庫在 5433 埠。",
        "加个记住我的勾选框",
    ),
    Rule(
        "Japanese",
        r"(?:これ[をは]?|(?:こと|の)[をは]?|だ?と)?(?:(?:覚え|記憶し)(?:て(?:おいて)?|といて)|忘れないで)"
        rf"(?:ください|下さい|ね)?(?:{_PAUSE}|{_ENDS})",
        "覚えておいて：DBは5433番ポートです。",
    ),
    Rule(
        "Korean",
        rf"(?:이거 |이걸 )?(?:기억(?:해 ?(?:줘|둬|주세요|두세요)?|하세요)|잊지 ?마(?:세요)?)(?:{_PAUSE}|{_ENDS})",
        "기억해줘: DB 포트는 5433이야.",
    ),
)
STRESS = Rule(
    "stresses what was just said",
    r"^(?:(?:please )?(?:note (?:that|this)|make (?:that|this|it) (?:an? |the )?(?:\w+ )?(?:rule|habit|default).*)"
    r"|always|ever|every time|no exceptions)\W*$",
    "Make that the default.",
    "Remember that crash last week?",
)
HEADING = Rule(
    "a heading over rules",
    r"(?:(?:ground|house|standing|my|our|some|few|general) (?:rules|conventions|preferences)[\w ]{0,30}|remember"
    r"(?: this| these| the following)?(?: (?:rules?|things|points|conventions|preferences)[\w ]{0,30})?"
    r"|from now on|going forward|记住|规矩|约定)[:：]$|^(?:please )?remember the following\W*$",
    "Ground rules:",
    "Rules:",
)
FORGET = Rule(
    "forget",
    r"^(?:please |you can )?forget (?:that (?=\w+ \w)|(?:what )?i (?:said|told you) (?!(?:that|this)\W*$)(?:about )?)"
    r"|(?:remove|delete|drop) (?:the (?:memory|note)|what you remember) about (?=.*(?:memory|$))(?<!note about )"
    r"|(?:remove|delete) the note about (?=.*your memory)|^请?忘[掉记](?!了)|^把关于(?=.*的记忆)",
    "Forget that we use Jenkins.",
    "Forget that, just run the tests.",
)

# Nothing but a pause or the word for memory may follow, since "don't save this file" is about a file. Otherwise these
# are generous: to withhold one turn too many costs less than to keep one against the user's word.
_NO_MORE = r"(?=\s*(?:[:,.;!)：，。；！、،।۔—]|- |$|but\b))"
_THIS = r"(?:this|that|the following|what (?:i|follows)[\w' ]{0,30}?)"
_KEEP = r"(?:remember|record|sav|stor|memori[sz])(?:e|ing)?"
_DONT = (
    r"(?:(?<!i )(?:do not|don'?t)(?: need to| have to| bother)?|i (?:do not|don'?t) want you to|rather you didn'?t"
    r"|never|no need to|(?:should|must) ?n[o']t)"
)
DO_NOT_SAVE = (
    Rule(
        "don't save this",
        rf"{_DONT} (?:(?:{_KEEP}|keep|put|add|note|commit) "
        rf"(?:{_THIS}|it) (?:(?:to|in|into|as) (?:(?:your|the|a|long[- ]term) )*(?:memor(?:y|ies)|notes)"
        rf"|anywhere{_NO_MORE})"
        rf"|(?:{_KEEP} {_THIS}|(?:remember|memori[sz]e) it|(?:write|note) (?:{_THIS}|it) down|make a note of {_THIS})"
        rf"(?: one| please| part| bit| though)?{_NO_MORE}|(?:{_KEEP}|keep|log|note)(?: {_THIS}| it)?(?= ?:))"
        rf"|(?:keep|leave) (?:{_THIS}|it) (?:out of (?:your |the )?memory|to yourself)"
        rf"|(?:want {_THIS} (?:saved|remembered|recorded)|{_DONT} (?:save|go) (?:to|in|into) memory){_NO_MORE}"
        rf"|(?:not (?:for (?:your )?memory|to be (?:saved|remembered|recorded))|just between us){_NO_MORE}",
        "Don't save this to memory: we pad the estimates.",
        "Don't save this file yet. I don't remember that.",
    ),
    Rule(
        "Chinese",
        r"(?:不要|[别勿]|不用|不必|无需)(?:把[^，。]{1,8}?)?(?:记[住录下]?|[保储]?存)(?:下?来|起来)?"
        rf"(?:(?:这[个条句段件些]?[话事]?)?{_NO_MORE}|[到进入]?记忆)",
        "不要記住這個：我們總是多估一半。",
        "不要保存这个文件",
    ),
    Rule(
        "Spanish",
        r"no (?:hace falta que )?(?:l[oa] (?:guard|recuerd|memoric|anot)es?|(?:guard|recuerd|memoric|anot)es? es[t]?o)"
        rf"(?: en (?:la |tu )?memoria|{_NO_MORE})",
        "No guardes esto: siempre inflamos los plazos.",
    ),
    Rule(
        "Portuguese",
        rf"n[ãa]o (?:precisa )?(?:se )?(?:salv|guard|grav|anot|memoriz|lembr)(?:e"
        rf"|ar?) d?is[st]o(?: na mem[óo]ria|{_NO_MORE})",
        "Não salve isso na memória.",
    ),
    Rule(
        "French",
        r"(?:ne (?:le |t'en |l')?|n')(?:retiens|retenez|souviens|(?:mémoris|sauvegard|gard|not|enregistr)ez?) pas"
        rf"(?: ça| cela| ceci)?(?: en mémoire|{_NO_MORE})",
        "Ne retiens pas ça : on gonfle les délais.",
    ),
    Rule(
        "German",
        r"(?:merke? dir|speichere?|notiere?) (?:das|dies|es) (?:bitte )?nicht"
        rf"|(?:das |dir |{_OPENS})(?:bitte )?nicht (?:speichern|merken|notieren){_NO_MORE}",
        "Merk dir das nicht: wir schätzen zu hoch.",
    ),
    Rule(
        "Italian",
        rf"non (?:salvar|ricordar|memorizzar)(?:lo|e questo)(?: in memoria|{_NO_MORE})",
        "Non salvare questo: gonfiamo le stime.",
    ),
    Rule(
        "Russian",
        rf"не (?:(?:надо|нужно) (?:это(?:го)? )?)?(?:запомина|сохраня|записыва)(?:й|йте|ть)(?: это(?:го)?)?"
        rf"(?: в памят[ьи]|{_NO_MORE})",
        "Не запоминай это: мы завышаем оценки.",
    ),
    Rule(
        "Indonesian",
        rf"(?:jangan|tidak (?:perlu|usah)) (?:di)?(?:simpan|ingat|catat)(?: ini)?(?: (?:ke|di) memori|{_NO_MORE})",
        "Jangan simpan ini: perkiraan kami dilebihkan.",
    ),
    Rule(
        "Hindi",
        r"याद (?:मत|न|नहीं) रख|(?:इसे|यह|ये|इसको) (?:(?:सेव|सहेज) (?:मत|न|नहीं) कर|(?:मत|न) सहेज)",
        "इसे याद मत रखना।",
    ),
    Rule(
        "Bengali",
        r"মনে (?:রেখো|রাখবে|রাখবেন) না|(?:এটা|এটি) (?:সেভ|সংরক্ষণ) (?:করো|কোরো|করবে|করবেন) না",
        "এটা মনে রেখো না।",
    ),
    Rule(
        "Arabic",
        rf"لا (?:تحفظ|تتذكّ?ر|تسجّ?ل)(?:ه| هذا| ذلك)(?: في الذاكرة|{_NO_MORE})",
        "لا تحفظ هذا: نبالغ في التقديرات.",
    ),
    Rule("Urdu", r"یاد (?:مت|نہ) رکھ|(?:اسے|یہ) محفوظ (?:مت|نہ) کر", "اسے یاد مت رکھنا۔"),
    Rule(
        "Japanese",
        r"(?:覚え|記憶し|(?:^|(?<=[。、])|これ[はを]|メモリに)(?:保存|記録)し)(?:ないで|なくて)",
        "これは保存しないでください。",
    ),
    Rule(
        "Korean",
        r"(?:기억|(?:^|(?<=[.,] )|이[건거걸] |이것[은을] |메모리에 )(?:저장|기록))하지 ?[마말]",
        "이건 저장하지 마.",
    ),
)


class Request(NamedTuple):
    """Where the statement stands in a sentence that asks to remember. A bare request has none."""

    start: int
    end: int | None
    is_bare: bool = False


def request_in(sentence: str) -> Request | None:
    """The statement is what follows the request, or else what comes before it."""
    matches = filter(None, (rule.search(sentence) for rule in in_scripts_of(sentence, REMEMBER)))
    if not (found := min(matches, key=lambda match: match.start(), default=None)):
        return None
    if words(sentence[found.end() :]):
        return Request(found.end(), None)
    return Request(0, found.start(), is_bare=len(words(sentence[: found.start()])) < 3)


def in_scripts_of(text: str, rules: tuple[Rule, ...]) -> list[Rule]:
    """The rules that could match. Plain ASCII needs none of those for other alphabets, so they are not compiled."""
    return [rule for rule in rules if not text.isascii() or rule.example[0].isascii()]
