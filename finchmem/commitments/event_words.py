"""Words that announce an event with no deadline in it. Data only, in the notation of `vocabulary`."""

# Things that are mostly written down beforehand...
BOOKINGS = r"appointments? exams? flights? webinars? hearing rehearsal surgery dentist ooo pto on_call"
# ...and all that a calendar holds.
EVENTS = rf"""
{BOOKINGS} interviews? trip conference summit workshop demo ceremony call_with (?:intro|sales|client)_call
wedding party dinner lunch visit inspection kick-?off offsite on-?site hackathon meetup defen[cs]e presentation keynote
vacation holidays? concert cohort freeze cutover election earnings meeting
reunião consulta entrevista viagem voo prova audiência férias evento palestra apresentação cita reunión
会议 會議 开会 開會 例会 例會 面试 面試 面谈 面談 考试 考試 答辩 答辯 口试 口試 航班 出差 出发 出發 旅行 讲座 講座 演讲
演講 说明会 說明會 发布会 發布會 婚礼 婚禮 聚餐 体检 體檢 复诊 回診 休假 请假 請假 放假 冻结 凍結 封网 开学 開學
회의 미팅 면접 시험 출장 휴가 발표 세미나 워크숍 행사 예약 결혼식 출국 방문
"""
# What is put in a calendar or a list, for a day to come.
ENTRIES = r"tasks? events? reminders? appointments? lembrete 日程 提醒 일정"
# In the present tense beside a date, these speak of a day to come.
COMING = r"""
(?:is|are)_(?:being_[a-z]+(?:_[a-z]+)?|[a-z]+ing_(?:off|down)|live|up|out|away|off|down|closed|back|set)
(?:is|are)(?=_(?:on_|for_)?(?:[a-z]+day_)?$) goes go_(?:to|out|up|back) comes? gets?_[a-z]+ed runs stops? shuts?
takes_place happens? arrives? drops? kicks moves rises increases switches expire ends? starts? begins? lands? posts
publishes fires triggers bills charges meets flies leaving flying arriving coming travell?ing presenting speaking
attending launching shipping moving returning back(?=_(?:on_|around_)?$) would should can't cannot
acontece começa encerra inicia volta chega sai entra_em_vigor empieza comienza
再(?![次度]) 要(?![求点點]) 生效 举行 舉行 举办 舉辦 参加 參加 截止 恢复 恢復 시행 진행 오픈
"""
# A clause that opens with one of these is a task.
TASKS = r"""
ask book bring buy call cancel chase check_(?:in|on|back|whether|if|again) collect confirm contact decide deliver email
follow_up hand nudge pay pick_up ping prepare publish pull re-?open remind renew reply retry return revert revisit
revoke rotate send submit tell try turn_(?:on|off) unpause re-?enable visit
enviar pagar ligar entregar renovar revisar cobrar lembrar confirmar agendar verificar
"""
TIMES_A_TASK = r"on again in around me em dia"
# The date is where something starts or has been counted from, or belongs to a source.
BEHIND = r"""
since after from before per (?<!week_)of as_of in_the during last desde 自 从 從 根据 根據 来自 來自
"""
# The sentence points at something that exists already.
SOURCES = r"see per comes?_from according_to same snapshot status state feedback note rule lesson decision quote"
STATES = r"is are has have lives? shows? says?"
# With one of these, a meeting is only named as a source.
MINUTES = r"notes minutes recap summary transcript takeaways per 决定 決定 결정 纪要 紀要 记录 記錄 회의록"
# A cell or an aside that says that the thing has not happened yet.
NOT_YET = r"""
tbd tba tbc planned pending scheduled upcoming open to-?do not_started in_progress queued tentative booked
a_definir previsto pendente 待定 未开始 未開始 进行中 進行中 还没 還沒 예정 미정 진행_?중 ⏳ 🔜 ⬜
"""
# Titles with no history under them.
UPCOMING_TITLES = r"""
upcoming coming_up scheduled deadlines? reminders? remaining itinerary próximos? prazos? 即将 即將 待办 待辦 行程 截止
예정 마감 다가오는
"""
ENDS = r"until through ends closes stops lapses is_being_[a-z]+ will_[a-z]+"
TODAY = r"now today 现在 現在 今天 今日 오늘 hoje"
# How far off the day is.
COUNTDOWN = r"""
tomorrow tonight (?:days?|weeks?|months?|hours?)_(?:away|out|left|to_go|from_now) in_\d+_(?:days?|weeks?)
amanhã faltam 明天 明日 明早 明晚 后天 後天 下[周週] 倒[数數计計] 只剩 还剩 還剩 还有_?\d 還有_?\d 내일 모레 다음_?주
d-\d+
"""
