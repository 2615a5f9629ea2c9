// traceur audit: where a player can go in a level, and what is wrong with that.
#include "traceur/io/audit.hpp"

#include <fmt/format.h>

#include <charconv>

#include "commands.hpp"
#include "level_options.hpp"
#include "terminal.hpp"
#include "traceur/backends/tbb_runner.hpp"
#include "traceur/io/output_file.hpp"
#include "traceur/io/tuning_file.hpp"

namespace traceur::cli {
namespace {

namespace fs = std::filesystem;
using audit::Kind;

// Of each kind, in the summary.
constexpr std::size_t most_told = 5;

std::optional<Point> read_point(std::string_view text) {
  const std::vector<std::string_view> parts = split_at_commas(text);
  if (parts.size() != 3) return std::nullopt;
  Point point(0.0);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view part = parts[axis];
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), point[axis]);
    if (error != std::errc() || end != part.data() + part.size()) return std::nullopt;
  }
  return is_finite(point) ? std::optional(point) : std::nullopt;
}

Result<std::vector<Kind>> read_kinds(std::string_view text) {
  std::vector<Kind> kinds;
  for (const std::string_view name : split_at_commas(text)) {
    const auto* kind = std::ranges::find(audit::all_kinds, name, [](Kind one) { return name_of(one); });
    if (kind == audit::all_kinds.end() || *kind == Kind::move)
      return fail(fmt::format("--fail-on takes trap, escape and near_miss, and has \"{}\"", name));
    kinds.push_back(*kind);
  }
  return kinds;
}

std::string summary_of(const audit::Report& report) {
  std::string text = fmt::format("Reachable floor: {:.0f} m², of which {:.0f} with no way back.\n",
                                 report.reached_area(), report.reached_area() - report.area(audit::Access::open));
  text += fmt::format("Traps: {}. Escapes: {}. Near misses: {}. Places for moves: {}.\n", report.count(Kind::trap),
                      report.count(Kind::escape), report.count(Kind::near_miss), report.count(Kind::move));
  for (const Kind kind : {Kind::trap, Kind::escape, Kind::near_miss}) {
    std::size_t count = 0;
    for (const audit::Finding& finding : report.findings) {
      if (finding.kind == kind && ++count <= most_told) text += fmt::format("  {}: {}\n", finding.id, finding.text);
    }
    if (count > most_told) text += fmt::format("  and {} more\n", count - most_told);
  }
  return text;
}

