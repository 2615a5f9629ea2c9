#include <algorithm>

#include "formats/tuning_tables.hpp"
#include "traceur/io/tuning_file.hpp"

namespace traceur {
namespace io {
namespace {

template <typename Settings>
void read_table(const Value& table, Settings& settings) {
  read_settings(table, table_of(settings), {}, settings);
}

// The controller's table can also resize the whole body.
void read_table(const Value& table, ControllerSettings& settings) {
  if (const Value* scale = table.find("scale")) settings = scaled(settings, scale->single(0.01F, 100.0F));
  const ControllerSettings before = settings;
  read_settings(table, table_of(settings), {"scale"}, settings);
  if (table.find("crouch_height") == nullptr) {
    const float in_proportion = before.crouch_height * (settings.height / before.height);
    settings.crouch_height = std::min(std::max(in_proportion, 2 * settings.radius), settings.height);
  }
  table.refuse_if_failed(validate(settings));
}

Range read_range(const Value& value) {
  const std::span<const Value> ends = value.list(2, "[low, high]");
  // The row's kind decides whether an end may be negative, and validate() knows which.
  return {ends[0].single(-unlimited, unlimited), ends[1].single(-unlimited, unlimited)};
}

MoveRow read_row(const Value& entry, const MoveTable& table) {
  Words keys{"kind", "room", "width", "montage", "section", "rate", "hold_camera"};
  for (const RowRange& range : row_ranges) keys.push_back(range.key);
  entry.allow_keys(keys);

  Words kinds;
  for (const MoveKind kind : all_move_kinds) kinds.push_back(name_of(kind));
  Words montages;
  for (const MontageRef& montage : table.montages) montages.push_back(montage->name.view());

  MoveRow row;
  row.kind = all_move_kinds[entry.require("kind", "a row").choice(kinds)];
  const Montage& montage = *table.montages[entry.require("montage", "a row").choice(montages)];
  row.montage = montage.name;
  if (const Value* section = entry.find("section")) {
    Words sections;
    for (const Marker& marker : montage.sections) sections.push_back(marker.name.view());
    row.section = sections[section->choice(sections)];
  }
  for (const RowRange& range : row_ranges) {
    if (const Value* value = entry.find(range.key)) row.*range.member = read_range(*value);
  }
  if (const Value* room = entry.find("room")) row.room = room->single(0, unlimited);
  if (const Value* width = entry.find("width")) row.width = width->single(0, unlimited);
  if (const Value* rate = entry.find("rate")) row.rate = rate->single(0, unlimited);
  if (const Value* hold = entry.find("hold_camera")) row.hold_camera = hold->boolean();
  entry.refuse_if_failed(validate(row, table));
  return row;
}

// `table`, changed by what `source` gives.
MoveTable read_moves(const Value& source, MoveTable table) {
  read_settings(source, {.numbers = move_table_settings()}, {"version", "row"}, table);
  if (const Value* rows = source.find("row")) {
    table.rows.clear();
    for (const Value& entry : rows->tables(MoveTable::max_rows)) table.rows.push_back(read_row(entry, table));
  }
  source.refuse_if_failed(validate(table));
  return table;
}

}  // namespace

void read_states(const Value& value, StateNames& field) {
  const Words states(enum_names<State>.begin(), enum_names<State>.end());
  field.clear();
  for (const Value& entry : value.list_up_to(StateNames::capacity)) field.push_back(states[entry.choice(states)]);
}

Words with_tuning_keys(Words keys) {
  keys.emplace_back("moves");
  const Tuning any;
  for_each_settings(any, [&](const auto& settings) { keys.push_back(table_of(settings).key); });
  return keys;
}

MoveTable TuningReader::inherited_moves(const Tuning& inherited, float height) const {
  const MoveTable& table = inherited.moves ? *inherited.moves : built_in_;
  const float made_for = inherited.moves ? inherited.controller.height : ControllerSettings{}.height;
  return height == made_for ? table : scaled(table, height / made_for);
}

Tuning TuningReader::read(const Value& owner, const Tuning& inherited) {
  Tuning tuning = inherited;
  for_each_settings(tuning, [&](auto& settings) {
    if (const Value* table = owner.find(table_of(settings).key)) read_table(*table, settings);
  });

  const float height = tuning.controller.height;
  const Value* moves = owner.find("moves");
  if (moves != nullptr && !moves->is_text()) {
    tuning.moves = std::make_shared<const MoveTable>(read_moves(*moves, inherited_moves(inherited, height)));
  } else if (moves != nullptr || (inherited.moves && height != inherited.controller.height)) {
    const std::filesystem::path file = moves != nullptr ? moves->path() : std::filesystem::path();
    std::shared_ptr<const MoveTable>& made = made_[{file, inherited.moves, height}];
    if (!made) {
      MoveTable table = inherited_moves(inherited, height);
      made = std::make_shared<const MoveTable>(file.empty() ? std::move(table) : read_moves(Value::read(file), table));
    }
    tuning.moves = made;
  }
  return tuning;
}

std::vector<std::filesystem::path> TuningReader::files() const {
  std::vector<std::filesystem::path> files;
  for (const auto& [key, table] : made_) {
    const std::filesystem::path& file = std::get<0>(key);
    if (!file.empty() && (files.empty() || files.back() != file)) files.push_back(file);
  }
  return files;
}

}  // namespace io

Result<MoveTable> read_move_table(const std::filesystem::path& file) {
  return io::guarded(file, [&] { return io::read_moves(io::Value::read(file), default_move_table()); });
}

Result<MoveTable> parse_move_table(std::string_view text, std::string_view origin) {
  return io::guarded(origin, [&] { return io::read_moves(io::Value::decode(origin, text), default_move_table()); });
}

Result<Tuning> parse_tuning(std::string_view text, std::string_view origin, const Tuning& inherited) {
  return io::guarded(origin, [&] {
    const io::Value root = io::Value::decode(origin, text);
    root.allow_keys(io::with_tuning_keys({"version"}));
    if (const io::Value* moves = root.find("moves"); moves != nullptr && moves->is_text()) {
      moves->refuse("moves cannot name a file here; write it as a table, [moves]");
    }
    return io::TuningReader().read(root, inherited);
  });
}

Result<Tuning> read_tuning(const std::filesystem::path& file) {
  return io::guarded(file, [&] {
    const io::Value root = io::Value::read(file);
    root.allow_keys(io::with_tuning_keys({"version"}));
    return io::TuningReader().read(root, {});
  });
}

}  // namespace traceur
