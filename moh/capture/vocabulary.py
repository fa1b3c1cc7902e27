"""The kinds of word that tell a lasting statement from a task or a complaint."""

from moh.language import lexicon
from moh.language.phrases import word_set

# Verbs with which an order to a coding agent begins.
COMMANDS = lexicon.words("commands")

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
MANNER = lexicon.words("manner")

# A sentence about these, with "the", describes the product on the screen.
SCREEN = word_set("""
    animation app background badge banner bar box button card cart chart checkbox cursor dialog dropdown field
    footer form grid header heading icon input label layout link list loader logo map menu modal navbar page
    panel player popup row screen scrollbar section sidebar slider spinner tab table title toast toggle
    tooltip total user view widget window
""")

TROUBLE = lexicon.words("trouble")

ROLES = lexicon.words("roles")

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

DETERMINERS = lexicon.words("determiners")
QUANTIFIERS = lexicon.words("quantifiers")
PREPOSITIONS = word_set("""
    about after at before by for from in inside into like of on over through to under via with without
""")
IRREGULAR_PASTS = word_set("""
    ate been began broke built came did didnt done forgot found gave got gotten had hadnt heard hit knew lost
    made met ran said saw seen sent spent spoke thought told took understood was wasnt went were werent wrote
""")
