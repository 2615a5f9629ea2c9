traceur_add_module(timeline PUBLIC traceur::motion)
