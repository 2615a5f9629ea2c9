#include "arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>

#include "terminal.hpp"

namespace traceur::cli {
namespace {

constexpr int exit_check_failed = 1;
constexpr int exit_bad_input = 2;

// CLI11's own conversion reads "010" as octal, and its range check lets NaN through.
template <typename Number>
Number parse_number(const std::string& name, const std::string& text, Number low, Number high) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= low && value <= high) return value;
  throw CLI::ValidationError(fmt::format("{} needs a {}number from {} to {}, and has \"{}\"", name,
                                         std::is_integral_v<Number> ? "whole " : "", low, high, text));
}

int parse_and_run(const std::vector<Subcommand>& list, int argc, char** argv) {
  CLI::App app("Parkour for game characters on any unmarked level.", "traceur");
  app.set_version_flag("--version", "traceur " TRACEUR_VERSION);
  app.require_subcommand(0, 1);
  std::string names;
  for (const Subcommand& entry : list) {
    Arguments arguments(*app.add_subcommand(entry.name, entry.summary));
    if (entry.command) entry.command->declare(arguments);
    names.append(names.empty() ? "" : ", ").append(entry.name);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (chosen.empty()) return complain(fmt::format("{}; the commands are {}", error.what(), names));
    return complain(fmt::format("{}; see \"traceur {} --help\"", error.what(), chosen.front()->get_name()));
  }

  for (const Subcommand& entry : list) {
    if (!app.got_subcommand(entry.name)) continue;
    if (!entry.command) return complain(entry.name + " must be the first argument");
    const Result<> done = entry.command->run();
    if (!done) return complain(done.error().message);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) return complain("cannot write to standard output");
    return entry.command->found_fault() ? exit_check_failed : 0;
  }
  return complain(fmt::format("name a command: {}; see \"traceur --help\"", names));
}

}  // namespace

int complain(std::string_view message) {
  print(stderr, fmt::format("traceur: {}\n", printable(message)));
  return exit_bad_input;
}

int run_program(const std::vector<Subcommand>& subcommands, int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is a failed write, as a full disk is
  try {
    return parse_and_run(subcommands, argc, argv);
  } catch (const std::bad_alloc&) {
    return complain("out of memory");
  }
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at <= text.size() && !text.empty();) {
    const std::size_t end = std::min(text.find(',', at), text.size());
    std::string_view part = text.substr(at, end - at);
    while (part.starts_with(' ')) part.remove_prefix(1);
    while (part.ends_with(' ')) part.remove_suffix(1);
    parts.push_back(part);
    at = end + 1;
  }
  return parts;
}

Result<std::pair<int, int>> read_size(std::string_view text) {
  const auto read = [](std::string_view part, int& value) {
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), value);
    return error == std::errc() && end == part.data() + part.size() && value > 0;
  };
  std::pair<int, int> size;
  const std::size_t by = text.find_first_of("xX");
  if (by != text.npos && read(text.substr(0, by), size.first) && read(text.substr(by + 1), size.second)) return size;
  return fail(fmt::format("--size needs a width and a height, such as 640x360, and has \"{}\"", text));
}

void Arguments::file(const std::string& name, std::string& value, const std::string& help, Need need) {
  const auto not_empty = [](const std::string& text) { return std::string(text.empty() ? "the name is empty" : ""); };
  app_.add_option(name, value, help)->required(need)->type_name("FILE")->check(not_empty);
}

void Arguments::files(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  app_.add_option(name, values, help)->type_name("FILE");
}

void Arguments::text(const std::string& name, std::string& value, const std::string& form, const std::string& help) {
  app_.add_option(name, value, help)->type_name(form);
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
}

void Arguments::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                       const std::string& help) {
  app_.add_option(name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

void Arguments::count(const std::string& name, std::size_t& value, std::size_t low, std::size_t high,
                      const std::string& help) {
  const auto store = [=, &value](const std::string& text) { value = parse_number(name, text, low, high); };
  app_.add_option_function<std::string>(name, store, help)
      ->type_name("N")
      ->default_str(value < low ? "" : std::to_string(value));
}

void Arguments::number(const std::string& name, std::optional<double>& value, double low, double high,
                       const std::string& help) {
  const auto store = [=, &value](const std::string& text) { value = parse_number(name, text, low, high); };
  app_.add_option_function<std::string>(name, store, help)->type_name("NUMBER");
}

}  // namespace traceur::cli
