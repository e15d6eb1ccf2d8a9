"""Cue words, by what they say about a date. Data only.

Entries are lower-case regular expressions, separated by white space; `_` stands for a space. Latin entries
match whole words. English comes first, then Portuguese, Spanish, German, French, Chinese, Japanese and Korean.
"""

# The date is a deadline or an expiry.
DUE = r"""
due(?!_to) deadlines? ddl expires? expiry expiration expiring renews renewal lapses eta cut-?off sunsets? eol
end.of.(?:life|support) no_later_than not_later_than at_the_latest runs?_out (?:valid|good)_(?:until|till|to|through|thru)
(?:review|revisit|remove|delete|decide|respond|reply|renew|complete|finish|submit|apply|pay|rotate)_(?:by|before)
target_date
prazo vence vencimento expira validade plazo vencimiento caduca fecha_límite frist fällig läuft_ab spätestens
échéance date_limite au_plus_tard
截止 截稿 到期 有效期 期限 最晚 最迟 最遲 死线 締切 締め切り 마감 만료 기한 유효기간
"""

# The date is a plan; these bind a date that follows closely.
PLANNED = r"""
(?:re)?scheduled planned slated booked queued pencill?ed expected estimated projected targets? targeting targeted
aim(?:ing)?_for set_for goal upcoming next remind(?:er|ers)? revisit re-?check re-?evaluate reassess check_back
wakes? snoozed? go/no-go starts begins opens closes ends resumes returns reopens launches ships lifts stops cancels
shuts retires goes_live takes_effect kicks_(?:in|off) resets unlocks matures leaves arrives tomorrow tonight
(?:postponed|deferred|pushed|delayed|extended|slipped|bumped)(?:_back|_out)?_(?:to|until)
agendad[oa] marcad[oa]_para previst[oa] previsão próxim[oa] programad[oa] termina renova geplant nächste[rs]? endet
prévue? prochaine?
预计 預計 预定 預定 计划 計劃 計畫 定于 定於 将于 將於 将在 將在 拟于 下次 下一次 目标 目標 提醒 明天 今晚 暂定 暫定
推迟到 延期[到至] 延[到至] 改[到至] 予定 次回 예정 다음 목표 내일
"""

# The sentence looks ahead, without saying which of its dates it means.
AHEAD = r"""
will 'll won't shall must should needs?_to has_to have_to going_to about_to plans?_to to-?do pending remember_to
don't_forget promised committed_to agreed_to follow.up waiting coming starting effective tentative(?:ly)? gate
vai será precisa deve debe hay_que wird muss soll doit sera
需要 必须 必須 务必 记得 記得 待办 待辦 打算 准备 準備 即将 即將 해야 할_것 하기로 계획
"""

# Directly before a date, these make it a limit.
LIMIT_BEFORE = (
    r"by until till til through thru before ahead_of até hasta antes_de bis(?:_zum)? avant(?:_le)? d'ici jusqu'au 直到"
)
# Directly after a date, these do.
LIMIT_AFTER = r"[之以]?前 为止 為止 まで 까지 이?전(?:에|까지)"
# A state that lasts until its limit.
HOLDS = r"""
hold holding keep leave stays? remains? wait freeze frozen paused? parked blocked embargo(?:ed)? snoozed? on_leave away
ooo out_of_office off don't do_not no avoid skip supported free trial locked disabled pinned
冻结 凍結 暂停 暫停 保留 保持 搁置 擱置 보류 동결 유지
"""

# The commitment is said to be outstanding.
OPEN = r"""
overdue past_due still_(?:open|pending|outstanding|owed?|due|waiting|needs?|to_do|not|has(?:n't|_not)|have(?:n't|_not))
not_(?:yet|done|started|sent|paid|submitted|finished|filed) (?:has|have)n't outstanding unpaid unsent (?:days?|weeks?)_late
atrasad[oa] pendente pendiente überfällig en_retard
逾期 尚未 仍未 还没 還沒 未完成 未提交 아직 미완료
"""

