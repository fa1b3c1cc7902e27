"""English words, under what they mean to moh."""

PROJECT = "repo|repository|project|codebase|monorepo|team|company|org|shop|house|workspace"
WRITE = "add|create|make|write|put|update|adjust|improve|edit|change"
RULES = "rule|rules|instructions|agents.md|claude.md|gemini.md|cursorrules|~.mdc|copilot-instructions.md"
DEEDS = (
    "write|add|create|commit|name|fix|touch|change|review|open|make|edit|finish|push|refactor|explain|modify"
    "|generate|install|update|delete|remove|run|suggest|merge|introduce|bump|answer"
)
HABITS = (
    "use|follow|prefer|target|support|require|allow|avoid|branch|commit|cut|deploy|document|format|host"
    "|indent|keep|lint|log|manage|merge|mock|name|pin|publish|put|rebase|release|review|ship|sign|squash"
    "|squash-merge|store|tag|test|track|treat|validate|vendor|version|wrap|write"
)
KINDS = (
    "branch|branches|commit|commits|prs|pr|migrations|tests|releases|deploys|imports|names|filenames|secrets"
    "|dependencies|endpoints|timestamps|dates|ids|prices|amounts|money|logs|comments|docstrings|components"
    "|functions|errors|hotfixes|new"
)
KEPT_AS = (
    "stored|named|written|kept|generated|auto-generated|managed|formatted|prefixed|versioned|squashed|reviewed"
    "|pinned|edited|tagged|signed|banned|forbidden|prohibited|deprecated|frozen|vendored|rotated|tracked"
    "|documented|hosted|filed|owned|maintained|read-only|locked"
)

