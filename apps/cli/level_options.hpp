// The options of every command that takes a level with no scenario.
#pragma once

#include "commands.hpp"
#include "traceur/io/level.hpp"

namespace traceur::cli {

class LevelOptions {
 public:
  void declare(Arguments& arguments) {
    arguments.number("--scale", scale_, 1e-6, 1e6, "Metres for each of the level's units");
    arguments.choice("--up", up_, {"y", "z"}, "The level's up axis");
    arguments.text("--no-collision", no_collision_, "NAME,...", "Meshes that do not collide; * stands for any text");
    arguments.flag("--marked-only", marked_only_, "Only meshes that are marked for it collide, such as Wall-col");
  }

  LevelFile for_file(const std::filesystem::path& file) const {
    LevelFile level{.file = file, .scale = scale_.value_or(1), .up = up_ == "z" ? UpAxis::z : UpAxis::y};
    level.marked_only = marked_only_;
    for (const std::string_view name : split_at_commas(no_collision_)) {
      if (!name.empty()) level.no_collision.emplace_back(name);
    }
    return level;
  }

 private:
  std::optional<double> scale_;
  std::string up_ = "y";
  std::string no_collision_;
  bool marked_only_ = false;
};

}  // namespace traceur::cli
