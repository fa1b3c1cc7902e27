"""Italian words, under what they mean to moh."""

PROJECT = "progetto|repo|repository|codebase|monorepo|team|workspace"
TO_DO = "~are|~ere|~ire|fare|dire|~rmi"

LISTS = {
    # Rules and bans: language/rules.py
    "ban": "mai, evita|evitare, smettila|smetti di",
    "ban with its verb": "non ~are|~ere|~ire",
    "strong ban": "non devi",
    "banned": "vietato|vietata|vietati|vietate",
    "lasting": "sempre|mai, dora in poi",
    "duty": "deve|devono",
    "preference": "usiamo",
    "instead of": "invece di, al posto di, anziché",
    "choice": "usa",
    "denial": "non",
    "connective": "e ma",
    # Types and topics: language/classify.py
    "the user": "lutente, utente",
    "traits": "preferisce|usa|lavora|vuole, è un|una",
    "the speaker": """
        io|preferisco|uso|lavoro|odio|chiamami, sono uno|un|una|su, mi chiamo, non? mi piace|piacciono, il mio
        la mia
    """,
    "agent output": "risposte|spiegazioni",
    "to the agent": "chiedimi|chiedermelo|rispondimi|dimmi|mostrami|smettila",
    "decisions": "scelto|scelta|deciso|adottato, siamo passati",
    "choices": "usiamo",
    "reasons": "perché|perche|poiché",
    "orders": "sempre|mai|non|usa",
    "obligations": "deve|devono",
    "whereabouts": "porta, si trova|trovano",
    # Values: language/values.py
    "several values": "supporta supportiamo accetta anche",
    "sets a value": "gira girano ascolta scrivi scritti scritte salvati salvate lanciano fanno scrivono",
    # Screening: memory/screening.py
    "speakers": "utente assistente",
    "more than a version": "perché|perche|non",
    "passing state": "per ora, al momento, oggi|ieri|domani|temporaneamente, sto ~ndo",
    # The words around a fact: capture/markers.py
    "filler": "comunque|allora|e|ma|però|poi|inoltre|ecco|grazie, per favore, tra laltro, a proposito",
    "telling": "per tua informazione",
    "politeness": "grazie, per favore",
    "request": """
        ricorda|ricordati|memorizza|annota|annotati|segnati|appuntati bene? che, tieni a|presente mente? che
        non dimenticare|dimenticarti|scordare mai? che, prendi nota che, salva|metti .. in|nella memoria che?
    """,
    "request alone": """
        ricorda|ricordati|ricordatelo|ricordalo|memorizza|memorizzalo|annota|segnati|segnatelo questo|bene?
        tienilo|tieni a|presente mente?, prendi nota, per il futuro, nuova? regola generale|fissa?
    """,
    "reminder": "ricordati|ricorda di, non dimenticare di",
    "heads a rule": "da ricordare, tieni a mente",
    "from now on": "dora|dadesso in poi|avanti, da ora|adesso|oggi in poi|avanti, di norma|regola",
    "closing from now on": "dora in poi|avanti, da ora|adesso in poi|avanti",
    "it lasts": "sempre, mai, è la|una regola",
    "stop that": "smettila, basta",
    "not to keep": "non serve .. ricordarlo|ricordi, non memorizzare|salvarlo|ricordarlo",
    "cue": "sempre|mai|ricorda|ricordati|usiamo|preferisco|smettila, in futuro, a mente, ogni volta",
    # Clauses: capture/clauses.py
    "sets the scene": "quando|se|prima|per|nel|nei|nella|ogni",
    "ahead": "in futuro, la prossima volta",
    "said before": "te lho già detto",
    "standing rule": f"""
        non {TO_DO} mai _, mai {TO_DO} _, devi|bisogna sempre _, non devi mai _
        non {TO_DO} .. senza chiedermelo
        usa|scrivi|esegui|lancia|chiedi|chiedimi|rispondi|rispondimi|aggiungi|controlla|metti|fai sempre _
    """,
    "names a tool": "usa, usiamo, non usare, smettila|smetti di usare",
    "opening hint": """
        io? preferisco|odio _, mi chiamo, non? mi piacciono, io? sono un|uno|una|alle|su|daltonico|daltonica
        io? uso|lavoro _, smettila|smetti di _, ogni volta che, quando scrivi|aggiungi|crei|fai|modifichi
        chiamami _, niente _, rispondimi|parlami|rispondi in _, chiedimi .. prima di
    """,
    "hint": """
        usiamo|utilizziamo|seguiamo|scriviamo|teniamo|supportiamo|rilasciamo|preferiamo|tracciamo _
        si usa|usano|scrivono|lanciano|chiamano|mettono _, abbiamo deciso|scelto|adottato, siamo passati
        vanno ~itti|~ati, convenzione|regola è, vanno|va|devono|deve sempre|mai
        si trova|trovano su|in|nel|nella|sul, sulla porta _, nostro|nostra|documentazione .. è su
        prima|dopo di? ogni, senza chiedere|chiedermelo|chiedermi|avvisarmi, anni di esperienza
    """,
    # Kinds of clause: capture/tiers.py
    "whole project": f"in|per questo|questa {PROJECT}, nel nostro {PROJECT}, in tutto il {PROJECT}, da noi",
    "passing": """
        per ora|adesso|oggi, per il momento, al momento
        stavolta|oggi|domani|ieri|temporaneamente|intanto|finché, questa volta
    """,
    "doubt": "forse|magari|sembra|credo|penso|dice",
    "question": "puoi|potresti|perché|come|cosa",
    "at hand": "questo|questa|questi|queste|quello|quella|quel|quei",
    # Where a fact ends: capture/extraction.py
    "contrast": "non|mai",
    "new subject": "ora|adesso",
    # Pasted text: capture/own_words.py
    "template": "sei un|una",
    "introduces a paste": "dice|scrive|scritto|traduci|riassumi|ecco|errore|testo",
    "commands": """
        aggiorna aggiungi cambia chiedi chiedimi controlla correggi crea dimmi esegui evita fai fammi lancia
        metti modifica mostrami parlami rimuovi rispondi rispondimi scrivi sistema spiega spiegami togli usa
        utilizza
    """,
    "trouble": "errore|lento|lenta|rotto|rotta|sbagliato|sbagliata|sbagliati|fallisce|falliscono|manca",
    # Odds and ends of the same modules
    "unit": "secondi minuti ore giorni mesi anni",
    "partly": "alcuni alcune",
    "condition": "se quando che",
}

# What a phrase counts as when two facts are compared: language/claims.py. "" drops it.
READINGS = {
    "": """
        il|lo|la|i|gli|le|un|uno|una|si|sempre|ora|noi|deve|devono|bisogna|tutti|tutte
        ricorda|ricordati che|di
    """,
    "not": "non, non mai",
    "is": "è|sono|viene|vengono|va|vanno",
    "use": "usa|usare|usiamo|usano|utilizza|utilizzare",
    "with": "con|tramite",
    "in": "nel|nella|nei|nelle|negli",
    "on": "su|sul|sulla|sui",
    "of": "di|del|della|dei|delle|degli",
    "for": "per",
    "at": "alle",
    "before": "prima di?",
    "after": "dopo",
    "switch": "siamo passati da",
    "because": "perché|poiché",
    "allow": "consentito|consentiti|permesso",
    "enable": "abilitato|abilitata|attivo|attiva",
    "not enable": "disabilitato|disabilitata",
    "require": "obbligatorio|obbligatoria",
    "not require": "facoltativo|facoltativa|opzionale",
    "not manually": "automaticamente",
    "manually": "a mano, manualmente",
    "english": "inglese",
    "italian": "italiano",
}
