"""Cue words, by what they say about a date. Data only.

Entries are lower-case regular expressions, separated by white space; `_` stands for a space. Latin entries
match whole words. English comes first, then Portuguese, Spanish, German, French, Chinese, Japanese and Korean.
"""

# The date is a deadline or an expiry.
DUE = r"""
due(?!_to) owed deadlines? ddl expires? expiry expiration expiring renews renewal lapses eta
(?<!knowledge_)(?<!training_)(?<!data_)cut-?off sunsets? eol end.of.(?:life|support) no_later_than not_later_than
not_after at_the_latest runs?_out target_date last_(?:day|chance|call) (?:valid|good)_(?:until|till|to|through|thru)
(?:review|revisit|remove|delete|decide|respond|reply|renew|complete|finish|submit|apply|pay|rotate)_(?:by|before)
prazo vence vencimento expira validade plazo vencimiento caduca fecha_límite frist fällig läuft_ab spätestens
échéance date_limite au_plus_tard
(?<!已)(?<!数据)(?<!數據)(?<!資料)截止 截稿 到期(?!导致|導致) 有效期 期限 最晚 最迟 最遲 死线 締切 締め切り
(?<!장_)마감 만료(?!로_|되어|돼서) 기한 유효기간
"""

# After one of those, these make it a topic: "expiry check".
MECHANISMS = r"""
bugs? fix flows? logic handling checks? columns? fields? banners? emails? notifications? feature parsing policy tracker
alerts? tests? 提醒 通知 逻辑 邏輯 功能 字段 알림 토큰 처리 로직 기능 버그 오류 에러 문제
"""

# A clause that opens with one of these tells when a deadline's handling was mended.
MENDED = r"fixed implemented refactored (?:corrigid|implementad|ajustad|resolvid)[oa]s?"

# The date is a plan; these bind a date that follows closely.
PLANNED = r"""
(?:re)?scheduled planned slated booked queued pencill?ed expected estimated projected targets? targeting targeted
aim(?:ing)?_for promised_(?:it|them)_for
(?:set|plan|confirmed|promised|on_track)_for payable goal upcoming (?<!the_)next check_back_on ⏰
remind(?:er|ers)? revisit re-?check re-?evaluate reassess re-?measure check_back
reavaliar rever revisitar 定在 data_de_(?:entrega|lançamento) wakes? snoozed? go/no-go go.live starts begins
opens closes ends resumes returns reopens launches ships lifts stops cancels shuts retires goes_live takes_effect
kicks_(?:in|off) resets unlocks matures leaves arrives resolves finishes tomorrow tonight
(?:launch|ship|start|end|release|delivery|event|exam|trip|travel|move|meeting|interview|close|program(?:me)?)_dates?
(?:postponed|deferred|pushed|delayed|extended|slipped|bumped)(?:_back|_out)?_(?:to|until)
agendad[oa] marcad[oa]_para previst[oa] previsão próxim[oa] programad[oa] termina renova geplant nächste[rs]? endet
prévue? prochaine?
预计 預計 预定 預定 定于 定於 将于 將於 将在 將在 拟于 下次 下一次 目标 目標 提醒 明天 明日 今晚 暂定 暫定 定档 定檔
推[迟遲][到至] 延[期后後]?[到至] 改[到至成] 予定 次回 예정 다음 목표 내일
"""
# These bind only a date that follows at once.
PLANNED_AT_ONCE = r"""
close open begin end resume reopen launch ship submit submission gate follow_up follow-up(?=:) ^\W*review(?=_on) 计划
計劃 計畫
"""
PLANNED_AFTER = r"go/no-go gate 예정 予定 재검토(?=\W*$) 할_것 [复複]查(?=\W*$) [之以]?[后後](?:可以|再)"
NEXT_LABEL = r"next_[\w-]{1,20}(?:_[\w-]{1,20})? 下一?次\w{0,8} 다음_?\w{0,8}"

