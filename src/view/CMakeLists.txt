traceur_add_module(view PUBLIC traceur::world)
