"""Words that turn up in prompts whatever their subject. A small store cannot teach which those are."""

# Talk and all-purpose verbs: that two texts share one says nothing.
_FILLER = """
able above across actually add against ago ah ahead almost alone along already alright always among another anybody
anymore anyone anything anyway anywhere apparently aren around ask away awesome back bad basically became become began
begin behind believe below beside best better between big bit both bring broke broken brought btw came cannot cant carry
certain change check come continue cool correct couldn couple current currently definitely didn didnt different doesn
doesnt don done dont down during each earlier easy eg either else enough entire especially etc even ever every everybody
everyone everything everywhere exactly existing far feel few find fine first five fix follow found four fully further
gave get getting give given go goes going gone gonna good got great guess guy half happen hard hasn haven hello help hey
hi hmm hm however id idea ideally ie im inside instead isn isnt itself ive keep kept kind knew know known last later
least leave left less lets like likely little long longer look lot made make many may maybe mean meant might mind mine
more most move much must myself near need neither never new next nice no nobody none nope nor not nothing now off often
oh ok okay old once one only onto other otherwise out outside over own part per perfect perhaps plus pls possible pretty
probably proceed properly put quick quickly quite rather ready real really right roughly run running said same saw say
second see seem seen set several shall shouldn show similar simple simply since small somebody somehow someone something
sometimes somewhere soon sorry sound start stay still stop stuff suppose sure take taken tell ten thank thanks thats
themselves theres thing think third tho though thought three through thx till today together told too took totally
toward tried try turn twice two under understand unless until up upon ur use used using usually via wait want wasn way
well went whatever whats whenever whether whole whose within without won wonder wont work worth wouldn wrong yeah yep
yes yet yours yourself
"""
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
# Chinese is searched by pairs of characters. A pair with one of these is grammar, or straddles two words.
FILLER_CHARACTERS = frozenset(
    "的了是在我你他她它们这那吗呢吧啊把被给和与或也都就还很太不没有个些一么什怎请帮让要得着看好"
)
_CHINESE_COMMON = """
可以 需要 应该 现在 已经 然后 继续 如果 因为 所以 但是 时候 问题 文件 函数 代码 变量 修改 添加 删除 测试 运行 错误 报错
页面 功能 方法 使用 显示 内容 系统 项目 用户 数据 今天 明天 昨天 谢谢 刚才 知道 里面 上面 下面 出来 起来
改成 改为 名字 注释 检查 解释 实现 更新
"""

FILLER = frozenset(_FILLER.split())
COMMON = frozenset((_COMMON + _CHINESE_COMMON).split())

# Forms that no stemmer joins. A question has the first, and the memory that answers it often another.
_IRREGULAR = """
become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught child/children
choose/chose/chosen come/came draw/drew/drawn drive/drove/driven eat/ate/eaten fall/fell/fallen feel/felt find/found
fly/flew/flown forget/forgot/forgotten freeze/froze/frozen get/got give/gave/given go/went/gone grow/grew/grown
hear/heard hide/hid/hidden hold/held index/indices keep/kept know/knew/known lead/led lose/lost make/made mean/meant
meet/met pay/paid person/people run/ran say/said see/saw/seen sell/sold send/sent speak/spoke/spoken spend/spent
take/took/taken teach/taught tell/told think/thought throw/threw/thrown wear/wore/worn win/won write/wrote/written
"""
OTHER_FORMS = {form: forms for forms in (group.split("/") for group in _IRREGULAR.split()) for form in forms}
