add_library(test_support STATIC body_watch.cpp courses.cpp fairground.cpp shapes.cpp trial.cpp)
target_include_directories(test_support PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_support PUBLIC traceur::world traceur::mesh)
traceur_set_options(test_support)