MODALS = r"""
will 'll won't shall must should needs?_to has_to have_to going_to about_to plan(?:s|ning)?_to to_be remember_to
don't_forget vai será precisa deve debe hay_que wird muss soll doit sera 需要 必须 必須 务必 记得 記得 打算 即将 即將
如果
"""
# The sentence looks ahead, without saying which of its dates it means.
AHEAD = rf"""
{MODALS} to-?do pending promised committed_to agreed_to follow_up waiting coming starting tentative(?:ly)? gate tbd if
待办 待辦 准备 準備 行程 해야 할_것 하기로 계획 计划 計劃 計畫
"""
PRESENT = r"is are has have"

# Directly before a date, these make it the end of a state...
LASTS = r"""
until till til through thru até hasta bis(?:_zum)? jusqu'au up_to_and_including up_to 直到(?!.{0,12}才)
(?<=[结結停留持置续續])[到至]
"""
# ...and these any kind of limit.
LIMIT_BEFORE = LASTS + r" by before ahead_of antes_de avant(?:_le)? d'ici"
LIMIT_AFTER = r"""
at_the_latest [之以]?前(?![是端往后後台臺面期夕身提景置缀綴]) 为止 為止 まで 까지(?!의|_\w+[한된]_)
이?전(?:에(?!는(?!.{0,12}(?:금지|말_|안_)))|까지)
"""
# Before a limit, these make it the edge of a set: "rows before DATE".
KEPT_DATA = r"""
rows data logs commits records entries events history messages metrics numbers anything everything sessions versions
builds files dados registros
"""
# "After DATE" is when one of these falls due.
CHORES = r"delete remove drop purge re-?run retry revisit review re-?check re-?enable archive rotate unpin"
# After one of these a date in brackets is its day; after other cues it says when the note was made.
NAMES_ITS_DAY = rf"{DUE} {LIMIT_BEFORE} today tonight tomorrow 明天 明日 今晚 내일"
# A state that lasts until its limit.
HOLDS = r"""
hold holding keep leave stays? remains? wait freeze frozen paused? parked blocked embargo(?:ed)? snoozed? on_leave away
ooo out_of_office off don't do_not no avoid skip supported free trial locked disabled pinned muted silenced
冻结 凍結 暂停 暫停 保留 保持 搁置 擱置 보류 동결 유지
"""

# The commitment is said to be outstanding.
OPEN = r"""
overdue past_due still_(?:open|pending|outstanding|owed?|due|waiting|needs?|to_do|not|no|un[a-z]+ed|missing)
not_(?:yet|done|started|sent|paid|submitted|finished|filed) (?:has|have)(?:n't|_not) outstanding unpaid unsent
(?:days?|weeks?)_(?:late|behind) atrasad[oa] pendente pendiente überfällig en_retard
逾期 尚未 仍未 还没 還沒 未完成 未提交 아직 미완료
"""

# Marks of the past, and a pattern for regular verbs.
PAST = r"""
was were had did shook hung slept lent dug swore tore rode sang drank ate hid led fed struck stuck sat didn't wasn't
weren't went came ran took made got gave said told saw met sent wrote written built broke began begun bought sold paid
left lost won found held kept spent fell rose grew became brought caught chose spoke taught thought knew drew flew drove
forgot froze threw woke sank stood stole shut_down incident outage postmortem
(?<![a-z]_)(?:hit|beat)(?=_(?:the|our|its|this|it)_) seen done ago yesterday earlier previously formerly originally
used_to
already agreed [a-z]{1,20}[a-df-z]ed foi foram era estava feito concluíd[oa] corrigid[oa] criad[oa] atualizad[oa] fue
hecho creado actualizado wurde erledigt été était [a-zà-ÿ]{3,20}(?:ou|aram|eram|iram) fez fiz teve houve havia tinha
ontem já
[a-zà-ÿ]{3,20}iu
已经 已經 已 了 曾 (?<![人天刚剛])才(?=发现|發現|知道) 昨天 上次 此前 之前的 当时 當時 ました 했 었 았 였 됨 완료 어제
지난 쳤 왔 봤 졌 냈 썼
"""
PAST_AUXILIARIES = ("was", "were", "had")
STANDING_PLANS = r"promised_for rescheduled (?:postponed|pushed|extended|deferred)_(?:to|until)"
# Participles that describe a present state or a plan.
NOT_PAST = r"""
(?:re)?scheduled planned slated booked queued pencill?ed expected estimated projected targeted parked paused blocked
snoozed muted silenced wed embargoed supported locked pinned disabled enabled required needed allowed limited reserved
guaranteed owed promised committed proposed intended supposed shared based named called red bed shed embed unused
related advanced
"""
# After one of these a participle is an adjective: "the signed form".
DETERMINERS = r"the an? our my your his their its any each every"
# After one of these it is no past tense either: "must be removed".
PASSIVE = DETERMINERS + r" be is are gets? getting being stays? remains? keep want need"

