#include "io/soft_assertions.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace {
thread_local bool soft = false;
}

traceur::io::SoftAssertions::SoftAssertions() { soft = true; }
traceur::io::SoftAssertions::~SoftAssertions() { soft = false; }

#ifdef __ELF__
#include <dlfcn.h>

namespace Assimp {

// Assimp 5.2 exports no way to set a handler, so this takes the place of the function that would call one. Outside an
// import of Traceur's, it passes the call on.
[[gnu::weak, gnu::visibility("default")]] void aiAssertViolation(const char* claim, const char* file, int line) {
  if (soft) throw std::runtime_error(std::string("its data fails the check ") + claim);
  void* own = dlsym(RTLD_NEXT, "_ZN6Assimp17aiAssertViolationEPKcS1_i");
  if (own == nullptr) std::abort();
  reinterpret_cast<decltype(&aiAssertViolation)>(own)(claim, file, line);
}

}  // namespace Assimp
#endif
