find_package(Threads REQUIRED)

traceur_add_tests(ai SOURCES enemy_test.cpp LIBRARIES test_support Threads::Threads)

if(TARGET traceur::io)
  traceur_add_tests(tree SOURCES tree_test.cpp tree_file_test.cpp LIBRARIES traceur::io)
  target_compile_definitions(tree_tests PRIVATE TRACEUR_TREES="${PROJECT_SOURCE_DIR}/trees")

  # With BehaviorTree.CPP at hand, random trees are run by both.
  find_package(behaviortree_cpp QUIET)
  if(behaviortree_cpp_FOUND)
    target_sources(tree_tests PRIVATE peer_test.cpp)
    target_link_libraries(tree_tests PRIVATE BT::behaviortree_cpp)
  endif()
endif()
