"""How much a statement is worth keeping: four parts, and their weighted sum."""

import re
from dataclasses import dataclass

from finchmem.text.phrases import Rule, listed
from finchmem.text.plain import lazy_pattern
from finchmem.text.words import CJK

WORTH_KEEPING = 0.35
ASKED_FLOOR = 0.5

# Each type's durability and likelihood of reuse.
_BY_TYPE = {
    "identity": (0.95, 0.65),
    "constraint": (0.9, 0.85),
    "decision": (0.85, 0.65),
    "lesson": (0.85, 0.85),
    "preference": (0.8, 0.85),
    "fact": (0.6, 0.5),
    "todo": (0.4, 0.3),
}
_OPERATIONAL_REUSE = 0.7
_DETAILED_WORDS = 12
_CUE_WINDOW = 2000

_ACTOR = Rule(
    "about the speaker or their team", listed("i me my mine we us our ours team user 我 咱 团队 用户"), "We use pnpm."
)
_OPERATIONAL = Rule(
    "likely to matter again",
    listed("""apis? ci cd staging production prod databases? db servers? clusters? repos? repository branch(?:es)?
        deploy\\w* builds? tests? ports? endpoints? config\\w* versions? limits? timeouts? pipelines? services?
        projects? stack 接口 数据库 服务 集群 仓库 分支 部署 测试 端口 配置 版本 生产 环境 项目 限流 超时"""),
    "CI runs on Jenkins.",
)

_NAME = lazy_pattern(r"(?<=[^.!?\s])\s?[A-Z][A-Za-z]")  # a capital that does not open the sentence
_IDENTIFIER = lazy_pattern(r"[A-Za-z0-9][/_][A-Za-z0-9]|[a-z]{2}\.[a-z]{2}|`|--[a-z]")
_WORD = f"[{CJK}]{{1,2}}|[^\\s{CJK}]+"  # slow to compile, and ASCII text does without it


@dataclass(frozen=True, slots=True)
class Salience:
    """Each part and the value lie between 0 and 1."""

    value: float
    specificity: float
    durability: float
    reuse_likelihood: float
    actor_relevance: float


def score(text: str, type: str, explicit: bool = False) -> Salience:
    """Score a statement of that type. `explicit` says that the user asked for it to be remembered."""
    durability, reuse = _BY_TYPE.get(type, _BY_TYPE["fact"])
    if type == "fact" and _OPERATIONAL.found_in(text[:_CUE_WINDOW]):
        reuse = _OPERATIONAL_REUSE
    specificity = _specificity(text)
    actor = 1.0 if _ACTOR.found_in(text[:_CUE_WINDOW]) else 0.4
    value = round(0.25 * specificity + 0.35 * durability + 0.25 * reuse + 0.15 * actor, 3)
    return Salience(max(value, ASKED_FLOOR) if explicit else value, specificity, durability, reuse, actor)


def _specificity(text: str) -> float:
    signs = (
        _NAME.search(text) is not None,
        any(character.isdigit() for character in text),
        _IDENTIFIER.search(text) is not None,
        len(text.split() if text.isascii() else re.findall(_WORD, text)) >= _DETAILED_WORDS,
    )
    return min(1.0, 0.25 + 0.25 * sum(signs))