# Directly before a date, these make it a record even when it is later than the file's own date.
RECORDS = r"""
since as_of as_at dated born last_(?!day|chance|call|date|possible)[a-z-]+ ^\W*(?:update|edit|correction)
(?<=\()set addendum timestamp went_live
fixed added updated created modified edited revised written noted logged recorded checked verified tested measured
reviewed observed seen found discovered reported learned decided stated said asked merged shipped deployed released
published launched implemented built removed deleted resolved solved completed finished done happened occurred failed
broke corrected changed migrated installed upgraded generated sent received submitted applied signed paid started
desde seit depuis actualizado
(?:atualiz|cri|verific|confirm|valid|test|implement|registr)ad[oa]s?
(?:public|adicion|alter|envi|aprov|revis|finaliz|observ)ad[oa]s?
(?:corrig|decid|resolv|med|defin|remov|receb|ped)id[oa]s? concluíd[oa]s? feit[oa] descobert[oa]
(?:更新|生成|执行|執行|同步|记录|創建|创建)[时時][间間]
(?:publication|pub|implementation|creation|decision|analysis|incident|discovery|report)_date (?<!the_)pub
截至 ^\W*截止[到至] 自从 自從
已[于於在] 更新 创建 創建 建立 记录 記錄 修订 修訂 上次 작성 작성일 수정
업데이트 갱신
"""
# The same, directly after a date.
RECORDS_AFTER = r"""
updated?(?=_?[:)]|_*$) (?:最[后後])?(?:更新|修订|修訂|记录|記錄|整理|确定|確定|决定|決定)(?=[:：)）]|_*$) 기준
(?:작성|수정|갱신|확인|결정|추가)(?=[:)]|_*$)
"""
DATELINE = r"(?:[a-z]+_)?date session timestamp data fecha datum 日期 날짜 일자"
# Records that date the text under them.
WRITTEN = r"""
updated? checked reviewed verified revised modified edited written noted as_of created generated drafted compiled
atualizad[oa] actualizado mis_à_jour 更新 更新[时時][间間] 更新日期 修订 修訂 建立 创建 創建 截至 업데이트 작성 작성일
"""

