"""The words around a fact: those that ask for it to be kept, say that it lasts, or mean nothing."""

from moh.language.phrases import Phrases, Words, words_of

FILLER = Phrases("""
    ok|okay|oh|ah|hmm|hm|ugh|well|yes|yeah|yep|nope|nah|hey|hi|wait|sorry|thanks|cool|great|perfect|alright
    and|also|but|so|then|plus|anyway|anyways|actually|honestly|seriously|btw|fwiw|ps|p.s|nb|please|pls|plz|lol
    by the way, thank you, for what its worth, to be clear, note that?, please note that?, no no no?
    one|another|last more|last|other? thing though?, side note, quick note|thing, important, just, again
    comunque|allora|ah|e|ma|però|poi|inoltre|ecco|grazie, per favore, tra laltro, a proposito
    另外, 还有, 对了, 顺便说一下, 顺便, 请你, 请, 好的, 麻烦, 但是, 不过, 所以, 注意, 说一下
""")
# What follows is told for its own sake. It is a fact if it says how things stand.
TELLING = Phrases("""
    just? fyi, just? so you know, heads up, heads-up, for context|background, for the record, as you know
    for your information, be aware that?, before i forget, in case .. clear|obvious|matters|helps
    you should know that?, dont forget, good to know, some? context|background first?, per tua informazione
""")
AGAIN = Phrases("once|yet? again, once more")
POLITENESS = Phrases(
    "please|pls|plz|thanks|thx|ok|okay|btw|fyi|lol|though|grazie, thank you, per favore, 谢谢, 吧, 哈"
)

# These ask for what follows to be kept, wherever the clause goes on.
_REQUEST = Phrases("""
    remember|memorize|memorise that|this?, keep|bear this|that|it? in mind that?, dont|never forget that|this
    do not forget that|this, i want|need you to remember that|this?, make sure you remember that|this?
    can|could|would|will you please? remember|memorize|memorise|note that|this, worth remembering that?
    can|could|would|will you please? keep|bear in mind that?
    make|take|keep a? mental? note of? that|this, note|write|jot down that, for future reference
    save|store|put|add|commit|record|write|keep|stick this|that|it? to|in|into your|project? memory that?
    save|store|put|add|record|write|keep|stick this|that|it? to|in|into your notes|rules that?
    note this|that? for the? future|later reference? that?, add|make|set a new|standing|permanent? rule that
    ricorda|ricordati|memorizza|annota|annotati|segnati|appuntati bene? che, tieni a|presente mente? che
    non dimenticare|dimenticarti|scordare mai? che, prendi nota che, salva|metti .. in|nella memoria che?
    记住, 记一下, 记下来, 牢记, 帮我记住, 帮我记一下, 你要记住
""")
# These ask only when they stand alone, before a colon or after the fact.
_REQUEST_ALONE = Phrases("""
    remember|memorize|memorise this|that|these|it? _? _? for .. later|good|future|time|sessions|me|work
    remember|memorize|memorise these|it, remember the following, keep|bear _? in mind for|from|going ..
    dont|never forget it?, do not forget it?, dont ever forget this|that|it?
    make|take|keep a? mental? note .., note|write|jot this|that|it down .., note this|that
    note|notes|one|reminder this|that? for|to .. future|later|yourself|sessions|time|remember
    save|store|record|keep|file|pin this|that|it .. later|future|good|reference|time|sessions|permanently
    save|store|record this|that|a|one as? a? fact|rule|preference|note|convention, save this, for next time
    update your memory|notes, for your|later memory|notes|records|reference, worth noting|saving
    bookmark this|that|it, add|make|set it|this|that? a new|standing|permanent? rule ..
    something|thing|things to remember|keep ..
    new|standing|general|house|ground|golden|team|project|hard|permanent|one rule|rules|instruction ..
    a few|couple of? _? rules .., some ground|house rules .., rule of thumb, lesson learned
    rule|convention|policy|preference|decision, project|team|repo convention|conventions|policy
    ricorda|ricordati|ricordatelo|ricordalo|memorizza|memorizzalo|annota|segnati|segnatelo questo|bene?
    tienilo|tieni a|presente mente?, prendi nota, per il futuro, nuova? regola generale|fissa?, 记好, 记录一下
""")
# A reminder is of one step, unless the step itself says that it recurs.
REMINDER = Phrases("""
    remember to, dont forget to, do not forget to, make|be sure to, make sure you, try to, i want|need you to
    id like you to, ricordati|ricorda di, non dimenticare di, 别忘了, 不要忘记, 记得
""")
# A question in form only.
POLITE_ORDER = Phrases("can|could|would|will you|u please? always|never|stop")
# After these, "remember" asks the agent to think back, or names a feature.
_THINKING_BACK = Phrases("""
    remember when|what|how|where|why|which|if|me|earlier|yesterday, remember the|that .. we|you|i ~ed
    记住密码, 记住登录, 记住用户
""")

