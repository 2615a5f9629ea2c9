# The run time alone, for a game that wants nothing else.
traceur_add_module(trees
  SOURCES compiler.cpp key_table.cpp standard_nodes.cpp tree.cpp tree_run.cpp values.cpp
  PUBLIC traceur::core)

traceur_add_module(ai
  SOURCES brain.cpp character_nodes.cpp roster.cpp default_trees.cpp fighting_tasks.cpp movement_tasks.cpp
          perception.cpp spread.cpp
  PUBLIC traceur::trees traceur::combat traceur::navigation)
