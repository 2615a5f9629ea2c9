#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "traceur/io/tuning_file.hpp"

namespace traceur {
namespace {

TEST(Reference, TheDocsListEverySettingAsItsTableHasIt) {
  std::ifstream file(TRACEUR_REFERENCE_PAGE);
  const std::string page(std::istreambuf_iterator<char>(file), {});
  const std::string tables = settings_reference();
  const std::string current = page.substr(0, page.find(tables.substr(0, tables.find(']')))) + tables;
  if (page == current) return;
  const std::filesystem::path copy = std::filesystem::temp_directory_path() / "traceur-scenarios.md";
  std::ofstream(copy) << current;
  FAIL() << "The settings have changed: cp " << copy << " " TRACEUR_REFERENCE_PAGE;
}

}  // namespace
}  // namespace traceur
