"""Classes of words. A pattern names one as `<NAME>`."""


def _any(words: str) -> str:
    """Alternatives from a list split at white space; `_` stands for a space within one."""
    return "|".join(word.replace("_", " ") for word in words.split())


WORDS = {
    "W": r"[^\s,;]{1,40}",  # any one word
    "GAP": r"[^,;]{0,60}?",  # a few words within a clause
    "NOT": _any("don't do_not never not_ever"),
    "AUX": _any("is are was were do does did can could should would will shall has have may might"),
    "MUST": _any("must has_to have_to needs?_to gotta has_got_to is_required_to are_required_to"),
    "ADVERB": _any(
        "really just also only always still all generally usually normally strongly much actually personally"
    ),
    "FILLER": _any(
        """ok okay oh ah hm+ um+ well so and but also plus then please pls plz btw fyi ps hey hi yes yeah yep no nope
        right alright anyway actually just again seriously honestly look listen ugh thanks great good cool nice wait
        by_the_way lastly finally first second one_more_thing another_thing"""
    ),
    # Verbs that open an order.
    "DO": _any(
        """add adjust allow analy[sz]e answer append apply ask assume avoid build bump call cap change check clamp clean
        clear close commit compare configure confirm continue convert copy create debug define delete deploy describe
        disable display do document draft drop edit enable ensure explain export extract figure fill find finish fix flag
        follow format generate get give go grab handle have help hide hold implement import include inline insert install
        investigate keep kill leave let list load log look make mark mention merge migrate move name note open paste pick
        pin plan plot point port prefix print proceed publish pull push put read rebase rebuild redo refactor regenerate
        remove rename reorder replace reply report rerun reset respond restart restore retry return revert review rewrite
        rework run save say scaffold search see send set ship show sign skip sort spell split squash start stay stick
        stop store summari[sz]e swap switch tag take talk tell test tidy touch translate treat try turn undo update upgrade
        use validate verify wait walk warn wire work wrap write"""
    ),
    # What an agent does to its user and to a repository, whatever the task.
    "CONDUCT": _any(
        """apologi[sz]\\w+ flatter\\w* prais\\w+ compliment\\w* hedg\\w+ guess\\w* assum\\w+ invent\\w* lectur\\w+ recap\\w*
        narrat\\w+ restat\\w+ sugar-?coat\\w* over-?engineer\\w* over-?explain\\w* hard-?cod\\w+ force[-_]push\\w* amend\\w*
        make_(?:things|stuff)_up"""
    ),
    "REPLY": _any(
        """answers? repl(?:y|ies) responses explanations summaries preambles? recaps? essays? emojis? em[-_]?dash(?:es)?
        bullet_points jargon flattery apologies small_talk pep_talks? fluff filler walls?_of_text pleasantries
        plain_(?:english|words|language)"""
    ),
    # Things of which every task makes more, so that a rule about them outlives the task.
    "ARTEFACT": _any(
        """commits commit_(?:messages?|msgs?|subjects?|titles?) branch(?:es|_names?) prs pull_requests mrs
        pr_(?:titles?|descriptions?) migrations dependencies deps packages libraries comments docstrings type_hints
        (?:variable|function|file|class|test|table|column)_names filenames imports tests unit_tests releases deploys
        deployments hotfixes timestamps dates times money amounts prices secrets credentials error_messages log_messages
        ids units strings scripts components endpoints queries functions changelog_entries docs notebooks
        (?:schema|api|infra|config|db|database)_changes feature_flags"""
    ),
    "PROJECT": _any(
        """repo repos repository project projects codebase code_base monorepo team company org shop lab workspace
        organi[sz]ation"""
    ),
    "MACHINE": _any(
        """machine laptop desktop computer pc mac macbook box workstation shell terminal editor ide os setup
        dev_(?:box|machine|env\\w*) keyboard monitor network office connection internet"""
    ),
    "PLATFORM": _any(
        """windows mac macos osx macbook linux ubuntu debian fedora arch nixos wsl2? freebsd chromebook apple_silicon
        m[1-5] arm64 raspberry_pi zsh fish bash powershell nushell n?vim neovim emacs vs_?code intellij pycharm jetbrains
        xcode tmux podman colima screen_reader metered satellite"""
    ),
    "LANGUAGE": _any(
        """english chinese mandarin spanish french german portuguese italian dutch polish russian ukrainian japanese korean
        turkish swedish norwegian danish finnish czech hindi arabic hebrew vietnamese indonesian greek"""
    ),
    "ROLE": _any(
        """developer dev engineer programmer coder designer scientist analyst researcher student teacher professor lecturer
        postdoc manager pm lead founder co-?founder cto ceo owner maintainer architect admin sysadmin sre dba tester qa
        consultant contractor freelancer intern beginner novice newbie noob hobbyist amateur junior senior nurse doctor
        lawyer accountant writer artist musician librarian expert person guy \\w{3,}(?:ologist|ician|icist|emist)"""
    ),
    "PEOPLE": _any(
        """team teams legal security compliance finance ops devops infra platform qa management boss manager client
        clients customer customers partner partners vendor auditors? lawyers? reviewers? maintainers? supervisor advisor
        lead dba stakeholders? colleagues? co-?workers? contractors?"""
    ),
    "OUTSIDE": _any(
        """vendor provider supplier partner upstream third[-_]party api sdk gateway sandbox feed webhooks? proxy firewall
        vpn cdn registry cluster runners? ci staging prod production emulator simulator bank carrier host hosting
        firmware driver sensor printer scanner erp crm warehouse replica load_balancer free_(?:tier|plan) legacy"""
    ),
    # Parts of a product, and those who use it: what is said of them is a specification.
    "PRODUCT": _any(
        """button page screen modal dialog popup dropdown menu sidebar navbar header footer tab form field input checkbox
        toggle slider spinner tooltip banner toast icon badge card list table row column chart graph legend label link
        panel widget view window cursor camera player enemy enemies npc character score timer counter cart checkout search
        filter user users visitor visitors guest customer student admin app bot flag option command function method
        endpoint handler parser total result results output logo image title text notification"""
    ),
    "DAY": _any("monday tuesday wednesday thursday friday saturday sunday weekend weekday"),
    "PERIOD": _any("day night morning evening week month quarter year sprint release <DAY>"),
    "POINTER": _any("this that these those it them"),
    "DETERMINER": _any("the a an my our your their his her its this that these those some"),
    "ANY": _any(
        """any anything anywhere anyone anybody every everything everyone everybody everywhere all each ever whenever
        whatever wherever nothing nobody nowhere no_one"""
    ),
}
