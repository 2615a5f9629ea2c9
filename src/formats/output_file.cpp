#include "traceur/io/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "formats/input_file.hpp"

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace traceur {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

tl::unexpected<Error> cannot_write(const fs::path& file, std::error_code error) {
  return fail(io::located(file, 0, "cannot write the file: " + error.message()));
}

// Without this, a power cut soon after the rename can leave an empty file under the final name.
bool reach_the_disk([[maybe_unused]] std::FILE* stream) {
#if __has_include(<unistd.h>)
  return fsync(fileno(stream)) == 0 || errno == EINVAL;
#else
  return true;
#endif
}

// A descriptor's name may lead to a plain file, which its owner has open and which must not be replaced.
bool names_a_stream(const fs::path& file, fs::file_status status) {
  const std::string name = file.generic_string();
  return name.starts_with("/dev/fd/") || name.starts_with("/proc/") || name == "/dev/stderr" ||
         (fs::exists(status) && !fs::is_regular_file(status));
}

}  // namespace

void OutputFile::Discard::operator()(std::FILE* stream) const {
  if (stream != stdout) std::fclose(stream);
  std::error_code ignored;
  if (!draft.empty()) fs::remove(draft, ignored);
}

OutputFile::OutputFile(fs::path name, fs::path target, std::FILE* stream, fs::path draft)
    : name_(std::move(name)), target_(std::move(target)), stream_(stream, Discard{std::move(draft)}) {}

bool OutputFile::is_standard_output(const fs::path& file) {
  return file == "-" || file == "/dev/stdout" || file == "/dev/fd/1" || file == "/proc/self/fd/1";
}

Result<OutputFile> OutputFile::create(const fs::path& file) {
  if (file.empty()) return fail("the name of the file to write is empty");
  if (is_standard_output(file)) return OutputFile("standard output", {}, stdout, {});
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (fs::exists(status)) {
    // Appending changes nothing, and shows whether the file may be written: a rename would not ask.
    std::FILE* stream = std::fopen(file.string().c_str(), "ab");
    if (stream == nullptr) return cannot_write(file, last_error());
    if (names_a_stream(file, status)) return OutputFile(file, {}, stream, {});
    std::fclose(stream);
  }

  const fs::path target = fs::weakly_canonical(file, error);
  if (error) return cannot_write(file, error);
  constexpr int max_drafts = 1000;  // other writers, and whatever a killed one left
  for (int number = 0; number < max_drafts; ++number) {
    const fs::path draft = target.parent_path() / fmt::format(".traceur-{}.part", number);
    if (std::FILE* stream = std::fopen(draft.string().c_str(), "wbx")) {
      if (fs::exists(status)) fs::permissions(draft, status.permissions(), error);
      return OutputFile(file, target, stream, draft);
    }
    if (errno != EEXIST) break;
  }
  return cannot_write(file, last_error());
}

Result<> OutputFile::write(std::string_view bytes) {
  if (!stream_) return cannot_write(name_, std::make_error_code(std::errc::bad_file_descriptor));
  if (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) == bytes.size()) return {};
  const std::error_code error = last_error();
  stream_.reset();  // so that a file with a hole in it cannot be committed
  return cannot_write(name_, error);
}

Result<> OutputFile::commit() {
  if (!stream_) return cannot_write(name_, std::make_error_code(std::errc::bad_file_descriptor));
  auto stream = std::move(stream_);
  const fs::path draft = stream.get_deleter().draft;
  if (std::fflush(stream.get()) != 0) return cannot_write(name_, last_error());
  if (draft.empty()) return {};
  if (!reach_the_disk(stream.get())) return cannot_write(name_, last_error());

  std::error_code error = std::fclose(stream.release()) == 0 ? std::error_code() : last_error();
  if (!error) fs::rename(draft, target_, error);
  if (!error) return {};
  std::error_code ignored;
  fs::remove(draft, ignored);
  return cannot_write(name_, error);
}

Result<> write_file(const fs::path& file, std::string_view bytes) {
  Result<OutputFile> output = OutputFile::create(file);
  if (!output) return tl::unexpected(output.error());
  if (Result<> written = output->write(bytes); !written) return written;
  return output->commit();
}

}  // namespace traceur
