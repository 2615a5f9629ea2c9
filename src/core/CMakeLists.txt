find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)

traceur_add_module(core PUBLIC glm::glm tl::expected)
