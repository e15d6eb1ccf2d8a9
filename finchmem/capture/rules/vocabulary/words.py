"""Classes of words. A pattern names one as `<NAME>`."""


def _any(words: str) -> str:
    """Alternatives from a list split at white space; `~` stands for a space or hyphen within one."""
    return "|".join(word.replace("~", "[ -]") for word in words.split())


_LISTS = {
    "NOT": "don't do~not never not~ever",
    "AUX": "is are was were do does did can could should would will shall has have may might",
    "MUST": "must has~to have~to needs?~to gotta has~got~to (?:is|are)~required~to",
    "ADVERB": "really just also only always still all generally usually normally strongly much actually personally",
    "FILLER": """
        ok okay oh ah hm+ um+ well so and but also plus then please pls plz kindly btw fyi ps hey hi hello yes yeah
        yep yup nope nah right alright anyway actually just again seriously honestly look(?=,) listen ugh thanks great
        good(?=,) cool nice(?=,) wait(?=,) by~the~way lastly finally first(?=,) one~more~thing another~thing bro dude
    """,
    "DETERMINER": "the a an my our your their his her its this that these those some",
    # Words that may stand before "the" without being a verb.
    "LINK": """
        about above across after against all along and around as at because before behind below between both but by
        during except for from half here how if in inside into like near not now of off on once only or outside over
        past per since so than that then there though through throughout till to today tomorrow under unless until
        what when whenever where whether which while who why with within without yesterday remember
    """,
    "PAST": r"""
        \w{2,}[^e\W]ed was were wasn't weren't did didn't had went got ran came said saw sent made took gave found
        froze broke lost left wrote told forgot thought rewrote hung paid fell threw bought rang spoke became
    """,
    "ANY": """
        any anything anywhere anyone anybody every everything everyone everybody everywhere all each ever whenever
        whatever wherever nothing nobody nowhere no~one
    """,
    # Verbs that open an order.
    "DO": """
        add address adjust allow analy[sz]e answer append apply ask assume avoid build bump call cap change check
        choose cite clamp clean clear close commit compare configure confirm continue convert copy create debug
        default define delete deploy describe disable display do document draft drop edit enable ensure explain export
        extract favou?r figure fill find finish fix flag follow format generate get give go grab handle have help hide
        hold implement import include indent inline insert install investigate keep kill lead leave let link lint list
        load log look make mark mention merge migrate move name note open paste pick pin plan plot point port prefer
        prefix print proceed publish pull push put query quote read rebase rebuild redo refactor regenerate remove
        rename reorder replace reply report rerun reset respond restart restore retry return revert review rewrite
        rework round run save say scaffold search see send set ship show sign skip sort spell split squash start state
        stay stick stop store summari[sz]e swap switch tag take talk tell test tidy touch translate treat try turn
        undo update upgrade use validate verify wait walk warn wire work wrap write
    """,
    "AGENT": "claude(?:~code)? cursor(?:~ai)? codex copilot gemini aider",
    # Tools of which a project picks one, so that naming one against another states its choice.
    "TOOL": """
        p?npm npx yarn bunx? deno uvx? pip3? pipx poetry conda pdm jest vitest mocha pytest unittest playwright cypress
        eslint biome prettier ruff black flake8 webpack vite gradle maven docker podman mise asdf nvm
    """,
    "RULE_FILE": r"""
        @?(?:claude|agents|gemini)\.md \.cursorrules @?copilot-instructions(?:\.md)? (?:cursor|agent|your)~rules?
        your~(?:memory|instructions)
    """,
    # What whoever writes the code does, as against what the program does.
    "WORK": """
        use run commit push merge ask check test write create follow prefer edit touch modify change delete remove
        install mock assume guess hard-?code explain document verify lint work do keep put tell
    """,
    "WORKING": """
        using running committing pushing merging writing creating editing touching modifying changing deleting
        installing mocking assuming guessing hard-?coding adding making
    """,
    # What an agent does to its user and to a repository, whatever the task.
    "CONDUCT": r"""
        apologi[sz]\w+ flatter\w* prais\w+ compliment\w* congratulat\w+ hedg\w+ invent\w* lectur\w+ recap\w* narrat\w+
        restat\w+ patroni[sz]\w+ sugar-?coat\w* over-?engineer\w* over-?explain\w* force~push\w*
        make~(?:things|stuff)~up (?:ask|tell|give|thank|remind|call|offer)~me
    """,
    "REPLY": """
        answers? repl(?:y|ies) responses explanations? summaries preambles? recaps? essays? emojis? em~?dash(?:es)?
        bullet~points bullets jargon acronyms analogies flattery apologies small~talk pep~talks? fluff filler caveats
        disclaimers walls?~of~text pleasantries plain~(?:english|words|language) tl;?dr
    """,
    # Things of which every task makes more, so that a rule about them outlives the task.
    "ARTEFACT": """
        commits commit~(?:messages?|msgs?|subjects?|titles?) branch(?:es|~names?) prs pull~requests mrs
        pr~(?:titles?|descriptions?) migrations dependencies deps packages libraries (?:code~)?comments docstrings
        type~hints (?:variable|function|file|class|test|table|column)~names filenames imports tests unit~tests
        releases deploys deployments hotfixes timestamps dates times money amounts prices secrets credentials
        error~messages log~messages ids units strings scripts components endpoints queries functions changelog~entries
        docs documentation notebooks (?:schema|api|infra|config|db|database)~changes feature~flags diffs snippets
        commands plots figures identifiers
    """,
    "PROJECT": """
        repos? repository projects? codebase code~base monorepo team company org shop lab workspace organi[sz]ation
    """,
    "MACHINE": r"""
        machine laptop desktop computer pc mac macbook box workstation shell terminal editor ide os setup
        dev~(?:box|machine|env\w*) keyboard monitor network connection internet isp
    """,
    "PLATFORM": """
        windows mac macos osx macbook linux ubuntu debian fedora arch nixos wsl2? freebsd chromebook ipad
        apple~silicon m[1-5] arm64 raspberry~pi zsh fish bash powershell nushell n?vim neovim emacs helix vs~?code
        intellij pycharm jetbrains xcode tmux podman colima screen~reader dictation voice~(?:input|control)
    """,
    "LANGUAGE": """
        english chinese mandarin spanish french german portuguese italian dutch polish russian ukrainian japanese
        korean turkish swedish norwegian danish finnish czech hindi arabic hebrew vietnamese indonesian greek
    """,
    "ROLE": r"""
        developer dev engineer programmer coder designer scientist analyst researcher student teacher professor
        lecturer postdoc manager pm lead founder co-?founder cto ceo owner maintainer architect admin administrator
        sysadmin sre dba tester qa consultant contractor freelancer intern beginner novice newbie noob hobbyist
        amateur junior senior nurse doctor lawyer accountant writer artist musician librarian expert person guy
        volunteer coordinator director journalist photographer farmer speaker trainee apprentice learner candidate
        \w{3,}(?:ologist|ician|icist|emist|apist|omist|orian|arian)
    """,
    # People and bodies that make demands.
    "PEOPLE": r"""
        teams? legal security compliance finance accounting marketing sales ops devops qa management boss manager
        clients? vendors? partners? auditors? lawyers? reviewers? maintainers? supervisor advisor dba architect
        stakeholders? colleagues? co-?workers? contractors? co-?founder cto ceo board council regulator insurer
        procurement administrator funders? sponsors? publisher agency accountant inspector landlord hr
        it~(?:department|dept)
    """,
    # Other people, and the places where they are: none of it shows in a repository.
    "WORLD": r"""
        staff employees volunteers operators technicians drivers nurses doctors teachers parents kids students
        patients residents customers audience people ppl folks wife husband sister brother mum mom dad buddy friend
        mentor intern designer artist freelancer office building warehouse factory plant clinic hospital school campus
        university studio shop~floor field(?=~(?:staff|team|crew|work)) front~desk department group company business
        government county city bank supplier suppliers owners? members crew buyers shoppers donors treasurer
        bookkeeper receptionist secretary manufacturer firm charity church club farm depot everyone~here nobody~here
    """,
    "OUTSIDE": r"""
        vendor provider supplier upstream third~party gateway sandbox feed proxy firewall vpn cdn dns registry mirror
        cluster runners? staging prod production emulator simulator carrier hosting hosted firmware sensors? printers?
        scanners? erp crm replica load~balancer free~(?:tier|plan) legacy mainframe router wifi wi-fi network internet
        offline servers? nas vps vms? gpus? cpus? ram boards? hardware devices? tablets? phones? kiosks? terminals
        computers machines? laptops? bucket region aws gcp azure s3 cloudflare heroku vercel stripe paypal salesforce
        shopify their~\w+ on-?prem\w* datacent\w+ backups? disks? battery usb bluetooth ie~?11 safari ios android
        toolchain tenant portal air~?gapped sharepoint excel outlook slack whatsapp
    """,
    "MONEY_AND_LAW": r"""
        budget fees? paid pay(?:s|ing)? billed bills? costs? charges? pricing subscription quota credits dollars euros
        licen[cs]\w+ contracts? contractual\w* sla law legal\w* statute regulat\w+ audit\w* complian\w+ confidential
        policy gdpr hipaa pci soc~?2 ferpa wcag nda a?gpl pii consent tax vat trademark brand paperwork invoices?
        payroll insurance safety rights permission access(?=~to)
    """,
    # Parts of a product, and those who use it: what is said of them is a specification or a bug report.
    "PRODUCT": """
        button page screen modal dialog popup dropdown menu sidebar navbar header footer tab form field input checkbox
        toggle slider spinner tooltip banner toast icon badge card list row column chart graph legend label link panel
        widget view window cursor camera player enemy enemies npc character score timer counter cart checkout search
        filter user visitor guest bot flag option command function method handler parser total result output logo
        image title text notification ui ux tui arrow layout animation font preview notice
    """,
    "WIDGET": """
        button modal dialog popup dropdown menu sidebar navbar header footer checkbox toggle slider spinner tooltip
        banner toast icon badge card chart legend panel widget logo font padding margin scroll~?bar tab~bar background
    """,
    # Small words of other languages in Latin letters, none of which is English.
    "FOREIGN": """
        el la las los lo que de del en un una para por con como esta este esto eso pero tampoco y um uma com os dos
        das mas isso le les des est pas pour avec dans une je der und nicht ist ich mit ein eine il che di della
        yang dan untuk het een niet
    """,
    "CONDITION": r"""
        adhd autis\w+ dyslexi\w+ diabet\w+ depress\w+ anxiety bipolar cancer epilep\w+ rsi arthritis migraines?
        chronic low~vision
    """,
    # Verbs that tell of a passing state of mind or of the task, and so of no habit.
    "PASSING_VERB": """
        think thought guess believe feel felt suspect assume mean meant expect wonder hope want wanna need see saw get
        got notice know knew understand remember forget agree like love prefer have has had am are was were do did
        didn't done will would could should can can't cannot might may must just now still also already really keep
        don't dont never said say told went made ran took found gave put set left sent wrote came lost broke tried
        understood hit click press open try ask hear note realize realise probably actually only then haven't wasn't
        won't wouldn't
    """,
    "FREQUENCY": """
        usually normally generally typically often sometimes mostly mainly rarely seldom regularly routinely
        occasionally constantly tends?~to most~of~the~time all~day
    """,
    # What a program does when it is wrong.
    "MISBEHAVE": r"""
        crash(?:es|ed)? hangs? freezes flickers? stutters? jumps? overlaps? overflows? disappear(?:s|ed)? vanish\w+
        throws? shows showing displays? renders? appears? looks? feels? prints? returns? spins? loads opens says
        cut~off out~of~sync too~\w+ twice duplicates? wrong weird ugly broken blank empty missing nothing~happens
        does~nothing nan undefined
    """,
    "MONTH": r"jan\w* feb\w* mar(?:ch)? apr\w* may june? july? aug\w* sep\w* oct\w* nov\w* dec\w*",
    "DAY": "monday tuesday wednesday thursday friday saturday sunday weekend weekday",
    "PERIOD": "hour day night morning evening week month quarter year sprint release reboot restart <DAY>",
    "PRESENT": """
        is are isn't aren't has have hasn't haven't does doesn't don't do can can't cannot won't may must get gets go
        come use run live belong need take work want count start end mean stay own
    """,
}

# How the words that carry most weight are mistyped.
SPELLINGS = {
    "always": "al+wa?ys|alway|alwyas|alwasy|awlays",
    "never": "neve?r|nver|nerver",
    "prefer": "pref+ere?|perfer",
    "remember": "rem(?:em|e|m|)ber|remem[be]r|remmeber",
    "possible": "pos+[ia]ble",
}

WORDS = {
    "W": r"[^\s,;]{1,40}",  # any one word
    "GAP": r"[^,;]{0,60}?",  # a few words within a clause
    # An imperative is a listed verb, or any uninflected word with an object straight after it.
    "IMPERATIVE": (
        r"<DO>(?! <PRESENT>\b)|(?!(?:<LINK>|<AUX>|<FILLER>|<DETERMINER>|<DAY>|i|we|you|\w+(?:[^s]s|ed|ing|ly))\b)"
        r"[a-z-]{3,}(?= (?:the|an?|this|these|those|it|them|me|my|our|anything|everything)\b)"
    ),
    "HABIT": r"(?!<PASSING_VERB>\b|\w+(?:[^e]ed|ing|ly)\b)[a-z]{3,}",  # a verb in the present simple
    **{name: _any(words) for name, words in _LISTS.items()},
}
