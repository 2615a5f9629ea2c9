#include "picture.hpp"

#include <cstdlib>

#include "terminal.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::cli {

#ifdef TRACEUR_HAS_RENDER

Result<> write_picture(const Stage& stage, render::FilmOptions options, const std::filesystem::path& file) {
  constexpr double steps = 1000;
  // Mesa would add its own words to our one message. A user who wants them sets this to "warning".
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  const DeferredStop stop;
  // Made first, so that a bad path is reported before the work.
  Result<OutputFile> output = OutputFile::create(file);
  if (!output) return tl::unexpected(output.error());
  Progress progress("Drawing", static_cast<std::uint64_t>(steps));
  options.progress = [&](double done) {
    progress.update(static_cast<std::uint64_t>(done * steps));
    return !stop.requested();
  };
  return render::film(stage, options)
      .and_then([&](const std::string& bytes) { return output->write(bytes); })
      .and_then([&] { return output->commit(); });
}

#else

Result<> write_picture(const Stage&, render::FilmOptions, const std::filesystem::path&) {
  return fail("cannot draw: this traceur was built without OpenGL; docs/reference/cli.md lists the packages");
}

#endif

}  // namespace traceur::cli
