traceur_add_module(collision PUBLIC traceur::core
  PRIVATE hwy::hwy)
