// traceur moves: writes out the default move table.
#include "commands.hpp"
#include "traceur/io/output_file.hpp"
#include "traceur/io/tuning_file.hpp"

namespace traceur::cli {
namespace {

class Moves final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("--out", out_, "Write to this file, in place of standard output");
  }

  Result<> run() override {
    const Result<std::string> text = move_table_text(default_move_table());
    if (!text) return tl::unexpected(text.error());
    return write_file(out_, *text);
  }

 private:
  std::string out_ = "-";
};

}  // namespace

std::unique_ptr<Command> moves_command() { return std::make_unique<Moves>(); }

}  // namespace traceur::cli
