// traceur weapons: writes out the default weapons.
#include "commands.hpp"
#include "traceur/io/output_file.hpp"
#include "traceur/io/weapon_file.hpp"

namespace traceur::cli {
namespace {

class Weapons final : public Command {
 public:
  void declare(Arguments& arguments) override {
    std::vector<std::string> names{"all"};
    for (const WeaponRef& weapon : default_weapons()) names.emplace_back(weapon->name.view());
    arguments.choice("weapon", name_, names, "Which to write");
    arguments.file("--out", out_, "Write to this file, in place of standard output");
  }

  Result<> run() override {
    std::vector<WeaponRef> weapons = default_weapons();
    if (const WeaponRef named = find_weapon(weapons, std::string_view(name_))) weapons = {named};
    return weapons_text(weapons).and_then([this](const std::string& text) { return write_file(out_, text); });
  }

 private:
  std::string name_ = "all";
  std::string out_ = "-";
};

}  // namespace

std::unique_ptr<Command> weapons_command() { return std::make_unique<Weapons>(); }

}  // namespace traceur::cli
