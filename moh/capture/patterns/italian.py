"""The same shapes in Italian, where the ending of the verb carries the subject and the mood."""

import itertools

from moh.capture import grammar
from moh.capture.vocabulary import COMMANDS, PLATFORMS, ROLES
from moh.language.alternatives import are_rivals
from moh.language.phrases import Phrases, Words

_TO_DO = "~are|~ere|~ire|fare|dire|~rmi"
_ORDER = Phrases(f"""
    non {_TO_DO} mai|più _, mai {_TO_DO} _, devi|bisogna sempre, non devi mai, smettila|smetti di _ _
    non {_TO_DO} .. senza chiedere|chiedermelo|chiedermi|avvisarmi|conferma|prima|il, niente emoji|commenti
    ogni volta che ~i|fai, prima|dopo di? ogni, quando scrivi|aggiungi|crei|fai|modifichi un|una|i|dei
    rispondimi|parlami|rispondi in _, chiamami _, chiedimi .. prima di, dammi del tu
""")
_HABIT = Phrases("""
    non? usiamo|utilizziamo|seguiamo|scriviamo|teniamo|supportiamo|rilasciamo|preferiamo|tracciamo _
    ~iamo sempre|solo _, non ~iamo mai|più _, si usa|usano|scrivono|lanciano|chiamano|mettono _
    abbiamo deciso|scelto|adottato, siamo passati, convenzione|regola è, progetto usa _
    vanno|va sempre|mai? ~ati|~ate|~itti|~itte|~essi|~esse, vanno sempre|solo in|nel|nella|su
    devono sempre|mai? essere|avere|passare|stare, si trova|trovano su|in|nel|nella|sul, sulla porta _
    documentazione|ticket|segreti|nostro|nostra|nostri .. sta|stanno|è|sono su|in|nel|nella|sul
    si fa|fanno solo|sempre|il|di
""")
_SELF = Phrases("""
    io? preferisco|odio .. ai|alle|risposte|spiegazioni|~i, mi chiamo, sono daltonico|daltonica|alle
    non? mi piacciono, non conosco bene? _, ho .. anni di esperienza
""")
_THE_OPTION = Phrases("prima|seconda|terza|ultima|altra opzione|versione|soluzione")
_I_AM = Phrases("io? sono|faccio|uso|lavoro")


def italian(words: Words) -> bool:
    if grammar.has_trouble(words) or _THE_OPTION.within(words):
        return False
    rest = grammar.without_scope(words)
    insists = any(word == "sempre" and verb in COMMANDS for verb, word in itertools.pairwise(words))
    chooses = words[0] == "usa" and (len(rest) < len(words) or any(are_rivals(words[1], w) for w in words))
    about_self = _I_AM.opening(words) and not (ROLES | PLATFORMS).isdisjoint(words[:5])
    stated = _ORDER.within(rest) or _HABIT.within(rest) or _SELF.opening(words)
    return bool(insists or chooses or about_self or stated)


SHAPES = (italian,)