class Audit final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("level", level_, "The level: OBJ, glTF, GLB or FBX", Arguments::required);
    arguments.text("--from", from_, "X,Y,Z", "Where the player begins, or a start's name; without it, every start");
    arguments.file("--out", out_, "The page to write; traceur-audit.html unless you say");
    arguments.flag("--json", json_, "Print the findings as JSON");
    arguments.text("--fail-on", fail_on_, "KIND,...", "Exit with status 1 if there is a trap, escape or near_miss");
    arguments.text("--scenarios", scenarios_, "FOLDER", "Write a scenario there that shows each finding");
    arguments.file("--tuning", tuning_, "A tuning file for the player");
    arguments.file("--moves", moves_, "A move table for the player");
    options_.declare(arguments);
    arguments.count("--threads", threads_, 1, 1024, "Threads to use, if not all; the result is the same");
  }

  Result<> run() override {
    const Result<std::vector<Kind>> fatal = read_kinds(fail_on_);
    if (!fatal) return tl::unexpected(fatal.error());
    audit::Request request;
    if (Result<> ready = check_outputs().and_then([&] { return read_player(request.tuning); }); !ready) return ready;
    const Result<Level> level = load_level(options_.for_file(level_));
    if (!level) return tl::unexpected(level.error());
    for (const std::string& warning : level->warnings) warn(std::array{level_ + ": " + warning});
    if (!level->moving_parts.empty()) warn(std::array{level_ + ": its moving parts are left out of the audit"});
    if (Result<> chosen = choose_starts(*level, request.starts); !chosen) return chosen;

    const Result<audit::Report> report = audit_with_progress(*level, request);
    if (!report) return fail(fmt::format("{}: {}", level_, report.error().message));
    const std::string title = fs::path(level_).filename().string();
    if (Result<> written = write_files(*report, page_of(*report, *level, title), request.tuning); !written)
      return written;
    if (json_) print(stdout, json_of(*report, *level, title));
    const bool is_piped = OutputFile::is_standard_output(out_);
    print(json_ || is_piped ? stderr : stdout,
          summary_of(*report) + (is_piped ? "" : fmt::format("Wrote {}\n", printable(out_))));
    failed_ = std::ranges::any_of(*fatal, [&](Kind kind) { return report->count(kind) > 0; });
    return {};
  }

  bool found_fault() const override { return failed_; }

 private:
  // An audit can take minutes, so what would fail at its end fails now.
  Result<> check_outputs() const {
    std::error_code error;
    for (const std::string* input : {&level_, &tuning_, &moves_}) {
      if (fs::equivalent(*input, out_, error))
        return fail(fmt::format("{}: the page would replace a file that the audit reads", out_));
    }
    if (json_ && OutputFile::is_standard_output(out_))
      return fail("--json takes standard output, so --out must name a file");
    if (fs::exists(scenarios_, error) && !fs::is_directory(scenarios_, error))
      return fail(fmt::format("{}: --scenarios needs a folder, and this is a file", scenarios_));
    // Whoever reads from a pipe would take its closing for the end.
    if (fs::is_other(out_, error) || OutputFile::is_standard_output(out_)) return {};
    return OutputFile::create(out_).map([](const OutputFile&) {});
  }

  Result<> read_player(Tuning& tuning) const {
    Result<> read;
    if (!tuning_.empty()) read = read_tuning(tuning_).map([&](Tuning&& own) { tuning = std::move(own); });
    if (!read || moves_.empty()) return read;
    return read_move_table(moves_).map(
        [&](MoveTable&& table) { tuning.moves = std::make_shared<const MoveTable>(std::move(table)); });
  }

  Result<> choose_starts(const Level& level, std::vector<LevelStart>& starts) const {
    std::string names;
    for (const LevelStart& start : level.starts) {
      if (from_.empty() || from_ == start.name) starts.push_back(start);
      names += fmt::format("{}\"{}\"", names.empty() ? ", or one of the starts " : ", ", start.name);
    }
    if (const std::optional<Point> point = read_point(from_)) starts = {{"start", *point}};
    if (!starts.empty()) return {};
    if (from_.empty()) return fail(fmt::format("{}: it marks no start, so give one with --from X,Y,Z", level_));
    return fail(fmt::format("--from needs X,Y,Z, such as 0,1.5,-4{}, and has \"{}\"", names, from_));
  }

  Result<audit::Report> audit_with_progress(const Level& level, audit::Request request) const {
    TbbRunner tasks(threads_);
    request.tasks = &tasks;
    std::optional<Progress> progress;
    std::string shown;
    request.progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
      constexpr std::size_t whole = 1000;
      if (stage != shown) progress.emplace(shown = stage, whole, Progress::also_in_logs);
      progress->update(done * whole / total);
    };
    return audit_level(level, request);
  }

  Result<> write_files(const audit::Report& report, const std::string& page, const Tuning& tuning) const {
    const DeferredStop stop;
    if (Result<> written = write_file(out_, page); !written || scenarios_.empty()) return written;
    std::error_code error;
    fs::create_directories(scenarios_, error);
    if (error) return fail(fmt::format("{}: cannot make the folder: {}", scenarios_, error.message()));
    for (const audit::Finding& finding : report.findings) {
      if (stop.requested()) return fail("stopped");
      const Scenario scenario = scenario_of(finding, options_.for_file(level_), tuning);
      if (Result<> written = write_scenario(scenario, fs::path(scenarios_) / (finding.id + ".toml")); !written)
        return written;
    }
    return {};
  }

  std::string level_;
  std::string from_;
  std::string out_ = "traceur-audit.html";
  std::string fail_on_;
  std::string scenarios_;
  std::string tuning_;
  std::string moves_;
  LevelOptions options_;
  std::size_t threads_ = 0;
  bool json_ = false;
  bool failed_ = false;
};

}  // namespace

std::unique_ptr<Command> audit_command() { return std::make_unique<Audit>(); }

}  // namespace traceur::cli
