// traceur tree: writes out a built-in behaviour tree, or checks a file and writes it out with today's nodes.
#include "commands.hpp"
#include "terminal.hpp"
#include "traceur/ai/behavior.hpp"
#include "traceur/io/output_file.hpp"
#include "traceur/io/tree_file.hpp"

namespace traceur::cli {
namespace {

class WriteTree final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("tree", name_, "melee, ranged, or a tree file to check", Arguments::required);
    arguments.file("--out", out_, "Write to this file, in place of standard output");
  }

  Result<> run() override {
    const std::vector<NodeKind> kinds = character_nodes();
    const Result<TreeRef> tree = name_ == "melee"    ? Tree::create(melee_tree(), kinds)
                                 : name_ == "ranged" ? Tree::create(ranged_tree(), kinds)
                                                     : read_tree(name_, kinds);
    if (!tree) return tl::unexpected(tree.error());
    warn((*tree)->warnings());
    return write_file(out_, tree_text((*tree)->source(), kinds));
  }

 private:
  std::string name_;
  std::string out_ = "-";
};

}  // namespace

std::unique_ptr<Command> tree_command() { return std::make_unique<WriteTree>(); }

}  // namespace traceur::cli
