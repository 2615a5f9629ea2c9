// The command line of a program with subcommands.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "traceur/core/result.hpp"

namespace CLI {
class App;
}

namespace traceur::cli {

/// Binds a subcommand's arguments to its variables, whose values so far are the defaults. It keeps CLI11, which is
/// slow to compile, in arguments.cpp. A name that does not start with "-" is positional.
class Arguments {
 public:
  enum Need : bool { optional, required };

  explicit Arguments(CLI::App& app) : app_(app) {}

  void file(const std::string& name, std::string& value, const std::string& help, Need need = optional);
  void files(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void text(const std::string& name, std::string& value, const std::string& form, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void count(const std::string& name, std::size_t& value, std::size_t low, std::size_t high, const std::string& help);
  void number(const std::string& name, std::optional<double>& value, double low, double high, const std::string& help);

 private:
  CLI::App& app_;
};

/// The parts of an option's list, with no spaces round them. Empty text has none.
std::vector<std::string_view> split_at_commas(std::string_view text);
/// The value of --size: a width and a height above 0.
Result<std::pair<int, int>> read_size(std::string_view text);

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// A failure is printed on standard error, and gives exit status 2.
  virtual Result<> run() = 0;
  /// Asked after run() has succeeded: whether a check that the user asked for failed, which gives exit status 1.
  virtual bool found_fault() const { return false; }
};

struct Subcommand {
  std::string name;
  std::string summary;
  std::unique_ptr<Command> command;
};
/// All that main() does. Returns the exit status.
int run_program(const std::vector<Subcommand>& subcommands, int argc, char** argv);
/// Prints the message on standard error, and returns the exit status for bad input.
int complain(std::string_view message);

/// It is a program of its own, which `traceur bench` starts.
inline constexpr const char* bench_summary = "Measure what a crowd costs, beside Bullet's character controller";

}  // namespace traceur::cli
