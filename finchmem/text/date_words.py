"""The names of months, weekdays and parts of a period. Data only."""


def _numbered(rows: str, first: int = 1) -> dict[str, int]:
    numbered = enumerate(rows.split(","), first)
    return {name.replace("_", " "): number for number, row in numbered for name in row.split()}


ENGLISH_MONTHS = _numbered(
    "january jan, february feb, march mar, april apr, may, june jun, july jul, august aug, september sept sep,"
    "october oct, november nov, december dec"
)
# Portuguese, Spanish, German and French.
FOREIGN_MONTHS = _numbered(
    "janeiro enero januar jänner janvier janv, fevereiro febrero februar février fevrier févr,"
    "março marzo märz mars, abril avril, maio mayo mai, junho junio juni juin, julho julio juli juillet juil,"
    "agosto août aout, setembro septiembre setiembre septembre, outubro octubre oktober okt octobre,"
    "novembro noviembre novembre, dezembro diciembre dezember décembre decembre déc"
)
# Read only beside a day or a year, since several are also names: Italian, Dutch, Indonesian, Turkish, Polish,
# Russian, Ukrainian, Arabic, Hindi and Bengali. Chinese, Japanese, Korean and Vietnamese number their months.
FURTHER_MONTHS = _numbered("""
    gennaio januari ocak styczeń stycznia январь января январе січень січня يناير जनवरी জানুয়ারি,
    febbraio februari şubat luty lutego февраль февраля феврале лютий лютого فبراير फरवरी फ़रवरी ফেব্রুয়ারি,
    maart maret mart marzec marca март марта марте березень березня مارس मार्च মার্চ,
    aprile nisan kwiecień kwietnia апрель апреля апреле квітень квітня أبريل ابريل अप्रैल এপ্রিল,
    maggio mei mayıs maj maja май мая мае травень травня مايو मई মে,
    giugno haziran czerwiec czerwca июнь июня июне червень червня يونيو जून জুন,
    luglio temmuz lipiec lipca июль июля июле липень липня يوليو जुलाई জুলাই,
    augustus agustus ağustos sierpień sierpnia август августа августе серпень серпня أغسطس اغسطس अगस्त আগস্ট,
    settembre eylül wrzesień września сентябрь сентября сентябре вересень вересня سبتمبر सितंबर सितम्बर সেপ্টেম্বর,
    ottobre ekim październik października октябрь октября октябре жовтень жовтня أكتوبر اكتوبر अक्टूबर অক্টোবর,
    kasım listopad listopada ноябрь ноября ноябре листопад листопада نوفمبر नवंबर नवम्बर নভেম্বর,
    dicembre desember aralık grudzień grudnia декабрь декабря декабре грудень грудня ديسمبر दिसंबर दिसम्बर ডিসেম্বর
""")
# Abbreviations that are words too: a month only when tied to a number, as in 17/ago or 3 de out.
TIED_MONTHS = {"ene": 1, "fev": 2, "abr": 4, "avr": 4, "ago": 8, "set": 9, "out": 10, "dez": 12, "dic": 12}
MONTHS = ENGLISH_MONTHS | FOREIGN_MONTHS | FURTHER_MONTHS | TIED_MONTHS
# In lower case these are verbs.
VERB_MONTHS = frozenset({"may", "march", "mar"})

WEEKDAYS = _numbered(
    "monday mon, tuesday tues tue, wednesday wed, thursday thurs thur thu, friday fri, saturday sat, sunday sun", 0
)
CJK_WEEKDAYS = _numbered("一 월, 二 화, 三 수, 四 목, 五 금, 六 토, 日 天 일", 0)
COUNTS = _numbered(
    "a an one first 1st 一, two second 2nd 二 两 兩, three third 3rd 三, four fourth 4th 四, five 五, six 六,"
    "seven 七, eight 八, nine 九, ten 十, eleven 十一, twelve 十二"
)

