"""The same shapes in Chinese, which has no tense or plural to go by, so adverbs decide."""

from moh.capture.vocabulary import PLATFORMS
from moh.language.phrases import Phrases, Words

_RULE = Phrases("""
    一律, 统一用, 统一使用, 永远不要, 永远别, 绝对不要, 绝不, 禁止, 严禁, 任何时候, 都必须, 不允许
    每次 .. .. 都要, 每次 .. .. 必须, 每个 .. 都要, 所有 .. .. 都要, 所有 .. .. 都用, 所有 .. .. 必须
    前 .. 问我, 前必须, 前一定要, 前都要, 不要再, 别再, 不要总是, 别总是, 别老是, 不要每次, 不要擅自
    用中文回答, 用中文回复, 回答 .. 简短, 回答 .. 简洁
""")
_HABIT = Phrases("""
    我们 .. 用的是, 我们用, 我们使用, 我们只用, 我们 .. 不用, 我们 .. 统一, 我们都用, 我们决定, 我们从不
    我们 .. .. 放在, 我们的 .. 都在, 我们的 .. 都用, 项目 .. 只用, 项目 .. 都用, 项目用, 项目使用, 项目里用
    团队 .. 规定, 团队 .. 约定, 文档 .. 都在, 文档在, 都放在, 都记在, 部署在
""")
_SELF = Phrases("""
    我是 .. 工程师, 我是 .. 开发, 我是 .. 新手, 我是 .. 经理, 我是 .. 设计师, 我是做, 我是前端, 我是后端
    我喜欢, 我更喜欢, 我不喜欢, 我习惯, 我偏好, 我平时
""")
_I_USE = Phrases("我用, 我的电脑, 我的系统")
_OF_THE_TASK = Phrases("报错, 失败, 没有, 不了, 不对, 按钮, 页面, 弹窗, 用户, 帮我, 第 _ 个, 第 _ 种")


def chinese(words: Words) -> bool:
    works_on = _I_USE.opening(words) and not PLATFORMS.isdisjoint(words)
    stated = _RULE.within(words) or _HABIT.within(words) or _SELF.opening(words) or works_on
    return bool(stated) and not _OF_THE_TASK.within(words)


SHAPES = (chinese,)
