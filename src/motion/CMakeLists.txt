traceur_add_module(motion PUBLIC traceur::collision)