# The matter is settled, one way or the other.
DONE = r"""
done completed? finished shipped delivered submitted sent paid filed signed renewed rotated resolved fixed closed merged
met handled settled achieved sorted passed published posted returned uploaded removed turned_in handed_in
replaced terminated refunded took_place taken_care_of dealt_with wrapped_up all_set came_and_went came_through
went_(?:ahead|out|up|in|live) nothing_(?:left|more|else|to_do) feito concluíd[oa] entregue pago hecho completad[oa]
erledigt terminée?
已(?:经|經)?(?:提前|[于於]§)?(?:完成|搞定|归档|歸檔|支付|递交|遞交|投|送出|更换|更換|办|辦|提交|交|付|缴)
已(?:经|經)?(?:提前|[于於]§)?(?:繳|发|發|续|續|结|結|关闭|關閉|处理|處理|上线|上線|解决|解決|寄|签|簽) 提前完成 完成了
交了 办完 做完 搞定 完了 완료(?!_?(?:예정|해야|할|목표|하기|필요)) 제출함 제출했 끝남 끝냈
"""
CANCELLED = r"""
cancell?ed dropped scrapped abandoned withdrawn withdrew called_off killed declined rejected skipped waived lifted
obsolete superseded moot void archived retracted rescinded axed shelved scratched nixed ditched pulled_out backed_out
turned_down said_no chose_not_to opted_out bowed_out (?:doesn't|does_not)_apply
no_longer(?:_[a-z]+)? (?:not|isn't|aren't)_(?:needed|applying|happening|going|attending|pursuing|doing|relevant)
won't_(?:do|fix|happen|apply|attend|be_needed) decided_(?:against|not_to) never_mind scratch_that n/a fell_through
(?<=is_)off(?=\W*$) skipping ignore disregard
cancelad[oa] abgesagt storniert annulée?
取消 作废 作廢 放弃 放棄 撤销 撤銷 解除 不再 不(?:办|辦|做|去|用|开|開|参加|參加|需要|搞)了 中止 취소 철회 무산
已截止 마감됨
"""
CLOSED = DONE + CANCELLED
CLOSED_MARKS = "✅✔✓☑❌✗✘🚫"
# A tick beside one of these says that the date is fixed, not that it is over.
CONFIRMED = r"confirmed booked scheduled approved registered accepted reserved 已确认 已確認 已预约 已預約 확정"
PARTLY = r"half partly partially 一半 部分 일부 \d+%"
# Settling something often starts a new term: "signed the lease, due DATE", "renewed; expires DATE".
STARTS_A_TERM = r"signed sent posted published renewed"
OUTLIVES = r"""
expires? expiry renews valid good next ends lapses runs_out remind(?:er)? revisit 有效期 到期 下次 만료
"""
EARLY = r"early(?![_-](?!on|and)[a-z§]) ahead_of_(?:schedule|time) in_advance"
# With a past verb before them, these say that a deadline was met.
BEATS = r"(?:ahead_of|before|hit|beat|made)_(?:the|its|our|my|their)"
# Words that may stand before a closing word when it speaks of the commitment itself: "but it has since been paid".
FILLER = r"""
it it's this that that's they we i we've i've we're i'm but and then now so which was were is are has have had been got
since already all later status state update result outcome edit officially finally fully successfully both actually
状态 狀態 但是? 现在? 現在? 后来 後來 已经? 상태
"""
# "Paid on time" closes the matter; "paid plan" does not.
AFTER_A_STATUS = r"""
on in at it this that them early already today yesterday last and as for due because after with via now ahead to_do
by(?!_hand)
"""
# Before a closing word, these leave the matter open: "must be done", "once paid", "not sent".
UNSETTLED = r"""
not never n't be being get gets getting to until till unless if once when whether after before must should needs?
want or have_it nearly almost half partly partially mostly
未 没 沒 要 需 待 若 如果 否则 否則 可 前 会 會 将 將
"""
CONDITIONS = r"if unless once when until"

# Directly before a date: it has been replaced.
REPLACED_BEFORE = r"""
originally(?:_[a-z]+){0,3} previously(?:_[a-z]+){0,2}
formerly instead_of rather_than not used_to_be
missed_[a-z]+(?:_[a-z]+)?
(?:old|original|previous|last_year's)(?:_[a-z]+)?_(?:dates?|deadline|target|plan|eta|slot|due|expiry|estimate|cut-?off)
(?:原始|去年|往年|参考|參考)的?[:：]?_?(?:deadline|截止日?)(?:_今天)? 本[来來][排定约約]?
(?:was|were|had_been|had)_(?:due|planned|scheduled|set|booked|slated|expected)(?:_for|_by)?
(?:was|were)_(?:supposed|going|meant|about|set|due)_to_[a-z]+(?:_[a-z]+)?(?:_by)?
would(?:_have|'ve)_(?:been(?:_due)?|[a-z]+ed) (?:almost|nearly)_[a-z]+ed no_(?:deadline|need_to_[a-z]+(?:_it)?)
(?:ignore|disregard|forget(?:_about)?)(?<!t_forget)(?<!t_forget_about)(?=_the_*$)
(?:past|passed)_deadline was 原定 原计划 原計劃 原本 原为 原為 原 不是 원래 기존
"""
MOVED = r"""
moved pushed postponed rescheduled extended slipped changed delayed bumped brought pulled deferred shifted snoozed
"""
# After a date: it has been replaced.
REPLACED_AFTER = rf"""
(?:{"|".join(MOVED.split())})(?:_[a-z]+)?_(?:to|until|indefinitely) (?:is|was|been)_(?:postponed|rescheduled)
adiad[oa] aplazad[oa] verschoben reportée? 改[到为為至成] 推迟 推遲 延期 延后 延後 提前[到至] 연기 변경
"""

