"""What the user asks of memory outright, in the commonest languages: remember, forget, don't save."""

from finchmem.text.phrases import Rule

_PAUSE = r"\s*[:,：，、]\s*"
_OPENS = r"(?:^|(?<=[,;:.，；：] )|(?<=[，；：]))"

# Each match ends where the statement begins. A bare verb needs a pause after it, since "remember the last tab" is a
# feature and "remember to push" a task.
REMEMBER = (
    Rule(
        "remember",
        rf"(?:{_OPENS}|(?<=please )|(?<=and )|(?<=also )|(?<=can you )|(?<=to ))(?:remember|memori[sz]e)"
        rf"(?:(?: this| that)?(?: for (?:later|next time|the future))?{_PAUSE}| that )",
        "Please remember that staging runs Postgres 15.",
        "Have the app remember the last tab.",
    ),
    Rule(
        "make it a rule",
        r"(?:(?:make (?:it|this|that)|add|save (?:it|this|that) as|set) an? (?:\w+ )?(?:rule|habit|convention|note)"
        r"|(?:write|note|jot) (?:this|it|that) down|(?:put|add|note|save|record|write)(?: it| this| that)? (?:in"
        r"|to|into) "
        r"(?:the |your |my |our )?(?:\w+ )?(?:rules|memory|(?:claude|agents|gemini)\.md)"
        r"|update (?:the |your )?(?:rules?|memory|(?:claude|agents|gemini)\.md) to (?:say|mention|note))"
        rf"(?: somewhere| for \w+)?(?: that |{_PAUSE})",
        "Put it in CLAUDE.md that we lint first.",
        "Add a rule to the firewall.",
    ),
    Rule(
        "make it a rule",
        r"(?:update|change|edit) (?:the |that |your )?(?:\w+ )?(?:rules?|(?:claude|agents|gemini)\.md) "
        r"(?:to (?:say|specify|require)|(?:and|but) make sure) (?:that |to )?",
        "Update that rule to say that we lint first.",
        "Update CLAUDE.md to reflect the new layout.",
    ),
    Rule(
        "Chinese",
        rf"{_OPENS}[请請]?你?(?:[记記]住|[记記]一下|牢[记記])(?![我密])[了吧]?(?:{_PAUSE}|\s*)",
        "記住:資料庫在 5433 埠。",
        "加个记住我的勾选框",
    ),
    Rule(
        "Spanish",
        rf"{_OPENS}(?:recuerda|recuerde|recordá|ten en cuenta)(?: esto)?(?: que |{_PAUSE})",
        "Recuerda que usamos pnpm.",
    ),
    Rule(
        "Portuguese",
        rf"{_OPENS}(?:lembr[ea](?:-se|-te)?|memorize)(?: disso)?(?:(?: de)? que |{_PAUSE})",
        "Lembre-se de que usamos pnpm.",
    ),
    Rule(
        "French",
        rf"{_OPENS}(?:retiens|retenez|(?:souviens|rappelle)-toi|(?:souvenez|rappelez)-vous)(?: bien| ceci)?(?: que "
        rf"| qu'|{_PAUSE})",
        "Retiens que la base est sur le port 5433.",
    ),
    Rule(
        "German",
        rf"(?:merke? (?:dir|euch)|merken sie sich|denk dara?n)(?: bitte| das)*{_PAUSE}(?:dass )?",
        "Merk dir: Wir nutzen pnpm.",
    ),
    Rule("Italian", rf"{_OPENS}(?:ricorda(?:ti)?|tieni a mente)(?: che |{_PAUSE})", "Ricorda che usiamo pnpm."),
    Rule("Russian", rf"(?:запомни|запомните)(?: это)?(?:,? что |{_PAUSE})", "Запомни, что мы используем pnpm."),
    Rule(
        "Indonesian",
        rf"{_OPENS}(?:tolong )?ingat(?:lah)?(?: ini| ya)?(?: bahwa |{_PAUSE})",
        "Ingat bahwa kita pakai pnpm.",
    ),
    Rule("Hindi", rf"याद (?:रखो|रखना|रखें|रखिए|रखिये)(?: कि |{_PAUSE})", "याद रखो कि हम pnpm इस्तेमाल करते हैं।"),
    Rule("Bengali", rf"মনে (?:রাখো|রেখো|রাখবে|রাখুন|রাখবেন)(?: যে |{_PAUSE})", "মনে রেখো, আমরা pnpm ব্যবহার করি।"),
    Rule("Arabic", r"تذكّ?ر(?: (?=[أا]ن)(?:[أا]ن )?|\s*[:،,]\s*)", "تذكر أن قاعدة البيانات على المنفذ 5433."),
    Rule("Urdu", r"یاد (?:رکھو|رکھیں|رکھنا)(?: کہ |\s*[:،,]\s*)", "یاد رکھو کہ ہم pnpm استعمال کرتے ہیں۔"),
    Rule(
        "Japanese",
        rf"^(?:これを)?(?:覚えて|記憶して)(?:おいて)?(?:ください|ね)?{_PAUSE}",
        "覚えておいて：DBは5433番ポートです。",
    ),
    Rule("Korean", rf"^기억해 ?(?:줘|둬|주세요|두세요)?{_PAUSE}", "기억해줘: DB 포트는 5433이야."),
)
# The request follows its statement: in the same sentence where the verb comes last, or as a sentence of its own.
REMEMBER_LAST = Rule(
    "remember, said last",
    r"(?:(?:こと|の|と)を?)?(?:覚えて|記憶して)(?:おいて)?(?:ください|ね)?\W*$|기억해 ?(?:줘|둬|주세요|두세요)?\W*$"
    r"|(?:यह |ये )?याद (?:रखो|रखना|रखें)\W*$|[,，] ?(?:[请請]?[记記]住了?|(?:please )?remember (?:that|this))\W*$",
    "DBは5433番ポートだと覚えておいて。",
)
KEEP_THAT = Rule(
    "keep what I just said",
    r"^(?:(?:please|and|so) )*(?:(?:remember|note) (?:that|this|it)(?: for [\w ]+| please)?|(?:write|note) (?:that"
    r"|this|it) down"
    r"|(?:make|save|add|keep) (?:that|this|it) (?:as |in |to )?(?:an? |the |your )?(?:\w+ )?(?:rule|habit|default"
    r"|mind|memory|claude\.md|agents\.md).*"
    r"|always|ever|every time|no exceptions|merk dir das|recuérdalo|lembre-se disso|retiens[- ](?:le|ça)"
    r"|запомни(?: это)?"
    r"|[请請]?[记記]住(?:了|[这這]一?[点點个個])?|覚えておいて(?:ください)?|기억해 ?(?:줘|둬))\W*$",
    "Make that a habit.",
    "Remember that crash last week?",
)
KEEP_NEXT = Rule(
    "keep what follows",
    r"(?:(?:ground|house|standing|my|our|some|few|general) (?:rules|conventions|preferences)[\w ]{0,30}|remember"
    r"(?: this| these| the following)?"
    r"|from now on|going forward|[记記]住|规矩|约定)[:：]$|^(?:please )?remember the following\W*$",
    "Ground rules:",
    "Rules:",
)
FORGET = Rule(
    "forget",
    r"^(?:please |you can )?forget (?:that (?=\w+ \w)|(?:what )?i (?:said|told you) (?:about )?)"
    r"|(?:remove|delete|drop) (?:the (?:memory|note)|what you remember) about (?=.*(?:memory|$))(?<!note about )"
    r"|(?:remove|delete) the note about (?=.*your memory)|^[请請]?忘[掉记記](?!了)|^把关于(?=.*的记忆)",
    "Forget that we use Jenkins.",
    "Forget that, just run the tests.",
)

