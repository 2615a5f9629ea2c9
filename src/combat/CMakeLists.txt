traceur_add_module(combat PUBLIC traceur::traversal)
