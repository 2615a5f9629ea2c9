// The options of every command that takes a level with no scenario.
#pragma once

#include "arguments.hpp"
#include "traceur/io/level.hpp"

namespace traceur::cli {

class LevelOptions {
 public:
  void declare(Arguments& arguments) {
    arguments.number("--scale", scale_, 1e-6, 1e6, "Metres for each of the level's units");
    arguments.choice("--up", up_, {"y", "z"}, "The level's up axis");
    arguments.text("--no-collision", no_collision_, "NAME,...", "Meshes that do not collide; * stands for any text");
    arguments.text("--rooms", rooms_, "NAME,...", "Closed shapes that are hollow; * stands for any text");
    arguments.flag("--marked-only", marked_only_, "Only meshes that are marked for it collide, such as Wall-col");
  }

  LevelFile for_file(const std::filesystem::path& file) const {
    LevelFile level{.file = file, .scale = scale_.value_or(1), .up = up_ == "z" ? UpAxis::z : UpAxis::y};
    level.marked_only = marked_only_;
    level.scale_confirmed = scale_ == 1;
    level.up_confirmed = up_ == "y";
    for (auto [given, names] : {std::pair(&no_collision_, &level.no_collision), {&rooms_, &level.rooms}}) {
      for (const std::string_view name : split_at_commas(*given)) {
        if (!name.empty()) names->emplace_back(name);
      }
    }
    return level;
  }

 private:
  std::optional<double> scale_;
  std::string up_;
  std::string no_collision_;
  std::string rooms_;
  bool marked_only_ = false;
};

}  // namespace traceur::cli
