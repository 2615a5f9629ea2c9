traceur_add_module(world PUBLIC traceur::traversal traceur::pose traceur::navigation traceur::ai)
