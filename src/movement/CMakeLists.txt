traceur_add_module(traversal PUBLIC traceur::timeline)
