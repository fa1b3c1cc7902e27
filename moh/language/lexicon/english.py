"""English words, under what they mean to moh."""

PROJECT = "repo|repository|project|codebase|monorepo|team|company|org|shop|house|workspace"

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
        just, again, ah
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
    "reminder": """
        remember to, dont forget to, do not forget to, make|be sure to, make sure you, try to
        i want|need you to, id like you to
    """,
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
        for the future, from now|here|today on|onward|onwards out?, from this point on|forward
        going|moving forward|forwards, in the? future, henceforth, for all? future _, in all? future _
        as a general? rule, in general, for good, as a matter of course|policy, by convention
        starting now|today, in every|all|any session|sessions|conversation|conversations|project|projects
        now and in the? future, i told you .. times|before|already now?
        ive told you .. times|before|already|twice now?, i already told you
        i have told you .. times|before|already|twice now?, i keep telling you
        how many times .. you|this|it|say, this is the second|third|fourth|fifth|last time, next time
        for the last|second|third|fourth|fifth|tenth|hundredth|nth time
        like|as ive|i said|told you? before|already
    """,
    "closing from now on": """
        from now|here on|onward|onwards out?, going|moving forward|forwards, in future, as a general? rule
        in the future
    """,
    "it lasts": """
        thats|its? a|the|our? company|team|project|house|standing|hard|general policy|rule|convention|standard
        thats|its the|our|a policy|rule|convention|standard here?
        that|this is the|our|a _? policy|rule|convention, no exceptions, ever, always, not ever, never again
        non-negotiable, every time, everywhere
        that|this|same goes|applies|holds for|to every|all|any|anything|everything _? _? _? _?
        thats|its how we do it|things here?, thats|its true everywhere, in any|every|all _
        not just here|now|today, keep doing that|this|it
        do|keep that|this|it that|this? way? every|always time?, stick with|to it|that|this
    """,
    "stop that": """
        stop|quit doing? that|it|this?, dont do that|this|it again|anymore?, never do that|this|it again?
        dont, cut it|that out, knock it off, no more of that, enough
    """,
    "not to keep": """
        dont|not|never .. remember|memorize|memorise this|that|it, dont|not save|store|note|record this|that
        no need to remember|save|note|memorize, off the record, just kidding, jk
    """,
    # Clauses: capture/clauses.py
    "sets the scene": """
        when|whenever|if|before|after|unless|until|while|once|for|in|on|across|inside|within|at|with|around
        since, every|each|any|next time, anytime
    """,
    # Kinds of clause: capture/grammar.py
    "whole project": f"""
        in|for|on|across|throughout|within|at this|our whole|entire? {PROJECT}, in this|our code base
        across|throughout the whole|entire? {PROJECT}|app|board, in the whole|entire {PROJECT}|app
        everywhere|anywhere in the|this|our {PROJECT}|code|app, everywhere|project-wide|repo-wide|company-wide
        around here
    """,
    "passing": """
        for now, right now, just now, for|at the moment, for the time being
        for a bit|while|sec|second|minute|moment
        today|tonight|tomorrow|yesterday|temporarily|temporary|yet|currently|meanwhile|atm|asap|earlier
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
    "at hand": """
        above|below|screenshot|attached, on|at|in line _, option|version a|b|c|one|two
        the previous|other|old|new|current|same|latter|former|existing, your last? change|fix|idea
        the first|second|third|last one|option|version|approach|idea|change|commit|step|way|color|colour
    """,
    # Where a fact ends: capture/extraction.py
    "contrast": "not|never|no, instead of, rather than",
    "of the moment": "might|may|could not? be, be|is|are null|empty|undefined here, i|we just ~ed",
    "new subject": "now|then|next|also|anyway|lets|please|pls|go, i|we need|want|have to?, id like",
    # Pasted text: capture/own_words.py
    "template": """
        you are a|an|the|now|my, youre a|an .. expert|assistant|engineer|agent|reviewer, act as
        your task|job|role is, this session is being continued, caveat the messages
        base directory for this skill, implement the following plan, please analyze this codebase
        generate a file named, the user opened|selected|wants|asked, your goal is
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
    # Kinds of word: capture/vocabulary.py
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
    "manner": """
        analogies answer answers apologies apologise apologising apologize apologizing attribution boilerplate
        brief bullet bullets caveats co-author co-authored-by comments compliments concise diffs disclaimers
        docstrings emoji emojis explanation explanations filler flattery fluff jargon praise preamble
        preambles recap recaps replies reply response responses summaries summarising summarizing summary
        sycophantic terse verbose
    """,
    "trouble": """
        blank broke broken buggy corrupted crash crashed crashes crashing disappear disappears down duplicated
        empty erroring fail failed failing fails flaky freezes garbled gone green hang hangs incorrect
        misaligned missing outdated red slow stale stuck ugly undefined weird wrong twice
    """,
    "roles": """
        admin amateur analyst architect backend beginner biologist coder consultant contractor cto dba
        designer dev developer devops economist engineer expert founder freelancer frontend fullstack
        full-stack hobbyist intern junior lead learner maintainer manager mathematician newbie accountant
        artist doctor journalist lawyer marketer musician nurse noob novice owner person phd physicist pm
        postdoc professor programmer researcher scientist senior sre statistician student sysadmin teacher
        tester writer guy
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