# Anywhere before a colon, these announce a rule, unless the words around them are about something else.
_HEADS_A_RULE = Phrases("""
    to|please|should|must remember|memorize, keep|bear _? in mind, rule of thumb
    ground|house|team|golden rules
    standing|general|hard|firm|important|permanent|my|our rule|instruction|preference|convention|policy
    your memory|notes, long-term, for later, next sessions, da ricordare, tieni a mente, 记住
""")
_OF_ANOTHER_MATTER = Phrases("""
    says|said|wrote|translate|summarize|readme|docs|file|comment|lint|eslint|checkbox|label|text|dont|not|cant
""")

FROM_NOW_ON = Phrases("""
    for the future, from now|here|today on|onward|onwards out?, from this point on|forward
    going|moving forward|forwards, in the? future, henceforth, for all? future _, in all? future _
    as a general? rule, in general, for good, as a matter of course|policy, by convention, starting now|today
    in every|all|any session|sessions|conversation|conversations|project|projects, now and in the? future
    i told you .. times|before|already now?, ive told you .. times|before|already|twice now?
    i already told you, i have told you .. times|before|already|twice now?, i keep telling you
    how many times .. you|this|it|say, this is the second|third|fourth|fifth|last time, next time
    for the last|second|third|fourth|fifth|tenth|hundredth|nth time
    like|as ive|i said|told you? before|already, dora|dadesso in poi|avanti, da ora|adesso|oggi in poi|avanti
    in futuro, di norma|regola, te lho già detto
    以后的, 以后, 今后, 往后, 从现在开始, 从现在起, 从今以后, 从今天起, 说过多少次了, 我说过
""")
CLOSING_FROM_NOW_ON = Phrases("""
    from now|here on|onward|onwards out?, going|moving forward|forwards, in future, as a general? rule
    in the future, dora in poi|avanti, da ora|adesso in poi|avanti
""")
# A clause that only says that the one before it lasts.
IT_LASTS = Phrases("""
    thats|its? a|the|our? company|team|project|house|standing|hard|general policy|rule|convention|standard
    thats|its the|our|a policy|rule|convention|standard here?
    that|this is the|our|a _? policy|rule|convention, no exceptions, ever, always, not ever, never again
    non-negotiable, every time, everywhere, sempre, mai
    that|this|same goes|applies|holds for|to every|all|any|anything|everything _? _? _? _?
    thats|its how we do it|things here?, thats|its true everywhere, in any|every|all _
    not just here|now|today, keep doing that|this|it, do|keep that|this|it that|this? way? every|always time?
    stick with|to it|that|this, è la|una regola, 这是规定
""")
# A clause that only says to stop what the one before it describes.
STOP_THAT = Phrases("""
    stop|quit doing? that|it|this?, dont do that|this|it again|anymore?, never do that|this|it again?, dont
    cut it|that out, knock it off, no more of that, enough, smettila, basta, 别这样, 不要这样
""")
NOT_TO_KEEP = Phrases("""
    dont|not|never .. remember|memorize|memorise this|that|it, dont|not save|store|note|record this|that
    no need to remember|save|note|memorize, off the record, just kidding, jk, non serve .. ricordarlo|ricordi
    non memorizzare|salvarlo|ricordarlo, 不用记, 不要记, 别记
""")


def request_length(words: Words) -> int:
    """How many of a clause's first words ask for something to be remembered."""
    if _THINKING_BACK.opening(words) or REMINDER.opening(words):
        return 0
    return len(words) if _REQUEST_ALONE.opening(words) == len(words) else _REQUEST.opening(words)


def announces_rules(lead_in: str) -> bool:
    """Whether the words before a colon say that what follows is to be kept."""
    words = words_of(lead_in)
    while length := FILLER.opening(words):
        words = words[length:]
    if len(words) > 12 or _THINKING_BACK.opening(words) or _OF_ANOTHER_MATTER.within(words):
        return False
    if length := request_length(words) or FROM_NOW_ON.opening(words):
        return len(words) - length < 2 or words[length] in ("for", "in", "about")  # Else the fact has begun.
    return _HEADS_A_RULE.within(words) or FROM_NOW_ON.within(words)