# Past forms that do not end in -ed, and other marks of the past.
PAST = r"""
was were had did didn't wasn't weren't went came ran took made got gave said told saw met sent wrote written built broke
began begun bought sold paid left lost won found held kept spent fell rose grew became brought caught chose spoke
seen done ago yesterday earlier previously formerly originally used_to already
foi foram era estava feito concluíd[oa] corrigid[oa] criad[oa] atualizad[oa] fue hecho creado actualizado wurde war
erledigt été était
已经 已經 已 了 曾 昨天 此前 之前的 当时 當時 ました 했 었 았 였 됨 완료
"""
# Participles that describe a present state or a plan.
NOT_PAST = r"""
(?:re)?scheduled planned slated booked queued pencill?ed expected estimated projected targeted parked paused blocked
snoozed embargoed supported locked pinned disabled enabled required needed allowed limited reserved guaranteed
promised committed proposed intended supposed shared based named called red bed shed embed unused related advanced
"""
# After one of these a participle is passive, not past: "must be removed".
PASSIVE = r"be is are gets? getting being stays? remains? keep want need it them"

# Directly before a date, these make it a record of when something happened or was noted.
RECORDS = r"""
since as_of as_at dates?_from dated born last_[a-z-]+ update edit correction addendum snapshot session incident timestamp
state_on status_on source live released? version
desde seit depuis stand atualizado_em
截至 自从 自從 更新 更新于 更新於 更新时间 更新時間 创建 創建 建立 记录 記錄 修订 修訂 上次 最后更新 生成时间 执行时间 同步时间
작성 작성일 수정 업데이트 갱신
"""
# Records that date the text under them.
WRITTEN = r"""
updated? checked reviewed verified revised modified edited written noted as_of created
atualizad[oa] actualizado stand mis_à_jour 更新 修订 修訂 截至 업데이트 작성 기준
"""

# The matter is settled, one way or the other.
CLOSED = r"""
done completed? finished shipped delivered submitted sent paid filed signed renewed rotated resolved fixed closed merged met
handled settled approved applied achieved
cancell?ed dropped scrapped abandoned withdrawn withdrew called_off killed declined rejected skipped waived lifted
obsolete superseded moot void archived retracted rescinded revoked axed shelved
no_longer(?:_[a-z]+)? not_(?:needed|applying|happening|going|attending|pursuing|doing|relevant) won't_(?:do|fix|happen|apply)
never_mind n/a is_off came_and_went went_ahead
feito concluíd[oa] cancelad[oa] entregue pago hecho completad[oa] erledigt abgesagt storniert terminée? annulée?
已(?:经|經)?(?:提前)?(?:完成|办|辦|提交|交|付|缴|繳|发|發|续|續|结|結|解除|关闭|關閉|处理|處理|上线|上線|解决|解決|寄|签|簽)
提前完成 完成了 办完 搞定 取消 作废 作廢 放弃 放棄 撤销 撤銷 不再 完了 中止 완료(?!_?(?:예정|해야|할|목표|하기)) 취소 철회 제출함 끝남
"""
CLOSED_MARKS = "✅✔✓☑❌✗✘🚫"
# Words that may stand before a closing word when it speaks of the commitment itself: "but it has since been paid".
FILLER = r"""
it it's this that that's they we i but and then now so which was were is are has have had been got since already all later
status state update result outcome edit officially finally fully successfully both 状态 狀態 但 现 現 后来 상태
"""
# Before a closing word, these leave the matter open: "must be done", "once paid", "not sent".
UNSETTLED = r"""
not never n't be being get gets getting to until till unless if once when whether after before must should needs? want
have_it nearly almost half partly partially mostly is are
未 没 沒 不 要 需 待 若 如果 否则 否則 可 前 会 會 将 將
"""