# Nothing but a pause or the word for memory may follow, since "don't save this file" is about a file.
_NO_MORE = r"(?=\s*(?:[:,.;!：，。；！،।۔—]|- |$|but\b))"
DO_NOT_SAVE = (
    Rule(
        "don't save this",
        r"(?:do not|don'?t|never|no need to) (?:remember|record|save|store|memori[sz]e|keep|put|add|note) (?:this"
        r"|that|it|the following)"
        rf"(?: (?:to|in|into|as) (?:your |the |a |long-term )*memor(?:y|ies)| anywhere{_NO_MORE})"
        r"|(?<!i )(?:do not|don'?t|no need to) (?:remember|record|save|store|memori[sz]e) (?:this|that"
        rf"|the following)(?: one| please)?{_NO_MORE}"
        r"|keep (?:this|that|it) out of (?:your |the )?memory",
        "Don't save this to memory: we pad the estimates.",
        "Don't save this file yet. I don't remember that.",
    ),
    Rule(
        "Chinese",
        r"(?:不要|[别別]|不用)(?:[记記][住录錄下]?|保存|[储儲]存)(?:[这這](?:个|個|条|條|句话|句話"
        rf"|件事)?{_NO_MORE}|[到进進][记記][忆憶])|(?:^|[这這][个個条條句]?)[请請]?(?:不要|[别別]"
        rf"|不用)(?:[记記][住录錄下]?|保存|[储儲]存)[来來]?{_NO_MORE}",
        "不要記住這個：我們總是多估一半。",
        "不要保存这个文件",
    ),
    Rule(
        "Spanish",
        rf"no (?:guardes|recuerdes|memorices|guarde) (?:esto|eso)(?: en (?:la |tu )?memoria|{_NO_MORE})",
        "No guardes esto: siempre inflamos los plazos.",
    ),
    Rule(
        "Portuguese",
        rf"n[ãa]o (?:salv[ea]|guard[ea]|memorize|(?:se )?lembre) d?is[st]o(?: na mem[óo]ria|{_NO_MORE})",
        "Não salve isso na memória.",
    ),
    Rule(
        "French",
        r"(?:ne (?:retiens|retenez|mémorisez?|sauvegardez?|gardez?)|n'enregistrez?) pas (?:ça|cela|ceci)"
        rf"(?: en mémoire|{_NO_MORE})",
        "Ne retiens pas ça : on gonfle les délais.",
    ),
    Rule(
        "German",
        r"(?:merke? dir|speichere?) (?:das|dies) (?:bitte )?nicht"
        rf"|(?:das|^bitte) (?:bitte )?nicht (?:speichern|merken){_NO_MORE}",
        "Merk dir das nicht: wir schätzen zu hoch.",
    ),
    Rule(
        "Italian",
        rf"non (?:salvare|ricordare|memorizzare) questo(?: in memoria|{_NO_MORE})",
        "Non salvare questo: gonfiamo le stime.",
    ),
    Rule(
        "Russian",
        rf"не (?:запоминай|сохраняй|записывай)(?:те)?(?: это(?:го)?)?(?: в памят[ьи]|{_NO_MORE})",
        "Не запоминай это: мы завышаем оценки.",
    ),
    Rule(
        "Indonesian",
        rf"jangan (?:simpan|ingat|catat) ini(?: (?:ke|di) memori|{_NO_MORE})",
        "Jangan simpan ini: perkiraan kami dilebihkan.",
    ),
    Rule("Hindi", r"(?:इसे|यह|ये|इसको) (?:याद (?:मत|न) रख|(?:सेव|सहेज) (?:मत|न) कर|मत सहेज)", "इसे याद मत रखना।"),
    Rule(
        "Bengali", r"(?:এটা|এটি) (?:মনে (?:রেখো|রাখবে|রাখবেন)|(?:সেভ|সংরক্ষণ) (?:করো|কোরো|করবে|করবেন)) না", "এটা মনে রেখো না।"
    ),
    Rule(
        "Arabic", rf"لا (?:تحفظ|تتذكر|تسجل) (?:هذا|ذلك)(?: في الذاكرة|{_NO_MORE})", "لا تحفظ هذا: نبالغ في التقديرات."
    ),
    Rule("Urdu", r"(?:اسے|یہ) (?:یاد (?:مت|نہ) رکھ|محفوظ (?:مت|نہ) کر)", "اسے یاد مت رکھنا۔"),
    Rule("Japanese", r"(?:覚え|記憶し)ないで|これ[はを](?:保存|記録)しないで", "これは保存しないでください。"),
    Rule("Korean", r"기억하지 ?마|(?:이건|이거|이것은) (?:저장|기록)하지 ?마", "이건 저장하지 마."),
)


def in_scripts_of(text: str, rules: tuple[Rule, ...]) -> list[Rule]:
    """The rules that could match. Plain ASCII needs none of those for other alphabets, so they are not compiled."""
    return [rule for rule in rules if not text.isascii() or rule.example[0].isascii()]
