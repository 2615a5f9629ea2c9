// A session and its files: what it was opened from, what it watches, and what it saves.
#pragma once

#include <map>

#include "sandbox/sandbox.hpp"
#include "sandbox/session.hpp"

namespace traceur::sandbox {

/// Tells when files have been rewritten.
class FileWatch {
 public:
  /// Takes the file as it is now to have been read. An empty path is ignored.
  void note(const std::filesystem::path& file);
  /// Those that have changed, and have then stayed the same since the last call: an editor writes a file in parts.
  std::vector<std::filesystem::path> changed();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::filesystem::path& file);
  /// As it was read, and as it was last seen.
  std::map<std::filesystem::path, std::pair<Stamp, Stamp>> stamps_;
};

struct Notice {
  std::string text;
  /// An error stays on the screen until it is dismissed, or something else happens.
  bool error = false;
  /// Seconds.
  double age = 0;
};

class Workbench {
 public:
  static Result<Workbench> open(const Options& options);

  /// Reloads whatever has changed on disk. What cannot be loaded gives an error, and the old stays.
  void reload_changed_files();
  /// A level is opened, and a tuning file or a move table is applied.
  void drop(const std::filesystem::path& file);
  /// The playground's stations, or another level's starts.
  std::vector<std::string> station_names() const;
  /// One of those; it counts round. At the arena, everyone starts afresh.
  void go_to_station(std::ptrdiff_t index);
  /// Back to the start, or to that of the last station.
  void put_back();
  /// Those who are shown: everyone but the enemies of a playground that has given way to another level.
  std::span<const CharacterId> cast() const { return session.player().characters().first(cast_size_); }
  /// The indices of those among them that have a behaviour.
  std::vector<std::size_t> thinkers() const;

  /// Each writes to the file that the options name, or else to a new one in the working directory.
  void save_tuning();
  void save_move_table();
  Result<> save_recording();
  /// The table that the character has, whether or not its tuning names one.
  MoveTable move_table() const;

  /// Shows a failure, or else `success` if it is not empty.
  void report(const Result<>& result, std::string success = {});
  void announce(std::string text) { report({}, std::move(text)); }

  const Options& options() const { return options_; }
  /// Of the level or the scenario.
  std::string title() const;

  Session session;
  /// Empty unless the level is the playground.
  std::vector<Station> stations;
  std::ptrdiff_t station = 0;
  std::optional<Notice> notice;

 private:
  Workbench(Options options, Session opened);
  Result<> reload_scenario();
  Result<> open_level(const std::filesystem::path& file);
  Result<> apply_tuning_file(const std::filesystem::path& file);
  Result<> apply_move_table(const std::filesystem::path& file);
  void save(const Result<std::string>& text, std::filesystem::path& file, std::string_view stem);

  Options options_;
  std::size_t cast_size_;
  std::filesystem::path scenario_file_;
  std::vector<LevelFile> level_files_;
  std::vector<std::filesystem::path> table_files_;
  FileWatch watch_;
};

/// `stem` and `extension`, with a number between them if that is needed to make a name that no file has.
std::filesystem::path unused_name(std::string_view stem, std::string_view extension);

}  // namespace traceur::sandbox