# Directly before a date: it has been replaced.
REPLACED_BEFORE = r"""
was originally(?:_[a-z]+){0,3} previously(?:_[a-z]+){0,2} formerly instead_of rather_than not (?:old|original|previous)_[a-z]+(?:_[a-z]+)?
(?:moved|pushed|postponed|rescheduled|extended|slipped|changed|up|back|forward|delayed)_from
(?:was|were|had_been)_(?:due|planned|scheduled|set|booked|slated|expected|supposed_to_[a-z]+)
原定于? 原计划于? 原計劃 原本 原为 原為 원래 기존
"""
# After a date: it has been replaced.
REPLACED_AFTER = r"""
(?:moved|pushed|postponed|rescheduled|extended|slipped|changed|delayed|bumped|brought|pulled|deferred)(?:_[a-z]+)?_(?:to|until|indefinitely)
adiad[oa] aplazad[oa] verschoben reportée? 改[到为為至] 推迟 推遲 延期 延后 延後 提前[到至] 연기 변경
"""

# The date is a specimen or a value, not a day on anybody's calendar.
SPECIMEN = r"""
e\.g\.? for_example for_instance examples? such_as say like sample placeholder sentinel dummy fake mock(?:s|ed)? fixtures?
hard-?cod(?:ed|es?) simulat(?:e|es|ed) pretends? typo mistyped wrongly bogus imagine suppose
(?:freezes?|frozen|pins?|sets?)_(?:the_)?(?:[a-z]+_)?(?:clock|time) clock_(?:is|at|to)
format(?:s|ted)? pars(?:e|es|ed|ing) renders? rendered displays? prints? stored_as written_as shown_as defaults?_(?:to|is)
header api.version version compatibility.date seed(?:s|ed)? test_(?:data|cases?|cards?) asserts?
exemplo ejemplo beispiel z\.b\. exemple
例如 比如 示例 范例 範例 举例 格式 占位 예시 예를_들어 형식
"""
# The date comes round again, so it never passes.
RECURRING = r"""
birthday born anniversary every(?:_year)?$ each(?:_year)?$ (?:every|each)_year annually_on yearly_on fiscal_year
aniversário cumpleaños geburtstag anniversaire 生日 每年 纪念日 생일 매년
"""

# Headings, lead-ins and column titles.
AHEAD_TITLES = r"""
upcoming deadlines? due to-?dos? next scheduled? planned reminders? roadmap milestones? calendar pending coming_up
action_items follow-?ups (?:key|important)_dates commitments renewals expirations parked waiting targets? ends? until review
próximos? prazos? pendências termine 待办 待辦 计划 計劃 安排 日程 截止 里程碑 下一步 예정 일정 할_일 마감
"""
CLOSED_TITLES = r"""
done completed finished shipped closed resolved cancell?ed dropped abandoned archived? history changelog past superseded
concluíd[oa]s? histórico erledigt 已完成 已取消 已结束 历史 歷史 归档 歸檔 완료 취소
"""
RECORD_TITLES = (
    r"since added created updated last found opened issued signed started filed logged reported sent applied"
)
# Labels of lines that give a fact's background.
BACKGROUND = (
    r"why source sources origin reason history background context evidence description 原因 来源 來源 이유 출처"
)

# An undated promise is one of these verbs with one of the vague times.
RETURN_TO = r"""
revisit re-?evaluate reassess reconsider re-?check circle_back come_back_to check_back follow_up decide
revisitar reavaliar
"""
VAGUE_TIMES = r"""
later someday some_day sometime eventually at_some_point down_the_(?:road|line) in_(?:the_)?future soon once when after
next_(?:week|month|quarter|year|sprint) in_(?:a_few|a_couple_of|a|one|two|three|six|\d+)_(?:day|week|month)s? depois mais_tarde
"""
UNDATED_PHRASES = r"until_further_notice (?:以后|以後|之后|之後|日后|改天|回头|稍后)再(?:说|說|看|议|議|评估|評估|决定|決定|讨论|討論) 나중에_(?:다시|재검토) 추후_재?검토"
# Every undated promise holds one of these, for the quick check.
UNDATED_STEMS = (
    "revisit",
    "evaluate",
    "reassess",
    "reconsider",
    "recheck",
    "re-check",
    "circle back",
    "come back to",
    "check back",
    "follow up",
    "decide ",
    "reavaliar",
    "further notice",
    "再",
    "나중에",
    "추후",
)
