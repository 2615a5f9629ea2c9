// A scenario's kinds of path, paths, volumes and surfaces.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/scenario_format.hpp"
#include "formats/toml_text.hpp"

namespace traceur {
namespace {

// They are also the names of the built-in kinds.
constexpr const auto& style_names = enum_names<PathStyle>;

PathKind default_kind_of(PathStyle style) {
  const std::vector<PathKind> kinds = default_path_kinds();
  return *std::ranges::find(kinds, style, &PathKind::style);
}

}  // namespace

std::optional<PathStyle> style_of(const Scenario& scenario, const Name& kind) {
  const auto own = std::ranges::find(scenario.path_kinds, kind, &ScenarioPathKind::name);
  if (own != scenario.path_kinds.end()) return own->like;
  const auto built_in = std::ranges::find(style_names, kind.view());
  if (built_in == style_names.end()) return std::nullopt;
  return static_cast<PathStyle>(built_in - style_names.begin());
}

namespace io {
namespace {

constexpr std::size_t max_kinds = 256;
// Far past every real limit, which validate() then states.
constexpr float huge = 1e9F;

void read_number(const Value& table, std::string_view key, float& number) {
  if (const Value* value = table.find(key)) number = value->single(-huge, huge);
}

PathKind completed(const ScenarioPathKind& row) {
  PathKind kind = default_kind_of(row.like);
  kind.name = row.name;
  kind.speed = row.speed;
  kind.slide_speed = row.slide_speed;
  kind.locks = row.locks;
  return kind;
}

ScenarioPathKind read_kind(const Value& entry, const Scenario& scenario) {
  refuse_stray_top_keys(entry);
  entry.allow_keys({"name", "like", "speed", "slide_speed", "locks"});
  const Value& name = entry.require("name", "a path_kind");
  ScenarioPathKind row{read_name(name)};
  if (std::ranges::count(scenario.path_kinds, row.name, &ScenarioPathKind::name) > 0) {
    name.refuse(fmt::format("duplicate name {}: an earlier path_kind has it too", excerpt(row.name.view())));
  }
  const std::optional<PathStyle> built_in = style_of({}, row.name);
  row.like = built_in.value_or(row.like);
  if (!built_in || entry.find("like") != nullptr) {
    const Value& like = entry.require("like", "a new path_kind");
    row.like = static_cast<PathStyle>(like.choice({style_names.begin(), style_names.end()}));
    if (built_in && row.like != *built_in) like.refuse("like may not change a built-in kind; give this one a new name");
  }
  const PathKind base = default_kind_of(row.like);
  row = {row.name, row.like, base.speed, base.slide_speed, base.locks};
  read_number(entry, "speed", row.speed);
  read_number(entry, "slide_speed", row.slide_speed);
  if (const Value* locks = entry.find("locks")) {
    row.locks.clear();
    for (const Value& lock : locks->list_up_to(decltype(row.locks)::capacity)) row.locks.push_back(read_name(lock));
  }
  entry.refuse_if_failed(validate(completed(row)));
  return row;
}

PathDef read_path(const Value& entry, const Scenario& scenario, const Value* bodies) {
  refuse_stray_top_keys(entry);
  entry.allow_keys({"kind", "points", "facing", "rung_spacing", "body"});
  Words kinds(style_names.begin(), style_names.end());
  for (const ScenarioPathKind& kind : scenario.path_kinds) {
    if (!style_of({}, kind.name)) kinds.push_back(kind.name.view());
  }
  PathDef path{kinds[entry.require("kind", "a path").choice(kinds)]};
  for (const Value& point : entry.require("points", "a path").list_up_to(PathDef::max_points)) {
    path.points.push_back(read_point(point));
  }
  const PathStyle style = *style_of(scenario, path.kind);
  if (style == PathStyle::ladder) path.facing = read_direction(entry.require("facing", "a ladder"), huge);
  read_number(entry, "rung_spacing", path.rung_spacing);
  for (const std::string_view key : {"facing", "rung_spacing"}) {
    const Value* stray = entry.find(key);
    if (stray != nullptr && style != PathStyle::ladder) stray->refuse(fmt::format("only a ladder takes {}", key));
  }
  if (const Value* body = entry.find("body")) {
    const auto count =
        static_cast<std::int64_t>(bodies != nullptr ? bodies->tables(Scenario::max_levels - 1).size() : 0);
    const std::int64_t number = body->whole_number();
    if (number < 1 || number > count)
      body->refuse(fmt::format("body counts the [[body]] tables from 1, and there are {}", count));
    path.body = {static_cast<std::uint32_t>(number), 1};
  }
  entry.refuse_if_failed(validate(path, style));
  return path;
}

VolumeDef read_volume(const Value& entry) {
  refuse_stray_top_keys(entry);
  entry.allow_keys({"type", "centre", "size", "radius", "yaw", "pitch", "roll"});
  VolumeDef volume{read_name(entry.require("type", "a volume")), read_point(entry.require("centre", "a volume"))};
  if (const Value* size = entry.find("size")) {
    const std::span<const Value> parts = size->list(3, "[x, y, z]");
    for (int axis = 0; axis < 3; ++axis) volume.size[axis] = parts[axis].single(-huge, huge);
  }
  read_number(entry, "radius", volume.radius);
  read_number(entry, "yaw", volume.yaw);
  read_number(entry, "pitch", volume.pitch);
  read_number(entry, "roll", volume.roll);
  entry.refuse_if_failed(validate(volume));
  return volume;
}

ScenarioSurface read_surface(const Value& entry, const Scenario& scenario) {
  refuse_stray_top_keys(entry);
  entry.allow_keys({"material", "friction", "speed", "belt"});
  const Value& material = entry.require("material", "a surface");
  ScenarioSurface surface{.material = material.text(max_name_bytes), .line = material.line()};
  if (std::ranges::count(scenario.surfaces, surface.material, &ScenarioSurface::material) > 0)
    material.refuse(fmt::format("duplicate material {}: an earlier surface has it too", excerpt(surface.material)));
  read_number(entry, "friction", surface.def.friction);
  read_number(entry, "speed", surface.def.speed);
  if (const Value* belt = entry.find("belt")) surface.def.belt = read_velocity(*belt);
  entry.refuse_if_failed(validate(surface.def));
  return surface;
}

template <typename List, typename ToText>
std::string list_text(const List& list, const ToText& to_text) {
  std::string text;
  for (const auto& entry : list) text += (text.empty() ? "" : ", ") + to_text(entry);
  return "[" + text + "]";
}

std::string name_text(const Name& name) { return quoted_string(name.view()); }

}  // namespace

void read_markup(const Value& root, Scenario& scenario) {
  const auto tables = [&](std::string_view key, std::size_t most) {
    const Value* list = root.find(key);
    return list != nullptr ? list->tables(most) : std::span<const Value>();
  };
  for (const Value& entry : tables("path_kind", max_kinds)) scenario.path_kinds.push_back(read_kind(entry, scenario));
  for (const Value& entry : tables("path", World::max_volumes / 4))
    scenario.paths.push_back(read_path(entry, scenario, root.find("body")));
  for (const Value& entry : tables("volume", World::max_volumes / 2)) scenario.volumes.push_back(read_volume(entry));
  for (const Value& entry : tables("surface", max_kinds)) scenario.surfaces.push_back(read_surface(entry, scenario));
}

std::string markup_text(const Scenario& scenario) {
  std::string text;
  for (const ScenarioPathKind& kind : scenario.path_kinds) {
    text += fmt::format("\n[[path_kind]]\nname = {}\nlike = \"{}\"\nspeed = {}\nslide_speed = {}\nlocks = {}\n",
                        name_text(kind.name), enum_name(kind.like), toml_text(kind.speed), toml_text(kind.slide_speed),
                        list_text(kind.locks, name_text));
  }
  for (const PathDef& path : scenario.paths) {
    text += fmt::format("\n[[path]]\nkind = {}\npoints = {}\n", name_text(path.kind),
                        list_text(path.points, [](Point point) { return toml_text(point); }));
    if (path.body) text += fmt::format("body = {}\n", path.body.index);
    if (style_of(scenario, path.kind) != PathStyle::ladder) continue;
    text += fmt::format("facing = {}\nrung_spacing = {}\n", toml_text(path.facing), toml_text(path.rung_spacing));
  }
  for (const VolumeDef& volume : scenario.volumes) {
    text +=
        fmt::format("\n[[volume]]\ntype = {}\ncentre = {}\nsize = {}\nradius = {}\nyaw = {}\npitch = {}\nroll = {}\n",
                    name_text(volume.type), toml_text(volume.centre), toml_text(Point(volume.size)),
                    toml_text(volume.radius), toml_text(volume.yaw), toml_text(volume.pitch), toml_text(volume.roll));
  }
  for (const auto& [material, def, line] : scenario.surfaces) {
    text += fmt::format("\n[[surface]]\nmaterial = {}\nfriction = {}\nspeed = {}\nbelt = {}\n", quoted_string(material),
                        toml_text(def.friction), toml_text(def.speed), toml_text(Point(def.belt)));
  }
  return text;
}

std::vector<PathKind> path_kinds_of(const Scenario& scenario) {
  std::vector<PathKind> kinds = default_path_kinds();
  for (const ScenarioPathKind& row : scenario.path_kinds) {
    const auto known = std::ranges::find(kinds, row.name, &PathKind::name);
    (known != kinds.end() ? *known : kinds.emplace_back()) = completed(row);
  }
  return kinds;
}

Result<> add_markup(const Scenario& scenario, std::span<const BodyId> bodies, World& world, std::vector<PathId>& paths,
                    std::vector<VolumeId>& volumes) {
  const auto add_all = [](std::string_view noun, const auto& list, const auto& add) -> Result<> {
    for (std::size_t i = 0; i < list.size(); ++i) {
      const auto added = add(list[i]);
      if (!added) return fail(fmt::format("cannot use {} {}: {}", noun, i + 1, added.error().message));
    }
    return {};
  };
  return add_all("path_kind", scenario.path_kinds,
                 [&](const auto& row) { return world.define_path_kind(completed(row)); })
      .and_then([&] {
        return add_all("path", scenario.paths, [&](PathDef def) {
          if (def.body && def.body.index < bodies.size()) def.body = bodies[def.body.index];
          return world.add_path(def).map([&](PathId id) { paths.push_back(id); });
        });
      })
      .and_then([&] {
        return add_all("volume", scenario.volumes, [&](const auto& def) {
          return world.add_volume(def).map([&](VolumeId id) { volumes.push_back(id); });
        });
      });
}

Result<> add_markup(std::span<const Level> levels, World& world, std::vector<PathId>& paths,
                    std::vector<VolumeId>& volumes) {
  Scenario markup;
  for (const Level& level : levels) {
    markup.paths.insert(markup.paths.end(), level.paths.begin(), level.paths.end());
    markup.volumes.insert(markup.volumes.end(), level.volumes.begin(), level.volumes.end());
  }
  return add_markup(markup, {}, world, paths, volumes).map_error([](const Error& cause) {
    return Error{"in the level, " + cause.message};
  });
}

Result<> set_surfaces(const Scenario& scenario, std::span<const Level> levels, std::span<const BodyId> bodies,
                      World& world) {
  std::vector<SurfaceDef> all;
  for (const ScenarioSurface& surface : scenario.surfaces) {
    const std::size_t before = all.size();
    for (std::size_t level = 0; level < levels.size(); ++level) {
      for (std::size_t tag = 0; tag < levels[level].materials.size(); ++tag) {
        if (levels[level].materials[tag].name != surface.material) continue;
        all.push_back(surface.def);
        all.back().tag = static_cast<SurfaceTag>(tag);
        all.back().body = bodies[level];
      }
    }
    // A later level may have it; but where the level never changes, it can only be a mistake.
    if (all.size() == before &&
        std::ranges::count(scenario.events, ScenarioEvent::Kind::level, &ScenarioEvent::kind) == 0 &&
        world.tick() == 0) {
      return fail(
          located(scenario.file, surface.line,
                  fmt::format("the level has no material {}; traceur inspect lists them", excerpt(surface.material))));
    }
  }
  return world.set_surfaces(all);
}

Result<> place_at_starts(std::span<const Level> levels, Scenario& scenario) {
  std::map<std::string_view, const LevelStart*> starts;
  for (const Level& level : levels) {
    for (const LevelStart& start : level.starts) starts.emplace(start.name, &start);
  }
  for (ScenarioCharacter& character : scenario.characters) {
    if (character.start.empty()) continue;
    const auto found = starts.find(character.start);
    if (found == starts.end()) {
      std::string names;
      for (const auto& [name, start] : starts) names += (names.empty() ? "" : ", ") + excerpt(name);
      return fail(
          located(scenario.file, character.line,
                  fmt::format("position must be [x, y, z] or a start of the level, and is {}; the level has {:.200}",
                              excerpt(character.start), names.empty() ? "no starts" : names)));
    }
    character.def.position = found->second->position;
    character.def.yaw += found->second->yaw;
    character.start.clear();
  }
  return {};
}

}  // namespace io
}  // namespace traceur