LISTS = {
    # Rules and bans: language/rules.py
    "ban": "never, dont, do not, avoid, no more, refrain from, steer clear of, stay away from",
    "ban with its verb": "stop|quit ~ing",
    "strong ban": """
        must|should|shall|may not|never, mustnt|shouldnt, we|you never, we dont, we do not, we no longer
        dont ever, do not ever, never ever, under no circumstances, youre not allowed to
        you are not allowed to
    """,
    "banned": "forbidden|banned|prohibited|disallowed|off-limits, off limits, not allowed|permitted",
    "lasting": """
        always|never|remember|whenever, from now on, going forward, in the? future, every time, at all times
        under no circumstances, dont ever|forget, do not ever|forget, keep in mind
    """,
    "duty": "must",
    "advice": "should",
    "preference": "we|i only? use|prefer, we always|only, i dont use|prefer, i do not use|prefer",
    "instead of": "instead of, rather than, in place of",
    "choice": "use|prefer|always",
    "order": "keep|only, stick to|with, make|be sure, ensure, ask before|first",
    "negation": "dont, do not",
    "denial": "no",
    "no rule": "never mind, no more than, no problem|worries|thanks|idea|luck|need|wait",
    "connective": "and but please also just so",
    # Types and topics: language/classify.py
    "the user": "the? user, the users name|timezone|editor|role|shell|os|laptop",
    "traits": """
        prefers|likes|dislikes|hates|loves|enjoys|wants|works|uses|knows|speaks|lives|codes|finds|appreciates
        doesnt|cant like|want|use|know|read|stand, does not like|want|use|know, has .. experience|background
        is a|an|the|new|based|on|in|not|learning|familiar|colorblind, users
    """,
    "tastes": """
        strongly|usually|generally|really|also? prefers|likes|dislikes|hates|loves|enjoys|appreciates|favors
        favours|wants|speaks, knows _ well, doesnt like|want|know, does not like|want|know, would rather
    """,
    "a person": """
        he|she|hes|shes|his|her, is? not? very? comfortable|familiar|unfamiliar|experienced|fluent with|in
        is new to, is? colorblind|colourblind|color-blind|dyslexic|left-handed, has .. of _? experience
        has .. background, is? based in, lives in .. timezone, is learning
        expert|beginner in|at, works from|remotely|part-time
        preferred|favorite|favourite editor|ide|shell|name|pronouns|terminal|theme, goes by, native _ speaker
    """,
    "habit": """
        usually|mostly|never|always|only? uses|works|codes|develops|types, is on, on a, runs ubuntu|linux
    """,
    "own tools": """
        vim|neovim|nvim|emacs|vscode|helix|intellij|pycharm|tmux|iterm|iterm2|zsh|fish|powershell|wsl|wsl2
        macbook|thinkpad|laptop|mac|mouse|dvorak|colemak, vs code, windows 10|11, arch linux, dark|light mode
        screen reader
    """,
    "the speaker": """
        im|my|personally, call me, ive been|never|always|got, id like|prefer|rather
        i am|prefer|like|love|hate|dislike|use|work|want|know|have|live|write|run|enjoy|read
        i always|never|usually|mostly|really|only|dont|do|can|cant|speak|need|find|develop|review
        i liked|disliked|loved|hated|appreciated|preferred|didnt|asked|told
    """,
    "agent output": """
        answer|answers|responses|reply|replies|explanation|explanations|summary|summaries|output|emoji
        emojis|tone, verbose|concise|terse|preamble|diffs|suggestions|agent
    """,
    "to the agent": """
        ask|tell|show|give|warn|with|to|asking|telling|giving|showing me, let me know|review|decide|see
        your answers|replies|responses|reply|explanations|summaries|tone, every|each reply
        keep answers|replies|explanations, keep responses short|brief|concise, good job, well done
    """,
    "opens feedback": """
        you keep|were, too verbose|long|wordy, stop|dont|never apologize|apologise|apologizing|apologising
        do not apologize|apologise, that|this was too
        stop .. emojis|summaries|summarizing|summarising|preamble
    """,
    "a manner": "please? be more|less? concise|brief|terse|direct|verbose",
    "decisions": """
        chose|chosen|decided|decision|picked|opted|adopted|rejected|agreed|tradeoff|trade-off, ruled out
        settled|standardized|standardised on, went|going|sticking with, switched|migrated|moved .. from|to|off
        we dropped|replaced|abandoned|selected, was selected
    """,
    "choices": "we|were use|using|run|keep|stay|avoid|dont",
    "reasons": "because|since, due to, so that",
    "orders": "always|never|dont|do|use|avoid|prefer|no|run|keep|add|write|update",
    "obligations": "must|should|never|always, has|have to",
    "whereabouts": """
        port|ports|http|https|localhost|url|hostname|dashboard|dashboards|runbook|runbooks|wiki|channel|vpn
        bucket, region|cluster|proxy|bastion|grafana|confluence|notion|figma|jira|hosted|reachable, listens on
        source of truth, tracked|documented|available|served|found at|in|on
        docs|documentation|logs|designs|specs are|is|live|lives
        staging|production|prod|ci|server|database|registry runs|is|lives on|at|in
    """,
    # Values: language/values.py
    "several values": """
        accept allow also another available avoid block blocked closed compatible cover expose export freeze
        frozen handle ignore include integrate know learn like mirror offer open provide publish reserve retry
        see ship skip speak support sync too translate understand work against notify warn remind reminder
        copy replicate
    """,
    "sets a value": """
        run listen store write host deploy track cut release live go base build target require follow own
        maintain manage serve pin set default name format indent log send meet branch happen start expire
        license locate measure encode hash limit cap schedule hold reply answer respond document define return
        lead use is
    """,
    "limit": "maximum minimum limit exceed longer larger more over under below above than timeout",
    # Screening: memory/screening.py
    "speakers": "user human me assistant ai agent claude codex gemini chatgpt system",
    "more than a version": """
        because|since|until|so|breaks|broke|broken|bug|crashes|leaks|drops|fails|never|dont|not|avoid|must
        minimum, before|after|above|below|later|newer|older|stay|needs|requires, due to, at least
    """,
    "plan label": """
        the|my|our|implementation|action|migration|refactoring? plan, plan for|to .., next steps?, step 1|one
        phase 1|one, roadmap, to do, remaining work|steps|tasks?
    """,
    "plan": """
        the|my|our|current plan is, the|my|our plan for .. is to, i|we plan|intend to, planning|going to
        im|were planning|going|about to, i|we am|are planning|going|about to, i will first|then|now|next|start
        we will first|then|next, next|first|then|later|afterwards i|we will, next|first|then|later ill|well
        next up, next steps are, first .. then i|we will
    """,
    "passing state": """
        right now, for now, at|for the moment, for the time being
        temporarily|today|tonight|yesterday|tomorrow, this morning|afternoon|session
        currently|still|im|am|were debugging|investigating|failing|broken|down|stuck
        currently|im|am working on, is|are currently? failing, just tried|ran|added|fixed, work in progress
        next step is, added .. console.log|print|breakpoint|debug
    """,
    # The words around a fact: capture/markers.py
    "filler": """
        ok|okay|oh|ah|hmm|hm|ugh|well|yes|yeah|yep|nope|nah|hey|hi|wait|sorry|thanks|cool|great|perfect
        alright
        and|also|but|so|then|plus|anyway|anyways|actually|honestly|seriously|btw|fwiw|ps|p.s|nb|please|pls
        plz|lol, by the way, thank you, for what its worth, to be clear, note that?, please note that?
        no no no?, one|another|last more|last|other? thing though?, side note, quick note|thing, important
        just|again, meanwhile
    """,
    "telling": """
        just? fyi, just? so you know, heads up, heads-up, for context|background, for the record, as you know
        for your information, be aware that?, before i forget, in case .. clear|obvious|matters|helps
        you should know that?, dont forget, good to know, some? context|background first?
    """,
    "politeness": "please|pls|plz|thanks|thx|ok|okay|btw|fyi|lol|though, thank you",
    "request": """
        remember|memorize|memorise that|this?, keep|bear this|that|it? in mind that?
        dont|never forget that|this, do not forget that|this, i want|need you to remember that|this?
        make sure you remember that|this?
        can|could|would|will you please? remember|memorize|memorise|note that|this, worth remembering that?
        can|could|would|will you please? keep|bear in mind that?, make|take|keep a? mental? note of? that|this
        note|write|jot down that, for future reference
        save|store|put|add|commit|record|write|keep|stick this|that|it? to|in|into your|project? memory that?
        save|store|put|add|record|write|keep|stick this|that|it? to|in|into your notes|rules that?
        note this|that? for the? future|later reference? that?
        add|make|set a new|standing|permanent? rule that
    """,
    "request alone": """
        remember|memorize|memorise this|that|these|it? _? _? for .. later|good|future|time|sessions|me|work
        remember|memorize|memorise these|it, remember the following, keep|bear _? in mind for|from|going ..
        dont|never forget it?, do not forget it?, dont ever forget this|that|it?
        make|take|keep a? mental? note .., note|write|jot this|that|it down .., note this|that
        note|notes|one|reminder this|that? for|to .. future|later|yourself|sessions|time|remember
        save|store|record|keep|file|pin this|that|it .. later|future|good|reference|time|sessions|permanently
        save|store|record this|that|a|one as? a? fact|rule|preference|note|convention, save this
        for next time, update your memory|notes, for your|later memory|notes|records|reference
        worth noting|saving, bookmark this|that|it
        add|make|set it|this|that? a new|standing|permanent? rule ..
        something|thing|things to remember|keep ..
        new|standing|general|house|ground|golden|team|project|hard|permanent|one rule|rules|instruction ..
        a few|couple of? _? rules .., some ground|house rules .., rule of thumb, lesson learned
        rule|convention|policy|preference|decision, project|team|repo convention|conventions|policy
    """,
    "reminder": "remember to, dont forget to, do not forget to, keep|bear in mind to",
    "thinking back": """
        remember when|what|how|where|why|which|if|me|earlier|yesterday, remember the|that .. we|you|i ~ed
    """,
    "heads a rule": """
        to|please|should|must remember|memorize, keep|bear _? in mind, rule of thumb
        ground|house|team|golden rules
        standing|general|hard|firm|important|permanent|my|our rule|instruction|preference|convention|policy
        your memory|notes, long-term, for later, next sessions
    """,
    "from now on": """
        from now|here|today on|onward|onwards out?, from this point on|forward, going|moving forward|forwards
        henceforth, as a general? rule, as a matter of course|policy, by convention, starting today
        in every|all|any conversation|conversations|project|projects, in all sessions, now and in the? future
        for|in all future _
    """,
    "closing from now on": """
        from now|here on|onward|onwards out?, going|moving forward|forwards, as a general? rule
    """,
    "it lasts": """
        thats|its? a|the|our? company|team|project|house|standing|hard|general policy|rule|convention|standard
        thats|its the|our|a policy|rule|convention|standard here?
        that|this is the|our|a _? policy|rule|convention, no exceptions, ever, always, not ever, never again
        for .. later|future|time|times|sessions|reference|good _?, non-negotiable, every time, everywhere
        that|this|same goes|applies|holds for|to every|all|any|anything|everything _? _? _? _?
        thats|its how we do it|things here?, thats|its true everywhere, in any|every _
        not just here|now|today, keep doing that|this|it
        do|keep that|this|it that|this? way? every|always time?, stick with|to it|that|this
    """,
    "not to keep": """
        dont|not|never .. remember|memorize|memorise this|that|it, dont|not save|store|note|record this|that
        no need to remember|save|note|memorize, off the record, just kidding, jk
    """,
    "briefing": "also|and|but|please? keep|bear in mind that?",
    "cue": """
        always|whenever|remember|memorize|memorise|convention, never _ _, in mind, next time, every|each time
        in the? future, dont|not forget|ever, i|ive have? already? told you, you keep ~ing, stop ~ing
        make a note, note for|that, write this|that|it down, a|your rule|rules, we|i dont|only? use|prefer
        we shouldnt|decided, wrong tool|command, not like that, without asking, not allowed, fyi
        for future reference
    """,
    "ahead": "for|in the? future, for|in future _, next time",
    "closing ahead": "in the? future, in the? future as well, in the? future too, next time",
    "said before": """
        i|ive have? already? told you .. times|before|already|twice now?, i already told you
        i keep telling you, how many times .. you|this|it|say, this is the second|third|fourth|fifth|last time
        once|yet again, for the last|second|third|fourth|fifth|tenth|hundredth|nth time
        like|as ive|i said|told you? before|already, in general, as a rule of _
    """,
    "lead-in": "make|be sure to, make sure you, try to, i want|need you to, id like you to",
    "asks for a rule": f"""
        {WRITE} .. {RULES} .. saying|stating|specifying|says|states that|to?
        {WRITE} .. {RULES} .. specifies|say|state|specify|mention that|to?
        {WRITE} .. {RULES} that|so that? you|agents? know? to?, {WRITE} .. {RULES} to make sure that? you?
        {WRITE} .. {RULES} to|about|against, agents? should? know|knows to
        your|the {RULES} need|needs|should|must|has|have to? say|state that?
        mention|document|specify|record in .. {RULES} that
    """,
    "stop that": f"""
        stop|quit doing? that|it|this?, dont do that|this|it again|anymore?, never do that|this|it again?
        cut it|that out, knock it off, no more of that, {WRITE} .. {RULES} for|about it|that|this ..
        record|document|add|put|write|save this|that|it .. {RULES} .., wrong tool|command, {WRITE} .. {RULES}
        update your? memory for? this?
    """,
    # Clauses: capture/clauses.py
    "sets the scene": """
        when|whenever|if|before|after|unless|until|while|once|for|in|on|across|inside|within|at|with|around
        since, every|each|any|next time, anytime
    """,
    # The tiers: capture/tiers.py. The first two lists open a sure statement, and the next five a likely one.
    "standing rule": f"""
        always|never ever?, dont ever, do not ever, under no circumstances _, you are? never to
        you|we should|must|shall always|never, you always|never need|have to, you|we should|must not ever
        we always|never, dont|do not? {DEEDS}|force-push .. without asking|permission|approval|my
        dont|do not? _ .. unless i ask|say|tell, ask me? first? before ~ing
        whenever|anytime you {DEEDS} a|an|any|anything|~s|new _, every|each|any time you {DEEDS} _ _
        when|before|after you|~ing .. always|never
        i prefer|want short|brief|concise|terse|detailed answers|replies|responses|explanations
        the? cursor|coding? agent|agents|assistant|assistants|ai should|must always|never
    """,
    "names a tool": """
        only? use|prefer, stick to|with, we only|always? use|prefer, we dont|never use, we do not use
        we no longer use, dont use, do not use, stop|quit|avoid using?, you must|should not use
        you mustnt|shouldnt use
    """,
    "opening hint": """
        you shouldnt|mustnt _, you must _, stop|quit ~ing, refrain from, avoid _, no more _, you keep ~ing
        you always _, dont|do not? use|commit|guess|hardcode|hard-code|install _
        dont|do not? invent|mock|push|reformat|suggest|swallow|amend _
        dont|do not? explain|narrate|apologize|apologise|summarize _
        dont|do not? summarise|ask|suppress|squash|abbreviate|leave _
        no .. in commit|commits|pr|prs|tests|production|code, no _ on friday|fridays|weekends
        nobody|noone should|may, leave .. alone, to avoid _, prefer _, keep doing|making _? ~s
        keep your? answers|replies|responses|explanations|commits|prs|functions|diffs|commit _
        be more|less? concise|brief
        answer|reply|respond|talk|speak|write to? me? only? in english|italian|german|french|spanish|chinese
        dont|do not? add .. to|in my? commits|commit|prs|pr, use .. for|in|on all|every|any|new|everything
        use|run|its .. not|never _, use .. instead of, its _ not _, ask|ping|contact _ about|for anything|any
        you should not _, you need to do|run .. to make sure, dont|do not? .. again
    """,
    "of the team": f"""
        we all|only|usually|generally|normally|also|strictly|mostly|typically|dont? {HABITS} _
        we do not {HABITS} _, we no longer _, we have a .. rule|policy|convention
        we cant|cannot use|upgrade _, we have|need to support|stay|target _
        were|we are? a _? _? shop|team|company, were|we are? on|using _, were|we are? not allowed
        were|we are? stuck|pinned|locked on|to _
        our _ .. is|are|runs|run|uses|use|says|requires|allows|has|prefers|forbids|not _, we shouldnt|mustnt _
        we should|must not _, we dont have a|an|any _, this is a|an _ _? {PROJECT}
        we do|ship .. development|each|every, we dont .. anymore
        every|each|all|any|anything|everything .. must|needs|gets|ships|goes|requires _
        {KINDS} .. must|should|need|go|get|target|use|follow|belong|start|end|stay|require|happen|come _
        {KINDS} _? _? are|is in|never|always|only|~case|utc|immutable
    """,
    "of the person": """
        i dont want you, im|i am? not? really|mostly|mainly|just|pretty|fairly|very? a|an|the|new
        im|i am? not? really|mostly|mainly|just|pretty|fairly|very? familiar|comfortable|based|fluent
        ive|i have? been ~ing .. years, id|i rather|like you|to ask|see, i want every|all|each _
        im|i am? still|just|mostly|usually|only? learning|on|using|running _, im not planning
        i only|mostly? use _
        i work|develop|code|teach|study|lead|maintain|live|come|go as|on|in|from|at|by|the
        i have|ive set up _, i|id really|much|generally|usually|strongly|personally? prefer|hate|dislike _
        i like|love ~s|when|short|small, i like|love|hate it when, i dont like ~s|when, i cant stand
        i always|never|usually|generally _, call me _, my _? machine|laptop|os|name|timezone|editor is|runs
        my _? shell|ide|role|background|preference|terminal|language is|runs, i want to avoid _
        id like to avoid _, im|i am? most|more comfortable, i dont want more|any ~s
    """,
    "an occasion": f"""
        next time you _, whenever|anytime you|we|i, every|each|any time you|we, when|if i say|ask|type|paste
        when in doubt, when|if youre|you are? ever? unsure|stuck, when|if|before|after you ever? {DEEDS}
        if you ever _, when|before|after ~ing a|an|any|anything|new|code
        for|on anything|everything ~ing|that|in, when writing _ code, before ~ing|any .. any|coding|code
    """,
    "hint": f"""
        should|must|shall|to|please|and always|never _, always|never {DEEDS}|use _
        must not be used|edited|changed, must|has|have to? be run, {DEEDS}|apply .. always|ever|anymore
        are|get|gets always|never|only|all|not? _? {KEPT_AS}, is always|never|only _? {KEPT_AS}
        is generated|pinned|banned|forbidden|prohibited|frozen|tracked|hosted|read-only|locked|documented
        off limits, off-limits, live|lives|belong|belongs in|at|on|under _, listens|listen on
        runs|run on port, source of truth, by hand
        we|weve|team have|has|all|finally|already? decided|agreed|chose|picked _
        we|weve|team have|has|all|finally|already? settled|opted|adopted|dropped|banned _
        we|weve have? switched|migrated|moved to|from|off|away|over|on|with
        we|weve have? standardized|standardised|went|gone to|from|off|away|over|on|with
        our|company|team|house|project _? convention|conventions|policy|rule|standard|practice
        the convention|policy .. is, ~s must _, ~s are always|never _, ~s|always go|goes through|via _
        only supported, the rule is, style guide, we dont have a|an .. database|server|backend|ci
        hobby|side|personal project, i use all the time, without asking|permission|approval
        unless i|asked|told|explicitly, in all cases|places, at all times
        before|after every|each|any _? _? commit|push|pr|release|merge
        before|after every|each|any _? _? deploy|change|edit|task|sub-task|subtask
        dont|do not? {DEEDS} .. at all, years of, im|i am? _? colorblind|colourblind|dyslexic|self-taught
        new to me, docs|documentation|runbooks|specs|designs is|are|go all? at|in|on|to
        secrets|tickets|dashboards|wiki|staging|roadmap is|are|go all? at|in|on|to
        every|each night|week|monday|friday|sunday, im|i am? on windows|linux|macos|mac|ubuntu|wsl, is what ~s
        as much|closely as possible, keep .. updated|current|in-sync, keep .. up to date, each time
        should follow, all code should|must, best practice|practices from, cant|cannot .. ever
        im|i am? the only, solopreneur|solo
    """,
    "before an order": """
        dont|only|always|never|just|first, do not, dont ever, you|we should|must|shouldnt always|never|not?
        we always|never|dont, stop|quit
    """,
    "after a verb": "the a an up out off",
    "keeps doing": "you|u keep|kept ~ing",
    "unnamed": f"""
        it|its|itll|they|theyre|them|this|that|thats|these|those|both|he|she
        ~ing it|that|this|them|these|those
        {DEEDS}|do|use|keep|put|print|call|follow it|that|this|them|these|those|so
        check|apply|test|read|set|try|avoid|include|ask it|that|this|them|these|those|so
    """,
    "no statement": """
        to|for|about|of|with|both|all? the? _ and _, there|we|it|they|i will, i|we just ~ed
        i|we also|still? need|want to, lets, we wanted|had, you have|can, _ .. might|may|could
        _ _? _? was|were|did|didnt
    """,
    "the product": """
        show|display|hide|render|redirect|scroll a|an|the|all|only|~s|_ _
        stretch|center|centre|showing|displaying|hiding a|an|the|all|only|~s|_ _
        visible|displayed|shown|clicked|pressed|selected|popup
        modal|dropdown|navbar|sidebar|tooltip|legend|axis
        the|a _? button|buttons|card|cart|chart|charts|checkbox
        the|a _? dialog|footer|form|graph|header|icon|label|layout
        the|a _? logo|menu|page|panel|player|row|rows|column|columns
        the|a _? screen|slider|spinner|tab|title|user|view|bot|app
    """,
    # Kinds of clause: capture/tiers.py
    "whole project": f"""
        in|for|on|across|throughout|within|at this|our whole|entire? {PROJECT}, in this|our code base
        across|throughout the whole|entire? {PROJECT}|app|board, in the whole|entire {PROJECT}|app
        everywhere|anywhere in the|this|our {PROJECT}|code|app, everywhere|project-wide|repo-wide|company-wide
        around here
    """,
    "passing": """
        for now, right now, just now, for|at the moment, for the time being
        for a bit|while|sec|second|minute|moment
        today|tonight|tomorrow|yesterday|temporarily|temporary|yet|currently|atm|asap|earlier
        lately, until|till|til
        this time|once|session|chat|conversation|morning|afternoon|evening|week|sprint|run|round
        for|in|on|during this one|task|pr|change|commit|fix|ticket|case|step
        for|in|on|during this script|file|function|branch|test|demo
        just|only for|this|here, for the|a demo|prototype|poc|spike, for the rest of, in the meantime, one-off
        while|as i|im|we|were ~ing|test|debug|check, next week|month|sprint|quarter, at some point, eventually
    """,
    "doubt": """
        maybe|perhaps|probably|might|possibly|apparently|supposedly|seems|seem|hopefully|ideally|wish|wonder
        wondering, not sure, i|id think|guess|thought|suppose|assume|believe|bet, what if
        suppose|imagine|pretend|hypothetically, thinking|considering|debating, we could, would be, used to
        my|our old|last|previous|former _, says|said|claims|wrote|heard|recommends|suggests, told me|us
        according to, some|most|many people|teams, havent|not decided, wed|id want, we will|plan
        were planning
    """,
    "question": """
        why|how|what|whats|which|who|wheres|hows, where|when is|are|do|does|did|was|should|can|will
        can|could|would|will|should|shall|did|does|is|are|was|were you|u|we|i|it|this|that|the|there
        isnt|arent|doesnt|didnt|shouldnt|cant you|we|i|it|this|that|the|there, do|dont|have you|u|we|i|they
        any idea|ideas|reason|chance
    """,
    "one job": """
        add|change|check|convert|delete|find|fix|list
        look|remove|rename|replace|search|show|update|migrate|grep
        create|make|build|set|implement|explain|review|run|apply|is|are|there|theres|i|im
    """,
    "no verb": """
        a an the mind again ever seen been had got saw thought heard said did was were true false good nice
        happy want get have need end see more i you we it same null is are of by as if when after all only
        both from into none zero since because while until unless once like than about over maybe what quite
        empty blank visible in on at to for with not there here one before
    """,
    "at hand": """
        this|these|those|such, above|below|screenshot|attached, on|at|in line _, option|version a|b|c|one|two
        the previous|other|old|new|current|latter|former|existing, your last? change|fix|idea
        everything|nothing else
        the first|second|third|last one|option|version|approach|idea|change|commit|step|way
        like|of|in|for|about that
    """,
    # Where a fact ends: capture/extraction.py
    "contrast": "not|never|no, instead of, rather than",
    "new subject": "now|then|next|also|anyway|lets|please|pls|go, i|we need|want|have to?, id like",
    # Pasted text: capture/own_words.py
    "template": """
        you are a|an|the|now|my, youre a|an .. expert|assistant|engineer|agent|reviewer, act as
        your task|job|role is, this session is being continued, caveat the messages
        base directory for this skill, implement the following plan, please analyze this codebase
        generate a file named, analyze this codebase, the user opened|selected|wants|asked, your goal is
    """,
    "introduces a paste": """
        says|said|saying|wrote|writes|reads|states|replied|commented|posted|sent|suggests|recommends|claims
        prints|printed|shows|returns|returned|gives|got|getting|output|error|logs|warning|trace
        translate|summarize|summarise|proofread|rewrite|rephrase|reword|shorten|paraphrase|quote|pasted
        pasting|paste, following|below|heres, here is|are, according to, from the|their|our|a|my
        review|check|read|explain|fix this|these
        text|copy|label|title|tooltip|banner|caption|headline|placeholder|sentence|paragraph|prompt|template
        example
        readme|docs|documentation|article|post|email|ticket|issue|comment|docstring|changelog|transcript
        draft
    """,
    "commands": """
        add address adjust alias annotate answer append apply ask assume avoid batch be branch bring build
        bump call capitalize carry change check choose cite clean close comment commit compare compile
        configure confirm continue convert copy cover create cut debug declare default define delete deploy
        describe disable do document double-check draft drop edit enable end escape explain export extract
        fetch figure find finish fix flag follow force force-push format generate get give go group handle
        hardcode have hide implement import include indent install investigate keep label leave let lets limit
        link lint list load log look lowercase make mark mention merge mock modify move name open paste pick
        pin place point prefer prefix present print propose provide pull push put quote raise re-run read
        rebase rebuild redo refactor regenerate remove rename replace reply report rerun resolve respond
        restart return reuse revert review rewrite run sanitize save say search see send separate set ship
        show sign skip sort speak spell split squash start state stay stick stop store suggest summarise
        summarize swap switch tag take talk target tell test throw touch treat try turn type undo update
        upgrade uppercase use validate verify wait warn work wrap write
    """,
    "trouble": """
        blank|broke|broken|buggy|corrupted|crash
        crashed|crashes|crashing|disappear|disappears|duplicated|empty
        erroring|fail|failed|failing|fails|flaky|freezes|garbled|gone|hang|hangs|incorrect|misaligned|missing
        slow|stuck|ugly|undefined|weird|wrong|problem|still, not|isnt|doesnt|dont work|working, our issue|bug
    """,
    "determiners": "the this that these those my your its their his her",
    "quantifiers": "all every each any anything everything nothing nobody",
    # Odds and ends of the same modules
    "unit": "% + x k s h m d px min kib mib gib month year kb mb gb tb am pm",
    "together": "between both together mix combine either neither same than",
    "exception": """
        only except unless but although though otherwise exception legacy fallback previously formerly example
        e.g bad good wrong
    """,
    "light word": """
        run happen set take last get has have live listen store require expire move now still done
    """,
    "opens a correction": "correction update updated edit sorry oops wait",
    "partly": "some sometimes certain several often",
    "condition": "if when unless until that which where while except but",
    "ends a name": ", before after by from and",
    "this project": f"this _? {PROJECT}, this is a|an _ _? {PROJECT}",
}

