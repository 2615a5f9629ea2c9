traceur_add_module(pose FOLDERS . ../mannequin PUBLIC traceur::combat traceur::traversal
  PRIVATE hwy::hwy)
