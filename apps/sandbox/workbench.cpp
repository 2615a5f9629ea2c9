#include "sandbox/workbench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sandbox/start.hpp"
#include "traceur/io/output_file.hpp"
#include "traceur/io/tuning_file.hpp"

namespace traceur::sandbox {
namespace {

namespace fs = std::filesystem;

bool is_toml(const fs::path& file) {
  return std::ranges::equal(file.extension().string(), std::string_view(".toml"), {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

// The index of the one named "start", or else 0.
std::ptrdiff_t first_start(const Level& level) {
  const auto start = std::ranges::find(level.starts, "start", &LevelStart::name);
  return start != level.starts.end() ? start - level.starts.begin() : 0;
}

Result<Spot> start_on(const Level& level, const fs::path& file, const Tuning& tuning) {
  if (!level.starts.empty())
    return Spot{level.starts[first_start(level)].position, level.starts[first_start(level)].yaw};
  return find_start(level, tuning.controller).map_error([&](const Error& cause) {
    return Error{
        fmt::format("{}: {}{}", file.string(), cause.message, level.warnings.empty() ? "" : "; " + level.warnings[0])};
  });
}

Result<Tuning> with_move_table(Tuning tuning, const fs::path& file) {
  return read_move_table(file).map([&](MoveTable&& table) {
    tuning.moves = std::make_shared<const MoveTable>(std::move(table));
    return tuning;
  });
}

Result<Tuning> tuning_for(const Options& options, const Tuning& otherwise) {
  Result<Tuning> tuning = options.tuning.empty() ? otherwise : read_tuning(options.tuning);
  return tuning && !options.moves.empty() ? with_move_table(*tuning, options.moves) : tuning;
}

Result<Stage> scenario_stage(const Options& options) {
  Result<Stage> stage = load_stage(options.source.file);
  if (!stage) return stage;
  std::vector<ScenarioCharacter>& characters = stage->scenario.characters;
  const Result<Tuning> tuning = tuning_for(options, characters.empty() ? Tuning{} : characters.front().def.tuning);
  if (!tuning) return tl::unexpected(tuning.error());
  if (characters.empty()) {
    const Result<Spot> start = start_on({.mesh = joined_mesh(stage->levels), .starts = stage->levels.front().starts},
                                        options.source.file, *tuning);
    if (!start) return tl::unexpected(start.error());
    characters = stage_for({}, *start).scenario.characters;
  }
  characters.front().def.tuning = *tuning;
  return stage;
}

Stage armed_stage(Level level, const Spot& start, const Tuning& tuning) {
  Stage stage = stage_for(std::move(level), start, tuning);
  stage.scenario.navigation_work = WorldDef{}.navigation_work;
  CharacterDef& player = stage.scenario.characters.front().def;
  player.team = "players";
  player.health = 200;
  player.weapons = default_weapons();
  return stage;
}

// They share the player's weapons.
Result<> add_enemies(std::span<const Enemy> enemies, Scenario& scenario) {
  const std::vector<WeaponRef> weapons = scenario.characters.front().def.weapons;
  for (const Enemy& enemy : enemies) {
    const bool melee = enemy.behavior == "melee";
    const Result<TreeRef> tree = Tree::create(melee ? melee_tree() : ranged_tree(), character_nodes());
    if (!tree) return tl::unexpected(tree.error());
    ScenarioCharacter& character = scenario.characters.emplace_back();
    character.name = enemy.name;
    character.def = {.position = enemy.start.position, .yaw = enemy.start.yaw, .health = 60, .team = "enemies"};
    character.def.weapons = melee ? std::vector{find_weapon(weapons, "sword")}
                                  : std::vector{find_weapon(weapons, "bow"), find_weapon(weapons, "warp")};
    character.def.behavior = {*tree, {enemy.patrol, enemy.loops}};
  }
  return {};
}

Result<Stage> first_stage(const Options& options, std::vector<Station>& stations) {
  if (is_toml(options.source.file)) return scenario_stage(options);
  const Result<Tuning> tuning = tuning_for(options, {});
  if (!tuning) return tl::unexpected(tuning.error());
  if (options.source.file.empty()) {
    Playground playground = make_playground();
    stations = std::move(playground.stations);
    Stage stage = armed_stage(std::move(playground.level), stations.front().start, *tuning);
    stage.scenario.paths = paths_of(stations);
    stage.scenario.volumes = volumes_of(stations);
    for (Level& body : bodies_of(stations)) stage.levels.push_back(std::move(body));
    return add_enemies(stations.back().enemies, stage.scenario).map([&] { return std::move(stage); });
  }
  return load_level(options.source).and_then([&](Level&& level) {
    return start_on(level, options.source.file, *tuning).map([&](const Spot& start) {
      Stage stage = armed_stage(std::move(level), start, *tuning);
      stage.scenario.levels = {options.source};
      return stage;
    });
  });
}

Result<> wear(const fs::path& rig, Scenario& scenario) {
  if (rig.empty()) return {};
  return read_rig_file(rig).and_then([&](const RigFile& file) {
    ScenarioCharacter& player = scenario.characters.front();
    player.rig_file = file;
    player.rig = nullptr;
    player.posing = {};
    return load_rigs(scenario);
  });
}

Result<> animate(const fs::path& set, Scenario& scenario) {
  if (set.empty()) return {};
  ScenarioCharacter& player = scenario.characters.front();
  player.animations_file = set;
  player.animations = nullptr;
  player.posing = {};
  return load_rigs(scenario);
}

// Before play, when a mistake costs nothing.
Result<> check_recording(const Options& options, const Scenario& scenario) {
  if (options.record.empty()) return {};
  if (OutputFile::is_standard_output(options.record))
    return fail("--record needs a file, as the level is copied beside it");
  const std::array inputs{options.source.file, options.tuning, options.moves, options.rig};
  std::error_code ignored;
  if (is_read_from(scenario, options.record) || std::ranges::any_of(inputs, [&](const fs::path& input) {
        return fs::equivalent(input, options.record, ignored);
      })) {
    return fail(options.record.string() + ": the recording would replace a file that play starts from");
  }
  return OutputFile::create(options.record).map([](const OutputFile&) {});
}

}  // namespace

fs::path unused_name(std::string_view stem, std::string_view extension) {
  fs::path name = fmt::format("{}{}", stem, extension);
  std::error_code ignored;
  for (int number = 2; fs::exists(name, ignored); ++number) name = fmt::format("{}-{}{}", stem, number, extension);
  return name;
}

FileWatch::Stamp FileWatch::stamp_of(const fs::path& file) {
  std::error_code ignored;  // a missing file has a stamp of its own
  return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

void FileWatch::note(const fs::path& file) {
  if (!file.empty()) stamps_[file] = {stamp_of(file), stamp_of(file)};
}

std::vector<fs::path> FileWatch::changed() {
  std::vector<fs::path> files;
  for (auto& [file, stamps] : stamps_) {
    auto& [read, seen] = stamps;
    const Stamp now = stamp_of(file);
    if (now == seen && now != read) {
      files.push_back(file);
      read = now;
    }
    seen = now;
  }
  return files;
}

Workbench::Workbench(Options options, Session opened)
    : session(std::move(opened)),
      options_(std::move(options)),
      cast_size_(session.player().characters().size()),
      scenario_file_(session.player().scenario().file),
      level_files_(session.player().scenario().levels),
      table_files_(session.player().scenario().table_files) {
  session.on_tick = options_.on_tick;
  for (const fs::path& file : {scenario_file_, options_.tuning, options_.moves}) watch_.note(file);
  for (const fs::path& file : table_files_) watch_.note(file);
  for (const LevelFile& level : level_files_) watch_.note(level.file);
}

Result<Workbench> Workbench::open(const Options& options) {
  std::vector<Station> stations;
  Result<Stage> stage = first_stage(options, stations);
  if (!stage) return tl::unexpected(stage.error());
  std::vector<std::string> warnings;
  return wear(options.rig, stage->scenario)
      .and_then([&] { return animate(options.animations, stage->scenario); })
      .and_then([&] { return check_recording(options, stage->scenario); })
      .map([&] { warnings = warnings_of(*stage); })
      .and_then([&] { return Session::create(std::move(*stage)); })
      .map([&](Session&& opened) {
        Workbench bench(options, std::move(opened));
        bench.stations = std::move(stations);
        bench.station = first_start(bench.session.player().levels().front());
        for (const std::string& warning : warnings) bench.announce("Warning: " + warning);
        return bench;
      });
}

std::string Workbench::title() const {
  return options_.source.file.empty() ? "the playground" : options_.source.file.filename().string();
}

void Workbench::report(const Result<>& result, std::string success) {
  Notice news = result ? Notice{std::move(success)} : Notice{result.error().message, true};
  if (news.text.empty()) return;
  const bool repeated = notice && notice->error && notice->text == news.text;
  if (options_.say && !repeated) options_.say(news.text);
  notice = std::move(news);
}

void Workbench::reload_changed_files() {
  for (const fs::path& file : watch_.changed()) {
    const bool is_level = std::ranges::count(level_files_, file, &LevelFile::file) > 0;
    const bool is_scenario = file == scenario_file_ || std::ranges::count(table_files_, file) > 0;
    const auto reload_levels = [this](std::vector<Level>&& levels) { return session.reload(std::move(levels)); };
    const std::string done = "Reloaded " + file.string();
    if (is_level) {
      report(load_levels(level_files_).and_then(reload_levels), done);
    } else if (file == options_.tuning) {
      report(apply_tuning_file(file), done);
    } else if (file == options_.moves) {
      report(apply_move_table(file), done);
    } else if (is_scenario) {
      report(reload_scenario(), "Reloaded the tuning from " + file.string());
    }
  }
}

// Only its tuning: the rest has already been played.
Result<> Workbench::reload_scenario() {
  const Result<Scenario> scenario = read_scenario(scenario_file_);
  if (!scenario) return tl::unexpected(scenario.error());
  table_files_ = scenario->table_files;
  for (const fs::path& file : table_files_) watch_.note(file);
  for (std::size_t i = 0; i < session.player().characters().size(); ++i) {
    const auto found = std::ranges::find(scenario->characters, session.player().scenario().characters[i].name,
                                         &ScenarioCharacter::name);
    if (found == scenario->characters.end()) continue;
    const Result<Tuning> tuning = i == 0 ? tuning_for(options_, found->def.tuning) : found->def.tuning;
    if (Result<> tuned = tuning.and_then([&](const Tuning& read) { return session.tune(read, i); }); !tuned)
      return tuned;
  }
  return {};
}

Result<> Workbench::apply_tuning_file(const fs::path& file) {
  return read_tuning(file).and_then([this](Tuning&& tuning) {
    if (!tuning.moves && !options_.moves.empty()) tuning.moves = session.tuning().moves;
    return session.tune(tuning);
  });
}

Result<> Workbench::apply_move_table(const fs::path& file) {
  return with_move_table(session.tuning(), file).and_then([this](const Tuning& tuning) {
    return session.tune(tuning);
  });
}

Result<> Workbench::open_level(const fs::path& file) {
  Result<Level> level = load_level({file});
  if (!level) return tl::unexpected(level.error());
  return start_on(*level, file, session.tuning())
      .and_then([&](const Spot& start) {
        // The arena's enemies have no place in it.
        for (; !stations.empty() && cast_size_ > 1; --cast_size_) report(session.kill(cast_size_ - 1));
        return session.open({std::move(*level)}, start);
      })
      .map([&] {
        options_.source = {file};
        level_files_ = {options_.source};
        stations.clear();
        station = first_start(session.player().levels().front());
      });
}

void Workbench::drop(const fs::path& file) {
  Result<> taken;
  if (!is_toml(file)) {
    taken = open_level(file);
  } else if (read_scenario(file)) {
    taken = fail(fmt::format("{0}: this is a scenario; open it with: traceur play \"{0}\"", file.string()));
  } else if (apply_move_table(file)) {
    options_.moves = file;
  } else {
    taken = apply_tuning_file(file).map([&] { options_.tuning = file; });
  }
  if (taken) watch_.note(file);
  const std::span<const Level> levels = session.player().levels();
  const std::vector<std::string>& warnings = levels.front().warnings;
  report(taken, "Opened " + file.string() + (is_toml(file) || warnings.empty() ? "" : ", but " + warnings.front()));
}

std::vector<std::string> Workbench::station_names() const {
  std::vector<std::string> names;
  std::ranges::transform(stations, std::back_inserter(names), &Station::name);
  if (!stations.empty()) return names;
  const std::span<const Level> levels = session.player().levels();
  for (const LevelStart& start : levels.front().starts) names.emplace_back(start.name);
  return names;
}

void Workbench::go_to_station(std::ptrdiff_t index) {
  const std::span<const Level> levels = session.player().levels();
  const std::span<const LevelStart> starts = levels.front().starts;
  const std::ptrdiff_t count = std::ssize(station_names());
  if (count == 0) return;
  station = (index % count + count) % count;
  if (stations.empty()) return report(session.start_at({starts[station].position, starts[station].yaw}));
  const std::vector<Enemy>& enemies = stations[station].enemies;
  for (std::size_t i = 0; i < enemies.size(); ++i) report(session.renew(i + 1, enemies[i].start));
  report(session.start_at(stations[station].start));
}

void Workbench::put_back() {
  if (stations.empty()) return report(session.start_at(session.start()));
  go_to_station(station);
}

std::vector<std::size_t> Workbench::thinkers() const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < cast_size_; ++i) {
    if (session.player().scenario().characters[i].def.behavior.tree) found.push_back(i);
  }
  return found;
}

MoveTable Workbench::move_table() const {
  const Tuning& tuning = session.tuning();
  return tuning.moves ? *tuning.moves
                      : scaled(default_move_table(), tuning.controller.height / ControllerSettings{}.height);
}

void Workbench::save(const Result<std::string>& text, fs::path& file, std::string_view stem) {
  const fs::path name = file.empty() ? unused_name(stem, ".toml") : file;
  report(text.and_then([&](const std::string& bytes) { return write_file(name, bytes); }).map([&] {
    file = name;
    watch_.note(name);
  }),
         "Saved " + name.string());
}

void Workbench::save_tuning() { save(tuning_text(session.tuning()), options_.tuning, "traceur-tuning"); }

void Workbench::save_move_table() { save(move_table_text(move_table()), options_.moves, "traceur-moves"); }

Result<> Workbench::save_recording() {
  const fs::path file = options_.record.empty() ? unused_name("traceur-play", ".toml") : options_.record;
  return session.write_recording(file).map([&](double seconds) {
    announce(fmt::format("Recorded {:.2f} s in {}, with the level beside it in {}-*.tlevel", seconds, file.string(),
                         file.stem().string()));
  });
}

}  // namespace traceur::sandbox
