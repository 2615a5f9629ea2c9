// The subcommands. Each is one file, with a line here and a line in main.cpp.
#pragma once

#include "arguments.hpp"

namespace traceur::cli {

std::unique_ptr<Command> audit_command();
std::unique_ptr<Command> demo_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> inspect_command();
std::unique_ptr<Command> moves_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> render_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> soak_command();
std::unique_ptr<Command> tree_command();
std::unique_ptr<Command> weapons_command();

}  // namespace traceur::cli
