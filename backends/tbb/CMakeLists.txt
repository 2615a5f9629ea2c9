find_package(TBB REQUIRED)

traceur_add_library(tbb SOURCES tbb_runner.cpp PUBLIC traceur::core PRIVATE TBB::tbb)
