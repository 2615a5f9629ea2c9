# The run time alone, for a game that wants nothing else.
traceur_add_module(trees FOLDERS tree PUBLIC traceur::core)

traceur_add_module(ai EXCEPT tree PUBLIC traceur::trees traceur::combat traceur::navigation)
