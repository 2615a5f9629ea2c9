traceur_add_tests(mannequin SOURCES mannequin_test.cpp LIBRARIES traceur::pose)

if(TARGET traceur::render)
  find_package(GIF 5 REQUIRED)
  find_package(PNG REQUIRED)
  traceur_add_tests(render
    SOURCES film_test.cpp pictures.cpp renderer_test.cpp
    LIBRARIES traceur::film GIF::GIF PNG::PNG)
endif()
