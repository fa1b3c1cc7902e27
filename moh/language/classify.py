"""The type and topic of a fact that was saved without them."""

from moh.language.phrases import Phrases, Words, words_of

_THE_USER = Phrases("the? user, the users name|timezone|editor|role|shell|os|laptop, lutente, utente, 用户")
_TRAITS = Phrases("""
    prefers|likes|dislikes|hates|loves|wants|works|uses|knows|speaks|lives|codes|has|finds|doesnt|does|cant
    is a|an|the|new|based|on|in|not|learning|familiar|colorblind, users, preferisce|usa|lavora|vuole, è un|una
    喜欢, 偏好, 是一, 习惯, 希望
""")
_THE_SPEAKER = Phrases("""
    im|ive|id|my|personally, call me
    i am|prefer|like|love|hate|dislike|use|work|want|know|have|live|write|run
    i always|never|usually|mostly|really|only|dont|do|can|cant|speak|need|find|develop|review|~ed
    io|preferisco|uso|lavoro|odio|chiamami, sono uno|un|una|su, mi chiamo, non? mi piace|piacciono, il mio
    la mia, 我是, 我喜欢, 我不喜欢, 我更, 我习惯, 我用, 我的, 我叫, 我偏好
    我平时
""")
_REACTIONS = Phrases("""
    liked|disliked|loved|hated|complained|corrected|praised|appreciated|rejected|objected|asked|told|found
    was annoyed|unhappy|happy|pleased|frustrated, didnt like, did not like, like|hate|love it? when you
""")
_AGENT_OUTPUT = Phrases("""
    answer|answers|responses|reply|replies|explanation|explanations|summary|summaries|output|emoji|emojis|tone
    verbose|concise|terse|preamble|diffs|suggestions|agent|risposte|spiegazioni, 回答, 回复, 解释
""")
_TO_THE_AGENT = Phrases("""
    ask|tell|show|give|let|warn|with|to me, without asking|telling, ask before|first, unless i|asked, yourself
    you keep, stop ~ing, your answers|replies|responses|reply|explanations|summaries, too verbose|long|wordy
    apologize|apologise|apologizing|apologising, be more|less? concise|brief|terse|direct, every|each reply
    keep answers|replies|explanations, keep responses short|brief|concise, good job, well done
    chiedimi|chiedermelo|rispondimi|dimmi|mostrami|smettila, senza chiedere, 问我, 告诉我, 回答, 回复
""")
_DECISIONS = Phrases("""
    chose|chosen|decided|decision|picked|opted|adopted|rejected|agreed|tradeoff|trade-off, ruled out
    settled|standardized|standardised on, went|going|sticking with, switched|migrated|moved .. from|to|off
    we dropped|replaced|abandoned|selected, was selected, scelto|scelta|deciso|adottato, siamo passati
    选择, 决定, 选用, 选了, 改用
""")
_CHOICES = Phrases("we|were use|using|run|keep|stay|avoid|dont, usiamo, 我们用, 我们使用")
_REASONS = Phrases("because|since|perché|perche|poiché, due to, so that, 因为, 由于")
_ORDERS = Phrases("""
    always|never|dont|do|use|avoid|prefer|no|run|keep|add|write|update|sempre|mai|non|usa, 不要, 禁止, 必须
""")
_OBLIGATIONS = Phrases("must|should|never|always, has|have to, deve|devono, 必须")
_WHEREABOUTS = Phrases("""
    port|ports|http|https|localhost|url|hostname|dashboard|dashboards|runbook|runbooks|wiki|channel|vpn|bucket
    region|cluster|proxy|bastion|grafana|confluence|notion|figma|jira|hosted|reachable, listens on
    source of truth, tracked|documented|available|served|found at|in|on
    docs|documentation|logs|designs|specs are|is|live|lives
    staging|production|prod|ci|server|database|registry runs|is|lives on|at|in, porta, si trova|trovano
    端口, 地址, 文档, 部署在, 域名
""")
_TOPICS = {"user": "user-preferences", "feedback": "feedback-history", "reference": "infrastructure-notes"}


def infer_type(text: str) -> str:
    """`user`, `feedback`, `reference` or, for all else, `project`."""
    words = words_of(text)
    if _describes_the_user(words):
        return "feedback" if _AGENT_OUTPUT.within(words) or _REACTIONS.within(words[:4]) else "user"
    if _DECISIONS.within(words):
        return "project"
    if _THE_SPEAKER.opening(words):
        return "feedback" if _REACTIONS.within(words[:5]) else "user"
    if _TO_THE_AGENT.within(words):
        return "feedback"
    is_rule = _ORDERS.opening(words) or _OBLIGATIONS.within(words)
    return "reference" if not is_rule and _WHEREABOUTS.within(words) else "project"


def infer_topic(text: str, type: str) -> str:
    """The name, without `.md`, of the standard topic file for a fact of this type."""
    if type in _TOPICS:
        return _TOPICS[type]
    words = words_of(text)
    decided = _DECISIONS.within(words) or (_CHOICES.opening(words) and _REASONS.within(words))
    return "tech-decisions" if decided else "project-conventions"


def _describes_the_user(words: Words) -> bool:
    """As "user prefers tabs" does, and "user IDs are UUIDs" does not."""
    length = _THE_USER.opening(words)
    return bool(length) and (_TRAITS.within(words[: length + 2]) or _REACTIONS.within(words[: length + 2]))
