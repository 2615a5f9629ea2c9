// Files for a test to read and write.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "traceur/core/result.hpp"

namespace traceur::test {

/// A floor 40 m square, with a box to vault 3 m along +Z.
inline const std::string yard_obj =
    "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n"
    "v -3 0 3\nv 3 0 3\nv 3 1 3\nv -3 1 3\nv -3 0 3.8\nv 3 0 3.8\nv 3 1 3.8\nv -3 1 3.8\n"
    "f 8 7 6 5\nf 9 10 11 12\nf 8 12 11 7\nf 5 9 12 8\nf 6 7 11 10\n";

/// A folder that lasts as long as the test. Its name has a space and an accent, as users' folders do.
class Scratch : public ::testing::Test {
 protected:
  void SetUp() override {
    std::string name = (std::filesystem::temp_directory_path() / "traceur été XXXXXX").string();
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder = std::filesystem::canonical(name);
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::filesystem::path put(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }
  std::string contents(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return bytes.str();
  }
  std::ptrdiff_t file_count() const { return std::distance(std::filesystem::directory_iterator(folder), {}); }

  std::filesystem::path folder;
};

/// Empty for a success.
template <typename T>
std::string error_of(const Result<T>& result) {
  return result ? "" : result.error().message;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace traceur::test
