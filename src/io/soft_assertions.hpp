// Some builds of Assimp, Debian's among them, answer damaged data with a failed assertion.
#pragma once

namespace traceur::io {

/// While one lives, an assertion that fails on its thread fails the import, and does not end the program.
class SoftAssertions {
 public:
  SoftAssertions();
  SoftAssertions(const SoftAssertions&) = delete;
  SoftAssertions& operator=(const SoftAssertions&) = delete;
  ~SoftAssertions();
};

}  // namespace traceur::io
