"""Words that show a date to be an example, a value or a yearly day. Data only, in the notation of `vocabulary`."""

EXAMPLE = r"e\.g\.? for_example for_instance examples?(?=:) exemplo ejemplo beispiel exemple 例如 比如 举例 예를_들어"
# Whatever else is said of it, the date is made up.
INVENTED = rf"""
{EXAMPLE} examples? placeholder sentinel dummy fake mock(?:s|ed)?(?!_(?:exam|interview|trial|defen)) fixtures? bogus
fictional made-up fak(?:ed|ing) stubbed simulat(?:e|es|ed) pretends?
(?:if|when|whenever)_an?_[a-z]+_(?:starts|begins|ends|expires|is_(?:created|issued|due))
(?:repro|edge_case|test_case)(?=:) system_(?:time|clock|date) imagine suppose hypothetical(?:ly)? asserts?
hard-?cod(?:ed|es?) (?:test|demo|sample|seed|qa|sandbox)_(?:data|cases?|cards?|invoices?|users?)
(?:test|demo|sample|seed|qa|sandbox)_(?:records?|rows?|input|payloads?|values?)
(?:spec|test|tests|suite)_(?:builds?|creates?|uses?|sets?|pins?|freezes?|expects?|covers?|checks?|seeds?|advances?) 示例
范例 範例 占位 假数据 测试数据 测试用例 測試(?:資料|數據|案例|用例) (?:测试|測試|单测)[里裡中] 写死 寫死 假设今天 예시
더미 테스트_?(?:데이터|케이스) fictíci[oa]
"""
# The same, said after the date.
CALLED_INVENTED = r"""
(?:placeholder|sentinel|dummy|fake|example|sample|made-up|arbitrary)_(?:date|value|text|data|copy)
(?:is|was|as|just|only)_an?_(?:placeholder|sentinel|example|typo|dummy)
(?:is|was)_(?:made_up|fake|fictional|hard-?coded) 只是(?:示例|例子|占位) 是(?:示例|占位|假的)
for_(?:example|instance)(?=\W*$)
"""
# What one of these displays or holds is no one's plan.
SHOWCASES = r"""
docs documentation tutorial snippets? screenshots? mock-?ups? wireframes? template picker parser validator
formatter dropdown tooltip tests?(?<!load_test)(?<!pen_test) specs? suite backtest dataset chart
"""
SHOWS = r"""
uses? shows? ships_with contains? includes? displays? renders? runs?_(?:with|from) covers? spans? accepts?
treats? understands? generates? sets? pins? picks? expects? assumes? (?:max|min|maximum|minimum|default|window|range)_is
"""
# Made-up things are cleared away on real days.
CLEARS = r"remove[ds]? deleted? replaced? drop purged? clean swap retired? 删除 刪除 清理 替换"
# With no word of commitment beside it, the date is a value.
VALUE = r"""
such_as like(?=_*$) sample typo mistyped wrongly clock time.?travel think(?:s|ing)_it shows?
format(?:s|ted)? pars(?:e|es|ed|er|ing) renders? rendered displays? prints? stored_as written_as shown_as regex
defaults?_(?:to|is) header version(?=\W*$) seed(?:s|ed)?
bug(?=:) picker (?:write|writes|written|prefer)_[a-z]+_as input accepts? rejects? clamps? overflows?
格式 형식
"""
QUOTES_A_VALUE = rf"""
{VALUE} write writes wording phrases? strings? text labels? copy banner tooltip template mock-?up button error toast
placeholder understands? recogni[sz]es? match(?:es)? treats? typing type say prints? reads query search syntax prompt
badges? cta headline tagline 文案 提示 显示 顯示 문구
"""
# In a clause about one of these, a date with no deadline beside it bounds what is covered.
COVERAGE = r"""
^\W*(?:data|dataset|logs|history|backfill)_(?:runs?|goes|covers?|spans?|range)
^\W*(?:数据|數據)(?:更新|范围|範圍|区间|區間)
^\W*(?:回测|回測) 데이터_?(?:범위|기간)
"""
# Directly before a date: it is the result of a calculation.
YIELDS = r"""
means meaning (?:types?|enters?)(?=_*$) gives yields becomes equals
(?:maps|resolves|parses|converts|rolls_over|evaluates)_to (?:read|parsed|treated)_as
"""
VALUE_AFTER = r"""
becomes means is_(?:a_|an_|not_a_)?(?:in)?valid_date issue edition maps_to
parses renders rolls_over overflows (?:is|gets)_(?:parsed|read|treated|shown|stored|rendered|used)
is_(?:just_|only_)?(?:an?|the)_(?:placeholder|sentinel|typo|example|dummy|default)
"""
# A date in brackets after one of these only says which week is meant.
THIS_WEEK = r"this_week esta_semana [本这這][周週] 이번_?주"
WEEKS = r"week_\d+ semana_\d+ 第_?\d+_?[周週] \d+주차"
# The date comes round again, so it never passes.
RECURRING = r"""
birthday(?!_(?:party|present|gift|dinner)) born anniversary (?:every|each)_year annually yearly fiscal_year
aniversário cumpleaños geburtstag anniversaire 生日 每年 纪念日 생일 매년
"""
EVERY = r"every each 每年 매년"
