traceur_add_module(navigation PUBLIC traceur::traversal traceur::combat
  PRIVATE RecastNavigation::Recast)
