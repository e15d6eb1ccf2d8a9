"""Chinese words with the English that they are read as, so that one parser serves both languages."""

# "what is read: the ways to write it", longest match first. "-" reads as nothing.
GLOSSES = """
already: 过
above: 以上 上面 上方 之上
below: 以下 下面 下方 之下
-: 了 着 吧 呢 啊 呀 哦 嘛 就 都 会 请 很 个 次 条 台 份 名 位 项 种 进行 一下 已经 已 目前 当前 记住 注意 统一
-: 全部 所有 任何 顺便说一下 提醒一下 其实 大家 任何人 这个 那个 这 那 该 其 所 来 去 里 中 上 下 内 时间  左右 非常
-: 比较 完全 整个 共 一共 总共 之内 以内 把 将 被 得 地 时候 还是 仍然 依然 吃 一样 方面 方式 字符 行
some: 一些 部分 有些 某些
up: 向上
down: 向下
plan: 计划 打算 准备
one: 一个 一次
's: 的
i: 我 本人
we: 我们 咱们 我们的
it: 它 他们
he: 他
she: 她
you: 你 您
be: 是 为 就是 设为 设置为 定为 定在 等于 属于 叫 叫做
have: 有 拥有
use: 用 使用 采用 选用 选择 基于 依赖于 负责处理 做 走 监听 举行 召开 开 安排
run: 运行 跑 执行
write: 写 编写 开发 实现
manage: 管理
keep: 保留 保存 存放 存储 存 放 储存 位于 住 部署在 托管 保持 留存
in: 在 于
for: 对 对于 针对 关于 给
to: 向 到 往 至 成
from: 从
by: 由
with: 通过
and: 和 与 及 以及 并且 并 而且 跟 且
or: 或 或者
but: 但 但是 不过 然而
because: 因为 由于 原因是 以便 为了 所以 因此 以免 否则 这样
if: 如果 若 假如 当
unless: 除非 除了
not: 不 没 没有 别 不要 无 未 不是 不会 避免 勿
must not: 禁止 严禁 不许 不准 不得 不能 不可以 不可 不允许 绝不 永远不要 千万不要 千万别 绝对不能 绝对不要 从不 永远不
must not: 切勿
now not: 不再 再也不
must: 必须 一定 一定要 务必 需要 须 需 要 要求 总是 始终 一律 永远 强制 必填
optional: 可选 不必 不用 无需 不需要 选填 不强制
may: 可以 允许 能 能够 可
should: 应该 应当 应
hedge: 尽量 最好 建议 推荐 通常 一般 尽可能 鼓励
hedge not: 不建议 不推荐
maybe: 也许 可能 或许 考虑 吗 要不要 是否
prefer: 喜欢 更喜欢 偏好 偏爱 倾向 倾向于 习惯 优先 爱用 希望 首选
prefer not: 不喜欢 讨厌
only: 只 仅 只能 只有 唯一
also: 也 还 同样 另外 同时
now: 现在 以后 今后 从现在起 如今
change: 改 改为 改成 改用 改到 改在 换成 换到 换用 调整 调整为 调到 升级 迁移 迁到 搬到 搬 提高 降低 降到 增加到 延长
change: 缩短 推迟 提前 切换 变成 改由
drop: 弃用 放弃 停用 取消 废弃 替换 取代 淘汰
versus: 比起 而不是 而非 相比 相比于 胜过 不如
limit: 最多 上限 最大 至多 不超过 不能超过 不得超过 限制 最长 最高
minimum: 最少 至少 下限 最小 最低 不少于 不低于
earlier: 前 之前 以前 曾经 过去
later: 后 之后
first: 先
before: 再 然后
every: 每 每隔
second: 秒 秒钟
millisecond: 毫秒
minute: 分钟
hour: 小时 个小时 钟头
day: 天 日
week: 周 星期 个星期 礼拜
month: 月 个月
year: 年
daily: 每晚 每夜
monday: 周一 星期一 礼拜一
tuesday: 周二 星期二 礼拜二
wednesday: 周三 星期三 礼拜三
thursday: 周四 星期四 礼拜四
friday: 周五 星期五 礼拜五
saturday: 周六 星期六 礼拜六
sunday: 周日 周天 星期日 星期天 礼拜天
weekend: 周末
weekday: 工作日
production: 生产 线上 正式环境 生产环境 线上环境
staging: 测试环境 预发 预发布 预发环境 预发布环境
development: 开发环境
local: 本地
frontend: 前端
backend: 后端 服务端
mobile: 移动端 手机端
desktop: 桌面端
android: 安卓
main: 主分支 主干 主干分支
branch: 分支
internal: 内部 内网
external: 外部 外网
free: 免费
paid: 付费
enterprise: 企业
admin: 管理员
intern: 实习生
read: 读 读取
write: 写入
upload: 上传
download: 下载
import: 导入
export: 导出
unit: 单元
integration: 集成
full: 全量
incremental: 增量
start: 开始 启动
end: 结束 截止
enable: 开启 启用 打开
not enable: 关闭 禁用 关掉
service: 服务
server: 服务器
system: 系统
project: 项目 工程
repo: 仓库 代码库
code: 代码
file: 文件
directory: 目录 文件夹
team: 团队 小组
tool: 工具
data: 数据
version: 版本
default: 默认
number: 数量 个数 数
size: 大小
format: 格式 格式化
language: 语言
framework: 框架
environment: 环境
automatic: 自动
manual: 手动 手工
direct: 直接
database: 数据库
api: 接口
port: 端口 端口号
log: 日志
cache: 缓存
test: 测试
dependency: 依赖
config: 配置
docs: 文档
comment: 注释
secret: 密钥 凭证 凭据
commit: 提交
push: 推送 推
merge: 合并 合入
review: 评审 审查 审核
deploy: 部署 发布 上线 发版
backup: 备份
retry: 重试
timeout: 超时
expire: 过期 有效期 失效 到期 有效
delete: 删除 清理 清除 删掉
edit: 修改 改动 编辑
access: 访问
support: 支持
own: 负责 负责人
maintain: 维护
send: 发送
encrypt: 加密
indent: 缩进
space: 空格
tab: 制表符
allergic: 过敏
speak: 会说 会讲
answer: 回答 回复 答复
short: 简洁 简短 简练 精简
verbose: 详细 详尽
dark: 深色 暗色
light: 浅色 亮色
Chinese: 中文 汉语
English: 英文 英语
Beijing: 北京
Shanghai: 上海
Shenzhen: 深圳
Hangzhou: 杭州
Guangzhou: 广州
Chengdu: 成都
"""

DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
# A numeral counts only before one of these: the 一 of 统一 does not.
MEASURES = "个次条台份名位人项种天日号周月年秒分小毫点行倍元块轮层张核"
AFTERNOON = ("下午", "晚上", "傍晚")
MORNING = ("上午", "早上", "凌晨", "早晨", "中午")