# Days, weeks and months that are named from the present one. `_` is a space. Left out: the French "hier", which is
# "here" in German, and the Hindi and Bengali words that mean both yesterday and tomorrow.
DAYS_AWAY = _numbered(
    "day_before_yesterday anteayer anteontem vorgestern avant-hier позавчера 前天 一昨日 그저께,"
    "yesterday ayer ontem gestern ieri вчера kemarin 昨天 昨晚 昨日 어제, ,"
    "tomorrow mañana amanhã morgen demain domani завтра besok غدا 明天 明日 내일,"
    "day_after_tomorrow pasado_mañana depois_de_amanhã übermorgen après-demain послезавтра 后天 後天 明後日 모레,"
    "大后天 大後天",
    -2,
)
WEEKS_AWAY = _numbered(
    "semana_pasada semana_passada letzte_woche letzten_woche vorige_woche semaine_dernière settimana_scorsa "
    "scorsa_settimana прошлой_неделе minggu_lalu, ,"
    "próxima_semana semana_que_viene semana_que_vem nächste_woche nächsten_woche semaine_prochaine prossima_settimana "
    "следующей_неделе minggu_depan 来週",
    -1,
)
MONTHS_AWAY = _numbered(
    "mes_pasado mês_passado letzten_monat mois_dernier mese_scorso scorso_mese прошлом_месяце bulan_lalu, ,"
    "próximo_mes próximo_mês mes_que_viene mês_que_vem nächsten_monat mois_prochain prossimo_mese следующем_месяце "
    "bulan_depan 来月",
    -1,
)

# Words that give a date its year by counting from the present one.
YEARS_AHEAD = _numbered("last 去年 昨年 작년, this 今年 올해, next 明年 来年 내년", -1)

# The last day of a month that a part of it can mean; 31 stands for the month's end.
MONTH_PARTS = {
    name: day
    for day, names in {
        10: "early start beginning início inicio principios anfang début 初 上旬 초",
        15: "mid middle meados mediados mitte mi 中 中旬 중순",
        31: "end late fim final fin finales ende 底 末 下旬 말",
    }.items()
    for name in names.split()
}

# A month or a quarter with no number beside it is a date only after one of these.
LEADS_TO_PERIOD = (
    "in|by|until|till|through|thru|before|for|from|to|next|this|due|around|since|during|after|starting|eta|target|"
    "deadline|em|até|en|hasta|para|bis|im|ab|avant|d'ici"
)
# Words of languages that write the day first.
DAY_FIRST = (
    "até|prazo|vence|dia|(?<![\\d.])em(?= \\d)|hasta|plazo|fecha|jusqu'au|[a-z]{1,15}(?:ão|ões|ción)|próxim[oa]s?"
    "|scadenza|entro|ngày|[а-я]{2,20}"
)
RANGE_JOINS = r"[-–—~～〜→]|->|=>|\.\.\.?|to|through|thru|till|until|a|al|até|au|bis|至|到|부터|에서"

# In a sentence with one of these, a day comes round again and is not written out.
HABITS = (
    "every|each|always|never|usually|normally|typically|generally|regularly|as a rule|whenever|annually|"
    "birthday|born|anniversary|(?:fiscal|financial|tax|school) year (?:starts|begins|ends)|"
    "siempre|sempre|toujours|immer|всегда|normalmente|todo (?:dia|m[eê]s|ano)|"
    "cada|tod[oa]s? (?:[oa]s |l[oa]s )?(?:anos?|años|m[eê]s(?:es)?)|chaque|tous les|jede[nrs]?|ogni|кажд[а-я]+|"
    "(?:mon|tues|wednes|thurs|fri|satur|sun)days|"
    "(?:daily|weekly|monthly|quarterly|yearly)(?! (?!(?:on|by|at|in|from|and)\\b)[a-z])"
)
# Before a noun these name a thing, as in "the monthly report": a habit only with a day of the same cycle.
CYCLES = {
    "daily": "day",
    "weekly": "day|week|eow",
    "monthly": "month|eom",
    "quarterly": "quarter|eoq",
    "yearly": "year|eoy",
}
CJK_HABITS = "[每毎]|各[月週周]|[总總]是|通常|一般|보통|いつも|生日|誕生日|매[주월달년일]|마다|항상"
# After one of these a day lies behind. That is not the past tense of `tense.py`: "she said Friday" looks ahead, and
# "we disabled it on Friday" looks back.
LEADS_BACK = (
    "was|were|had|did|took|built|wrote|made|ran|went|got|sent|met|broke|began|bought|sold|lost|since|ago|last|"
    "(?!schedul|plann|expect|clos|block|paus|park|book)(?<!the )(?<!be )[a-z]{2,20}[a-df-z]ed"
)
CJK_LEADS_BACK = "[已了했었았였]"
LEADS_AHEAD = "by|until|till|before|due|through|for|to|will|must|next"
LEADS_TO_DAY = "by|until|till|due|deadline|before|on|through|expires?|ends?"
LEADS_TO_DURATION = "expire|(?<!ll )rotates?|runs?|done|finish(?:es)?|completes?|times?|once|twice|ttl"
