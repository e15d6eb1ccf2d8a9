"""How much a word says about a subject, whatever the store holds."""

from finchmem.text.words import FILLER, IRREGULAR_FORMS, STOP_CHARACTERS, STOPWORDS, base_forms

TELLING, EVERYDAY, EMPTY = 1.0, 0.4, 0.0

# Everyday words, and those of any programming task: several together can point at a subject, one alone does not.
_COMMON = """
accept access action actual allow answer api app appear apply approach area arg argument array assert available avoid
bar base basic behavior behaviour block body bottom box break bug build button call case catch cause center char
character choose class clean clear click close code column com comment common compare complete component condition
config console const constant contain content context control convert copy count cover create custom data day debug
default define delete describe description detail dev diff difference dir directory display doc document double drop
early edit element empty end ensure enter entry equal error event example exception exist exit expect explain export
extra extract fail failure false fast feature field figure file fill final finish flow fn folder form format front full
func function general generate group handle handler happy head header heading helper hide high hold home hour http https
implement implementation import improve include index info information initial inline input insert instance int
interface invalid issue item job js json key label large late level lib line link list live load local logic loop low
main manual map mark match matter max md message method min minute miss mode model module moment month morning ms name
nested night nil normal note notice null num number object open option order org original output package page param
parameter parse pass past path pattern people person pick piece place plain plan point position prefer previous print
problem process project prop proper property provide py question raise reach read reason receive refactor reference
remember remove rename render repeat replace repo report request require response rest result return review rewrite root
row rule save screen script search section select self send sent separate server service setting setup share short side
simplify single site size skip slow sort source space specific split src standard state statement status step store str
string structure style suggest summary support switch system tab table task team term test text throw time title tmp
tomorrow tool top total touch track true ts tsx type undefined unit unknown unused update user util valid value var
variable verify version view warn warning web week window word wrap write written wrote www year yesterday
"""
_CHINESE_COMMON = """
可以 需要 应该 现在 已经 然后 继续 如果 因为 所以 但是 时候 问题 文件 函数 代码 变量 修改 添加 删除 测试 运行 错误 报错
页面 功能 方法 使用 显示 内容 系统 项目 用户 数据 今天 明天 昨天 谢谢 刚才 知道 里面 上面 下面 出来 起来
改成 改为 名字 注释 检查 解释 实现 更新
"""
# The other words that the commit messages of two in five public repositories use. Each names a subject, but it turns up
# in talk about other things too, which a project's own words seldom do.
_WIDESPREAD = """
accessibility accessible account accurate activate active activity adapter addition additional address adjust admin
advance affect agent ai alert align alignment alongside analysis animation appearance application architectural
architecture archive artifact assertion asset assign assignment assistant async attempt attribute audit auth
authenticate authentication author authorization auto automate automatic automatically automation availability await
aware backend background backward badge bare batch bind blank boolean border bot bound boundary branch breakdown browser
built bump bundle bypass cache calculation callback cancel cap capability capture card category centralize chain
changelog ci clarify clarity cleaner cleanup cli client codebase collapse collapsible collect collection color command
commit compact comparison compat compatibility compatible compilation compile completion complex complexity composite
composition comprehensive compute conditional configurable configuration configure confirm confirmation conflict connect
connection consistency consistent consistently consolidate consolidation constraint consume consumer container
controller convention conversation conversion core correctly coverage crash creation critical cross css cursor dark
dashboard database date db dead decision declaration declare dedicated deep defer definition deletion dep depend
dependency deployment deprecated derive descriptive design detect detection developer development diagnostic dialog
direct direction directly disable dispatch distinct documentation domain download driven dropdown due duplicate
duplication dynamic dynamically edge editable editor effect eliminate email embedded emit enable endpoint enforce
enforcement engine enhance enhancement entirely enum env environment escape establish exact exclude exclusion execute
execution existence expand experience explicit explicitly expose extend extension external extraction fall fallback
feedback fetch filter finalize finding fire flag focus font force foundation frame framework free functional
functionality future gap gate generation generator generic git github gitignore global google graceful green grid guard
guidance guide hardcode harden hash height hidden hierarchy highlight hint history hit hook host hover html hub icon
identical identifier identify identity ids ignore image immediate immediately improvement indicator indices individual
infrastructure init initialization initialize inject injection install installation instruction integrate integration
integrity interaction interactive internal introduce isolation keyboard language latest layer layout lazy legacy length
library lifecycle light limit lint locale locally location lock log logger login logo lookup maintain maintainability
major manage management manager manifest manually mapping margin markdown mechanism memory menu merge meta metadata
metric migrate migration minor mismatch mock modify monitor multi multiple mutation native navigate navigation network
node non normalization normalize notification npm obsolete op operation ops optimization optimize optional organization
origin orphan os outdated overlap overlay override overview pad panel parallel parent parser partial paste patch pending
performance period permission persist persistence persistent phase pin pipeline placeholder platform policy polish pool
positive post pr practice pre preference prefix prepare preserve prevent preview previously primary priority produce
product production profile progress prompt propagate propagation protect protection provider prs public publish pull
pure push quality query quote race random range rate raw react readability readable readiness readme rebuild recent
record recovery redesign redirect reduce redundant ref refine reflect refresh regardless regex register registration
regression reject rejection related relative release reliability reliable reload remain remote removal repository
requirement reset resolution resolve resolver resource responsive restoration restore restrict restructure retry reuse
revert robust role round route router runtime safe safety scale scan scenario schedule schema scope scroll secret secure
security seed selection selector semantic separation separator session severity sh shape shell shift shown sidebar sign
silent silently skill snapshot spec specification specify sql stable stack stage stale standardize startup stat static
storage strategy strict strip structural sub success successful suggestion suite swap sync synchronization syntax tag
target template terminal theme throughout timeout timestamp toggle token trail transition translate translation trigger
truth typescript ui unchanged unify unnecessary upgrade upload url usage utility ux validate validation validator
variant verification visibility visible visual visually vs whitespace width wire workflow wrapper yaml yml zero
"""
# Short forms, and the two spellings of a word.
_SAME = """
a11y/accessibility admin/administrator auth/authentication behavior/behaviour cert/certificate color/colour
config/configuration/cfg creds/credentials db/database dep/deps/dependency dir/directory docs/documentation
env/environment i18n/internationalization infra/infrastructure js/javascript k8s/kubernetes/kube
lat/latitude lib/library license/licence lon/lng/longitude mac/macos/macbook mongo/mongodb msg/message perf/performance
pg/postgres/postgresql pic/picture pkg/package prod/production repo/repository tf/terraform ts/typescript tz/timezone
vuln/vulnerability yml/yaml
"""
# What developers say for one another. Each also has other senses, so none is enough alone.
_ALIKE = """
deploy/ship/release/rollout restart/reboot/bounce/reload hang/stuck/freeze/stall slow/latency/sluggish
crash/die/panic/segfault flaky/intermittent delete/wipe/purge/erase/nuke upgrade/bump revert/rollback/undo login/signin
signup/register secret/credential/password image/photo/picture email/mail sms/texts payment/charge/pay price/cost/fee
money/currency/amount customer/client staff/employee dependency/library/package/gem/crate duplicate/twice/double
translation/locale/language backup/dump/restore cron/nightly/schedule alert/notification/alarm chart/graph/plot
ci/pipeline style/css/styling lint/linter mock/stub/fake memory/ram/oom disk/storage timeout/deadline throttle/quota/429
ticket/issue phone/mobile laptop/machine spreadsheet/excel/csv tls/ssl/https/certificate permission/role/privilege
"""
_LIKENESS = 0.6

COMMON = frozenset((_COMMON + _CHINESE_COMMON).split())
WIDESPREAD = frozenset(_WIDESPREAD.split())
_GROUPS = [(group.split("/"), worth) for listed, worth in ((_ALIKE, _LIKENESS), (_SAME, 1)) for group in listed.split()]


def weight_of(word: str) -> float:
    if len(word) == 1 or word in STOPWORDS or not STOP_CHARACTERS.isdisjoint(word):
        return EMPTY
    if word.isdigit():
        return EVERYDAY if len(word) > 2 else EMPTY
    forms = list(base_forms(word))
    if not FILLER.isdisjoint(forms):
        return EMPTY
    return TELLING if COMMON.isdisjoint(forms) else EVERYDAY


def is_widespread(word: str) -> bool:
    return not WIDESPREAD.isdisjoint(base_forms(word))


def other_words(word: str) -> dict[str, float]:
    """The words that a memory may have in its place, each with how surely it means the same."""
    forms = set(base_forms(word))
    found = {other: worth for group, worth in _GROUPS if not forms.isdisjoint(group) for other in group}
    return found | dict.fromkeys(IRREGULAR_FORMS.get(word, ()), 1)
