"""The plainest cues of some other languages: "from now on", "always", "never" and "we decided"."""

from finchmem.capture.rules.vocabulary.cue import DECISION, STANDING, Cue, Phrases

CUES: dict[Cue, Phrases] = {
    Cue(STANDING, 4, "within"): (
        r"a partir de (?:agora|ahora)|de (?:agora em diante|ahora en adelante)|daqui (?:pra|para a?) ?frente",
        r"dorénavant|désormais|à partir de maintenant|ab (?:jetzt|sofort)|von (?:jetzt|nun) an|in zukunft|d'ora in poi",
        r"앞으로(?:는| 항상)|항상.{0,40}(?:주세요|하세요|해 ?줘)|절대.{0,40}(?:마세요|지 ?마)|今後は|これからは"
        r"|(?:常に|必ず|絶対に).{0,30}(?:ください|ないで)",
    ),
    Cue(STANDING, 3, "opens"): (
        r"nunca (?:\w+as|hagas|uses|toques|use|faça|mexa|rode|suba|apague)|(?:siempre|sempre) (?:usa|use|escribe"
        r"|escreva|responde|responda)",
        r"(?:usa|use|escribe|escreva|responde|responda) (?:siempre|sempre)|ne \w+ jamais|\w+ez? toujours"
        r"|bitte (?:immer|nie|niemals)",
    ),
    Cue(DECISION, 3, "opens"): (
        r"decidimos|hemos decidido|(?:nous avons|on a) décidé|wir haben (?:uns )?(?:entschieden|beschlossen)",
    ),
}
