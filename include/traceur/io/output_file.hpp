// Files that are written whole or not at all. One thread uses an OutputFile at a time, and different files may be
// written at once.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

#include "traceur/core/result.hpp"

namespace traceur {

/// Writes beside `file`, and takes its name on commit(). Destroyed before that, it leaves nothing, and an older file
/// of that name stays as it was. A pipe, a device, or "-" for standard output is written directly.
class OutputFile {
 public:
  static Result<OutputFile> create(const std::filesystem::path& file);
  /// True for "-", "/dev/stdout" and the like.
  static bool is_standard_output(const std::filesystem::path& file);

  Result<> write(std::string_view bytes);
  /// The last call.
  Result<> commit();

 private:
  struct Discard {
    /// Empty when writing directly.
    std::filesystem::path draft;
    void operator()(std::FILE* stream) const;
  };

  OutputFile(std::filesystem::path name, std::filesystem::path target, std::FILE* stream, std::filesystem::path draft);

  /// As the caller gave it, for messages; and with links followed.
  std::filesystem::path name_;
  std::filesystem::path target_;
  std::unique_ptr<std::FILE, Discard> stream_;
};

/// The same in one call.
Result<> write_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace traceur