# What a phrase counts as when two facts are compared: language/claims.py. "" drops it.
READINGS = {
    "": """
        a|an|the|always|we|our|you|your|please|all|every|each|ever|now|just|really|here|currently|actually
        must|should|shall|will|do|does|been|being|instead, has|have|need|needs to, weve
        we have? decided|agreed to, remember|note that|to?, dont forget that|to?, make|be sure to|that|you?
        keep in mind that?, fyi, from now on, going forward, in|for this repo|repository|project|codebase
        at all times, these days, nowadays
    """,
    "not": "not|doesnt|no|mustnt|shouldnt|wont",
    "is": """
        is|are|be|am, is|are set to, is|was|were|has been? raised|lowered|increased|reduced|bumped|changed to
        was|has been? renamed to, went up|down to, is|are now? called|named
    """,
    "not ended": "no longer",
    "ended": "anymore, any more|longer",
    "sometimes": "not always|all|every",
    "is not": "isnt|arent",
    "it is": "its",
    "daily": "every|each day",
    "nightly": "every|each night",
    "weekly": "every|each week",
    "use": "use|uses|used|prefer|prefers|likes",
    "with": "via|using|through",
    "without": "with no",
    "in": "inside|within|into",
    "before": "prior to",
    "when": "whenever",
    "switch": "switched|migrated|moved|changed|upgraded away|over? from, replaced",
    "because": "because, due to, so that",
    "allow": "allowed|allow|permitted|can|may|okay|ok|fine",
    "not allow": "cannot|cant",
    "enable": "enabled|enable|enables, turn|turned|switched on",
    "not enable": "disabled|disable|off, turn|turned|switched off",
    "enable default": "is|are? enabled|on by default",
    "not enable default": "is|are? disabled|off by default",
    "require": "required|require|requires|mandatory|compulsory|need|needs",
    "not require": "dont|doesnt|not need|have to, optional",
    "not include": "exclude|excluded|excludes",
    "not use": "omit",
    "not public": "private",
    "not manually": "automatically",
    "manually": "by hand",
    "github-actions": "github actions",
    "gitlab-ci": "gitlab ci",
    "vscode": "vs code",
    "concise": "short|brief|terse",
    "verbose": "detailed|lengthy",
    "edit": "modify|modified|modifies",
    "store": "kept|keep|keeps|saved|save",
    "run": "execute|executed",
    "delete": "remove|removed",
    "maximum": "max, at most, no more than, up to",
    "minimum": "min, at least",
    "pr": "prs, pull request|requests",
    "database": "db",
    "repo": "repository",
    "production": "prod",
    "config": "configuration",
    "env": "environment",
    "variable": "var|vars",
    "dependency": "dep|deps",
    "doc": "docs|documentation",
    "folder": "directory|dir",
    "postgres": "postgresql",
    "node": "node.js|nodejs",
    "character": "char|chars",
    "minute": "mins",
    "write": "written",
    "build": "built",
    "send": "sent",
    "go": "goes",
}
