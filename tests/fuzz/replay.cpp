// Stands in for libFuzzer: gives a target each file of a folder.
#include <cstdio>
#include <fstream>
#include <iterator>

#include "fuzz/harness.hpp"

int main(int argc, char** argv) {
  using namespace traceur::fuzz;
  require(argc == 2, "name a folder of inputs");
  std::size_t count = 0;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(argv[1])) {
    std::fprintf(stderr, "%s\n", file.string().c_str());
    std::ifstream stream(file, std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(stream), {});
    const std::size_t before = accepted_count();
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    require(accepted_count() > before || !file.filename().string().starts_with("good"), "a good seed was refused");
    ++count;
  }
  require(count > 0, "the folder is empty");
}
