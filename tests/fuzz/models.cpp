// Whatever loads as a level or a model must be sound. The file's first byte says which format the rest is in.
#include "formats/input_file.hpp"
#include "fuzz/harness.hpp"
#include "import/model.hpp"
#include "support/leaks_allowed.hpp"

namespace traceur::fuzz {
namespace {

void try_model(const std::filesystem::path& file) {
  if (const Result<Level> level = load_level({file})) {
    MeshScene scene;
    for (const Level& body : separate_moving_parts({*level})) must(scene.add_body(body.mesh));
    note_accepted();
  }
  const Result<io::Model> model = io::guarded(file, [&] { return io::read_model(file); });
  if (!model || model->takes.empty()) return;
  for (const io::Take& take : model->takes) {
    require(io::sample_frame(*model, take, take.length / 2).size() == model->nodes.size(), "a frame has every node");
  }
  note_accepted();
}

}  // namespace
}  // namespace traceur::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const char* name = data[0] == 'o' ? "a.obj" : data[0] == 'b' ? "a.bvh" : data[0] == 'f' ? "a.fbx" : "a.gltf";
  std::optional<LeaksAllowed> leaks;
  if (data[0] == 'f') leaks.emplace();  // Assimp forgets a scene that it gives up on
  traceur::fuzz::try_model(traceur::fuzz::put(name, data + 1, size - 1));
  return 0;
}
