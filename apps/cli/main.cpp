#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "commands.hpp"
#include "terminal.hpp"

namespace traceur::cli {
namespace {

namespace fs = std::filesystem;

std::vector<Subcommand> subcommands() {
  std::vector<Subcommand> list;
  list.push_back({"play", "Play the playground, a level or a scenario in a window", play_command()});
  list.push_back({"demo", "Run a character through a course that needs every move", demo_command()});
  list.push_back({"run", "Play a scenario", run_command()});
  list.push_back({"render", "Draw a scenario as a sheet of frames or an animation", render_command()});
  list.push_back({"inspect", "Say what Traceur makes of a level, a rig or clips", inspect_command()});
  list.push_back({"audit", "Map where a player can go in a level, with its traps and escapes", audit_command()});
  list.push_back({"export", "Bake a scenario's motion onto its rigs, as a GLB file", export_command()});
  list.push_back({"moves", "Write out the default move table, to edit", moves_command()});
  list.push_back({"tree", "Write out a behaviour tree, to edit, or check one", tree_command()});
  list.push_back({"soak", "Play at random, and check that nobody is ever in a wall or stuck", soak_command()});
  list.push_back({"weapons", "Write out the default weapons, to edit", weapons_command()});
  list.push_back({"bench", bench_summary, nullptr});
  return list;
}

// Its output goes to standard error, since standard output is the benchmark's.
void build_bench(const fs::path& build) {
  print(stderr, "Building the benchmark.\n");
  std::array<std::string, 5> words{"cmake", "--build", build.string(), "--target", "traceur-bench"};
  const std::array<char*, 6> command{words[0].data(), words[1].data(), words[2].data(), words[3].data(),
                                     words[4].data()};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  if (posix_spawnp(&child, command[0], &actions, nullptr, command.data(), environ) == 0) waitpid(child, nullptr, 0);
  posix_spawn_file_actions_destroy(&actions);
}

// It is beside this program. In a build directory it is made when it is first asked for.
int start_bench(char** argv) {
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  const fs::path program = folder / "traceur-bench";
  if (!fs::exists(program, ignored) && fs::exists(folder / "../CMakeCache.txt", ignored)) build_bench(folder / "..");
  execvp(program.c_str(), argv);
  return complain(fmt::format("cannot start {}", program.string()));
}

}  // namespace
}  // namespace traceur::cli

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "bench") return traceur::cli::start_bench(argv);
  return traceur::cli::run_program(traceur::cli::subcommands(), argc, argv);
}
