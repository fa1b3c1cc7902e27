"""The kinds of word that tell a lasting statement from a task or a complaint."""

from moh.language.phrases import word_set

# Verbs with which an order to a coding agent begins.
COMMANDS = word_set("""
    add address adjust alias annotate answer append apply ask assume avoid batch be branch bring build bump
    call capitalize carry change check choose cite clean close comment commit compare compile configure
    confirm continue convert copy cover create cut debug declare default define delete deploy describe disable
    do document double-check draft drop edit enable end escape explain export extract fetch figure find finish
    fix flag follow force force-push format generate get give go group handle hardcode have hide implement
    import include indent install investigate keep label leave let lets limit link lint list load log look
    lowercase make mark mention merge mock modify move name open paste pick pin place point prefer prefix
    present print propose provide pull push put quote raise re-run read rebase rebuild redo refactor
    regenerate remove rename replace reply report rerun resolve respond restart return reuse revert review
    rewrite run sanitize save say search see send separate set ship show sign skip sort speak spell split
    squash start state stay stick stop store suggest summarise summarize swap switch tag take talk target tell
    test throw touch treat try turn type undo update upgrade uppercase use validate verify wait warn work wrap
    write
    aggiorna aggiungi cambia chiedi chiedimi controlla correggi crea dimmi esegui evita fai fammi lancia metti
    modifica mostrami parlami rimuovi rispondi rispondimi scrivi sistema spiega spiegami togli usa utilizza
""")

# What conventions are about. A rule on anything else is more often a requirement for the task at hand.
CRAFT = word_set("""
    access alert amount api artifact asset assertion branch bug bugfix build call change changelog class code
    column colour color comment commit component config configuration constant container copy credential
    currency dashboard data dataset date datetime dependency deploy deployment dep doc docstring documentation
    endpoint enum env error event exception experiment export feature file filename fix fixture flag folder
    function handler helper hook hotfix icon id identifier image import index infra infrastructure interface
    issue job key library log logging logic merge message method metric migration mock model module money mr
    name notebook package password patch payload pipeline pr price query release repo request resource
    response review route schema script secret service sql string struct style styling table tag task test
    text ticket time timestamp token translation type unit var variable version work
""")

# The part of the craft that no user of the product sees.
PROCESS = word_set("""
    branch branches classes comments commit commits constants dependencies docstrings functions identifiers
    apis endpoints filenames log logs names queries
    imports migrations modules mrs pr prs releases scripts tests variables
""")

# What a person reads of the agent's work, and the habits that they tire of.
MANNER = word_set("""
    analogies answer answers apologies apologise apologising apologize apologizing attribution boilerplate
    brief bullet bullets caveats co-author co-authored-by comments compliments concise diffs disclaimers
    docstrings emoji emojis explanation explanations filler flattery fluff jargon praise preamble preambles
    recap recaps replies reply response responses summaries summarising summarizing summary sycophantic terse
    verbose risposte spiegazioni commenti riassunti
""")

# A sentence about these, with "the", describes the product on the screen.
SCREEN = word_set("""
    animation app background badge banner bar box button card cart chart checkbox cursor dialog dropdown field
    footer form grid header heading icon input label layout link list loader logo map menu modal navbar page
    panel player popup row screen scrollbar section sidebar slider spinner tab table title toast toggle
    tooltip total user view widget window
""")

TROUBLE = word_set("""
    blank broke broken buggy corrupted crash crashed crashes crashing disappear disappears down duplicated
    empty erroring fail failed failing fails flaky freezes garbled gone green hang hangs incorrect misaligned
    missing outdated red slow stale stuck ugly undefined weird wrong twice
    errore lento lenta rotto rotta sbagliato sbagliata sbagliati fallisce falliscono manca
""")

ROLES = word_set("""
    admin amateur analyst architect backend beginner biologist coder consultant contractor cto dba designer
    dev developer devops economist engineer expert founder freelancer frontend fullstack full-stack hobbyist
    intern junior lead learner maintainer manager mathematician newbie accountant artist doctor journalist
    lawyer marketer musician nurse noob novice owner person phd physicist pm postdoc professor programmer
    researcher scientist senior sre statistician student sysadmin teacher tester writer guy analista designer
    ingegnere principiante programmatore programmatrice ricercatore ricercatrice studente studentessa
    sviluppatore sviluppatrice sistemista
""")

PLATFORMS = word_set("""
    arch debian fedora ipad linux m1 m2 m3 m4 mac macbook macos nixos silicon ubuntu windows wsl wsl2
    bash emacs fish helix intellij jetbrains neovim nushell nvim powershell pycharm tmux vim vscode xcode zed
    zsh reader keyboard dvorak colemak
""")

# What a team shares and looks up.
RESOURCES = word_set("""
    adrs alerts backlog board bugs channel ci credentials dashboard dashboards designs diagrams docs
    documentation guide handbook incidents issues metrics mockups playbook prod production registry roadmap
    rota runbook runbooks schema secrets spec specs staging styleguide tickets tracker wiki
""")

DETERMINERS = word_set("the this that these those my your its their his her il lo la le gli questo questa")
QUANTIFIERS = word_set("all every each any anything everything nothing nobody tutti tutte ogni")
PREPOSITIONS = word_set("""
    about after at before by for from in inside into like of on over through to under via with without
""")
IRREGULAR_PASTS = word_set("""
    ate been began broke built came did didnt done forgot found gave got gotten had hadnt heard hit knew lost
    made met ran said saw seen sent spent spoke thought told took understood was wasnt went were werent wrote
""")
