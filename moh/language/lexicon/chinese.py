"""Chinese words, under what they mean to moh. Each character is a word, so a phrase needs no spaces."""

LISTS = {
    # Rules and bans: language/rules.py
    "ban": "别, 避免",
    "strong ban": "不要, 禁止, 严禁, 不得, 切勿, 别再, 别用",
    "banned": "不允许",
    "lasting": "总是, 永远, 始终, 务必, 记住, 禁止, 一律",
    "duty": "必须",
    "preference": "我们只用",
    "instead of": "而不是, 而非, 代替",
    "connective": "请",
    # Types and topics: language/classify.py
    "the user": "用户",
    "traits": "喜欢, 偏好, 是一, 习惯, 希望",
    "the speaker": "我是, 我喜欢, 我不喜欢, 我更, 我习惯, 我用, 我的, 我叫, 我偏好, 我平时",
    "agent output": "回答, 回复, 解释",
    "to the agent": "问我, 告诉我, 回答, 回复",
    "decisions": "选择, 决定, 选用, 选了, 改用",
    "choices": "我们用, 我们使用",
    "reasons": "因为, 由于",
    "orders": "不要, 禁止, 必须",
    "obligations": "必须",
    "whereabouts": "端口, 地址, 文档, 部署在, 域名",
    # Values: language/values.py
    "several values": "支 也 兼",
    "sets a value": "存 写 行 署",
    "limit": "超",
    # Screening: memory/screening.py
    "more than a version": "因为, 不",
    "passing state": "暂时, 今天, 昨天, 明天, 正在, 临时",
    # The words around a fact: capture/markers.py
    "filler": "另外, 还有, 对了, 顺便说一下, 顺便, 请你, 请, 好的, 麻烦, 但是, 不过, 所以, 注意, 说一下",
    "politeness": "谢谢, 吧, 哈",
    "request": "记住, 记一下, 记下来, 牢记, 帮我记住, 帮我记一下, 你要记住",
    "request alone": "记好, 记录一下",
    "reminder": "别忘了, 不要忘记, 记得",
    "thinking back": "记住密码, 记住登录, 记住用户",
    "heads a rule": "记住",
    "from now on": "以后的, 以后, 今后, 往后, 从现在开始, 从现在起, 从今以后, 从今天起",
    "it lasts": "这是规定",
    "stop that": "别这样, 不要这样",
    "not to keep": "不用记, 不要记, 别记",
    "cue": "记住, 永远, 一律, 禁止, 每次, 不要再, 别再, 我们用",
    # Clauses: capture/clauses.py
    "sets the scene": "在, 如果, 每次, 当",
    "said before": "说过多少次了, 我说过",
    "standing rule": "永远不要 _, 永远别 _, 绝对不要 _, 禁止使用 _, 严禁 _, 任何时候 _",
    "names a tool": "我们用, 我们使用, 我们只用, 不要用, 不要再用, 别用",
    "opening hint": "我是, 我喜欢, 我更喜欢, 我不喜欢, 我习惯, 我偏好, 我平时, 我用, 我的电脑, 我们的",
    "hint": """
        一律, 统一用, 统一使用, 绝不, 禁止, 都必须, 不允许, 每次 .. .. 都要, 每次 .. .. 必须, 每个 .. 都要
        所有 .. .. 都要, 所有 .. .. 都用, 所有 .. .. 必须, 前 .. 问我, 前必须, 不要再, 别再, 不要总是, 别总是
        前一定要, 不要每次, 不要擅自, 用中文回答, 用中文回复, 回答 .. 简短, 回答 .. 简洁, 我们 .. 用, 我们决定
        我们从不, 项目用, 项目使用, 团队 .. 规定, 团队 .. 约定, 文档在, 都放在, 都记在, 部署在
    """,
    "trouble": "报错, 失败, 没有, 不了, 不对, 坏了",
    "the product": "按钮, 页面, 弹窗, 用户",
    # Kinds of clause: capture/tiers.py
    "whole project": "这个项目, 本项目, 项目里, 项目中, 这个仓库, 我们团队, 整个项目, 我们公司, 我们项目",
    "passing": "暂时, 先别, 先不, 先用, 先把, 这次, 今天, 明天, 昨天, 临时, 刚才, 目前, 现在, 本次",
    "doubt": "再说, 也许, 可能, 好像, 要不要, 是不是, 考虑, 听说",
    "question": "为什么, 怎么, 能不能",
    "at hand": "这个, 那个, 这里, 这些, 这样, 这段, 上面, 这行, 那样",
    # Where a fact ends: capture/extraction.py
    "contrast": "不要, 不用, 别用, 不是",
    "new subject": "帮我, 然后, 把, 请",
    # Pasted text: capture/own_words.py
    "template": "你是一",
    "introduces a paste": "翻译, 总结, 如下, 报错, 说, 写道, 文案, 内容, 提示",
    # Odds and ends of the same modules
    "unit": "秒 分 钟 小 时 天 周 个 月 年",
    "partly": "些",
    "ends a name": "来 进",
    "question particle": "吗 呢",
    "speaker label": "用户： 助手：",
}

# What a phrase counts as when two facts are compared: language/claims.py. "" drops it.
READINGS = {
    "": "的, 了, 请, 都, 要, 必须, 一律, 总是, 始终, 统一, 我们, 现在, 记住, 所有, 应该, 需要, 一定",
    "not": "不, 禁止, 严禁, 不得, 不能, 永远不, 切勿, 不可以",
    "is": "是, 为, 改为, 改成",
    "not ended": "不再",
    "use": "使用, 用, 采用",
    "in": "在",
    "because": "因为",
    "allow": "允许, 可以",
    "enable": "开启, 启用",
    "not enable": "关闭, 禁用",
    "not manually": "自动",
    "manually": "手动, 手工",
    "english": "英文, 英语",
    "chinese": "中文",
}
