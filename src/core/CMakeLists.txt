find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)

traceur_add_module(core
  SOURCES debug_draw.cpp math.cpp memory.cpp setting.cpp text.cpp
  PUBLIC glm::glm tl::expected)
