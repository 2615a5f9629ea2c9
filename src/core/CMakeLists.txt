traceur_add_module(core PUBLIC glm::glm tl::expected)