# Within a date, these name the close of its period.
PERIOD_END = r"end late 底 末 말"

# Around 3/4 or 10-15, these show that it is a count.
COUNT_BEFORE = r"""
fig\.? figure step phase part page day week round reach(?:es)? score[ds]? rating rated ratio passed [≥≤<>]
score[a-z]+ progress confidence priority severity coverage tests? at 评分 評分 进度 進度 점수
"""
COUNT_AFTER = r"""
tests? pass(?:ed|es|ing)? fail(?:ed|ing)? done complete items? tasks? checks? of mins? minutes? hours? days? weeks?
times points? stars? steps? files? 天 分 次 个 個 篇 项 項 通过 通過 개 점
"""
# Before 8/10 these name a score as often as a day.
AIMS = r"expected target goal 目标 目標 목표"
# Around 3/4, these show that it is a day.
DAY_BEFORE = r"on today dia 今天 日期 從 从 於 于"
DAY_AFTER = r"if unless with at to and or for about"

# Headings, lead-ins and column titles.
AHEAD_TITLES = r"""
upcoming deadlines? due to-?dos? next scheduled? planned reminders? roadmap milestones? calendar pending coming_up
action_items follow-?ups (?:key|important)_dates commitments renewals expirations parked waiting targets? until agenda
remaining itinerary timetable próximos? prazos? pendências termine
待办 待辦 计划 計劃 安排 日程 行程 時程 时间表 時間表 截止 里程碑 下一步 예정 일정 할_일 마감
"""
CLOSED_TITLES = r"""
done completed finished shipped closed resolved cancell?ed dropped abandoned archived? history changelog past superseded
concluíd[oa]s? histórico erledigt 已完成 已取消 已结束 历史 歷史 归档 歸檔 완료 취소
"""
RECORD_COLUMNS = r"""
since added created updated last found opened issued signed started filed logged reported sent applied
"""
PLAN_COLUMNS = PLANNED + r" until end ^_*by_*$"
DATE_COLUMNS = r"dates? when day data fecha datum 日期 时间 時間 날짜"
# Labels of lines that give a fact's background.
BACKGROUND = r"""
why source sources origin reason history background context evidence description 原因 来源 來源 이유 출처
"""

# An undated promise is one of these verbs with a vague time.
RETURN_TO = r"revisit re-?evaluate reassess reconsider circle_back come_back_to check_back revisitar reavaliar"
VAGUE_TIMES = r"""
later someday some_day sometime eventually at_some_point down_the_(?:road|line) in_(?:the_)?future soon once when after
next_(?:week|month|quarter|year|sprint) in_(?:a_few|a_couple_of|a|one|two|three|six|\d+)_(?:day|week|month)s?
depois mais_tarde
"""
UNDATED_PHRASES = r"""
until_further_notice (?:decide|follow_up)_later
(?:以后|以後|之后|之後|日后|改天|回头|稍后)再(?:说|說|看|议|議|评估|評估|决定|決定|讨论|討論)
나중에_(?:다시|재검토) 추후_재?검토
"""
# What may stand before the verb of a promise, as against a description.
LEADS_TO_PROMISE = r"will 'll let's should to and then but todo can may"
STANDING_RULE = r"always never every each whenever don't do_not no_need only"
# Every undated promise holds one of these, for the quick check.
UNDATED_STEMS = r"revisit|evaluate|reassess|reconsider| back|reavaliar|further notice| later|再|나중에|추후"
