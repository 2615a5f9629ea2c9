// For tests that run the real program, as a user's shell does. The test's target defines TRACEUR_PROGRAM.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "io/scratch.hpp"

namespace traceur::test {

class Shell : public Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    setenv("FOLDER", folder.c_str(), 1);
    setenv("TRACEUR", TRACEUR_PROGRAM, 1);
  }

  /// Runs a script in the folder, keeps what it prints, and returns its exit status.
  int shell(const std::string& script) {
    const int status = std::system(("cd \"$FOLDER\" && { " + script + "; } >stdout 2>stderr").c_str());
    out = contents("stdout");
    err = contents("stderr");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int traceur(const std::string& arguments) { return shell("\"$TRACEUR\" " + arguments); }

  std::string out;
  std::string err;
};

}  // namespace traceur::test
