"""Words that turn up in prompts whatever their subject. A small store cannot teach which those are."""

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

COMMON = frozenset((_COMMON + _CHINESE_COMMON).split())
