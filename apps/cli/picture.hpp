#pragma once

#include <filesystem>

#include "render/film.hpp"

namespace traceur::cli {

/// Films `stage` into `file`, whole or not at all. In a build without OpenGL it fails, and says so.
Result<> write_picture(const Stage& stage, render::FilmOptions options, const std::filesystem::path& file);

}  // namespace traceur::cli
