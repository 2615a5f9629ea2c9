// OBJ through tinyobjloader. That reads a malformed number as 0, gives no line for a fault, and knows neither decimal
// commas nor continued lines; so it is fed one checked statement at a time.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <istream>
#include <set>
#include <sstream>

#include "import/readers.hpp"
#include "traceur/io/level.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

constexpr float default_grey = 0.6F;

/// Splits text into statements, each a list of words with no comment.
struct Statements {
  /// False at the end.
  bool next() {
    words.clear();
    while (words.empty() && !rest.empty()) {
      while (read_line()) {
      }
    }
    return !words.empty();
  }

  /// The words after the first, as a name or a path.
  std::string argument() const {
    std::string text = fmt::format("{}", fmt::join(std::span(words).subspan(1), " "));
    std::ranges::replace(text, '\\', '/');
    return text;
  }

  /// With decimal points.
  std::string numbers() const {
    std::string text = fmt::format("{}\n", fmt::join(words, " "));
    std::ranges::replace(text, ',', '.');
    return text;
  }

  // Returns whether a backslash joins the next line to it.
  bool read_line() {
    const std::size_t end = rest.find('\n');
    std::string_view text = rest.substr(0, end);
    unfinished = end == std::string_view::npos;
    rest.remove_prefix(unfinished ? rest.size() : end + 1);
    ++line;
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    const bool continued = text.ends_with('\\');
    text.remove_suffix(continued ? 1 : 0);
    for (std::size_t at = text.find_first_not_of(" \t"); at < text.size(); at = text.find_first_not_of(" \t", at)) {
      const std::string_view word = text.substr(at, text.find_first_of(" \t", at) - at);
      // 3ds Max names its materials "Material #25".
      if (word.front() == '#' && (words.empty() || !words.front().ends_with("mtl"))) return false;
      words.push_back(word);
      at += word.size();
    }
    return continued && !rest.empty();
  }

  std::string_view rest;
  std::vector<std::string_view> words;
  std::size_t line = 0;
  /// The statement is the last, and has no line end.
  bool unfinished = false;
};

class ObjReader final : std::streambuf {
 public:
  ObjReader(Model& model, std::string_view text) : model_(model), in_{text} { use_material(""); }

  void read() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, double x, double y, double z, double) {
      static_cast<ObjReader*>(self)->vertices_.emplace_back(x, y, z);
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      static_cast<ObjReader*>(self)->add_element({corners, static_cast<std::size_t>(count)});
    };
    std::istream stream(this);
    stream.exceptions(std::ios::badbit);  // lets a refusal through
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
    if (highest_index_ > std::ssize(vertices_)) {
      refuse(model_.file, highest_line_,
             fmt::format("a face uses vertex {}, and the file has only {}", highest_index_, vertices_.size()));
    }
    if (runs_.empty()) refuse(model_.file, 0, "the file has no faces: it is truncated, or is no mesh in OBJ format");
    if (has_surfaces_) model_.warnings.emplace_back("its free-form surfaces are left out; export them as polygons");
    for (const std::string& library : libraries_) read_colours(library);
    std::vector<std::uint32_t> numbers(vertices_.size(), unused);
    for (const Run& run : runs_) add_primitive(run, numbers);
  }

 private:
  static constexpr std::uint32_t unused = ~0U;

  /// Faces and lines in a row, of one object and one material. They may use vertices that come later in the file.
  struct Run {
    std::size_t mesh;
    std::size_t material;
    std::vector<std::uint32_t> corners;
    /// The corners of each face; and, negated, of each line.
    std::vector<int> sizes;
  };

  [[noreturn]] void refuse_line(const std::string& cause) const {
    refuse(model_.file, in_.line, in_.unfinished ? "the file is truncated: " + cause : cause);
  }

  int_type underflow() override {
    statement_.clear();
    while (statement_.empty() && in_.next()) take_statement(in_.words.front());
    setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
    return statement_.empty() ? traits_type::eof() : traits_type::to_int_type(statement_.front());
  }

  void take_statement(std::string_view keyword) {
    const std::size_t count = in_.words.size() - 1;
    if (keyword == "v") {
      if (count < 3) refuse_line(fmt::format("a vertex has {} of its 3 coordinates", count));
      for (const std::string_view word : std::span(in_.words).subspan(1, 3)) {
        if (!parse_number(word)) refuse_line(fmt::format("the coordinate {} is not a finite number", excerpt(word)));
      }
      statement_ = in_.numbers();
    } else if (keyword == "f" || (keyword == "l" && count > 1)) {
      if (keyword == "f") check_face(count);
      statement_ = 'f';  // it has no callback for lines
      for (const std::string_view corner : std::span(in_.words).subspan(1)) (statement_ += ' ') += vertex_of(corner);
      statement_ += '\n';
    } else if (keyword == "o" || (keyword == "g" && !has_objects_)) {
      has_objects_ = keyword == "o";
      next_name_ = count > 0 ? in_.argument() : "default";
    } else if (keyword == "usemtl" && count > 0) {
      use_material(in_.argument());
    } else if (keyword == "mtllib" && count > 0) {
      libraries_.insert(in_.argument());
    } else if (keyword == "V" || keyword == "F") {
      refuse_line(fmt::format("{} must be in lower case", excerpt(keyword)));
    }
    has_surfaces_ = has_surfaces_ || keyword == "surf";
    // Only more faces would give these a purpose.
    const bool has_spare = std::ssize(vertices_) + int{keyword == "v"} > highest_index_;
    if (in_.unfinished && has_spare && (keyword == "v" || keyword == "vn" || keyword == "vt")) {
      refuse_line("it stops among its vertices");
    }
  }

  void check_face(std::size_t corners) {
    if (corners < 3) refuse_line(fmt::format("a face has {} corners, and needs 3", corners));
    const std::string_view first = in_.words[1];
    const std::string_view last = in_.words.back();
    if (in_.unfinished && (last.ends_with('/') != first.ends_with('/') ||
                           std::ranges::count(last, '/') != std::ranges::count(first, '/'))) {
      refuse_line("it stops inside a face");
    }
    triangles_ += corners - 2;
    if (triangles_ > MeshScene::max_triangles_per_body) {
      refuse(model_.file, in_.line,
             fmt::format("it has more than the limit of {} triangles", MeshScene::max_triangles_per_body));
    }
  }

  // A corner is "vertex/texture/normal". Vertices count from 1, or back from the latest.
  std::string_view vertex_of(std::string_view corner) const {
    const std::string_view digits = corner.substr(0, corner.find('/'));
    int index = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), index).ptr;
    if (end != digits.data() + digits.size() || index == 0 || index < -std::ssize(vertices_)) {
      refuse_line(fmt::format("the corner {} of a face names no vertex", excerpt(corner)));
    }
    return digits;
  }

  void use_material(const std::string& name) {
    const auto [entry, is_new] = material_numbers_.try_emplace(name, model_.materials.size());
    if (is_new) model_.materials.push_back({name, Vec3(default_grey)});
    check_material_count(model_.file, model_.materials.size() - 1);
    material_ = entry->second;
  }

  void add_element(std::span<const tinyobj::index_t> corners) {
    if (next_name_) {
      model_.nodes.push_back({.name = *next_name_, .parent = 0, .mesh = static_cast<int>(model_.meshes.size())});
      model_.meshes.push_back({*std::exchange(next_name_, std::nullopt)});
    }
    const std::size_t mesh = model_.meshes.size() - 1;
    if (runs_.empty() || runs_.back().mesh != mesh || runs_.back().material != material_) {
      runs_.push_back({mesh, material_});
    }
    runs_.back().sizes.push_back(static_cast<int>(corners.size()) * (in_.words.front() == "l" ? -1 : 1));
    for (const tinyobj::index_t& corner : corners) {
      const std::int64_t index = corner.vertex_index + (corner.vertex_index < 0 ? std::ssize(vertices_) + 1 : 0);
      if (index > highest_index_) std::tie(highest_index_, highest_line_) = std::pair(index, in_.line);
      runs_.back().corners.push_back(static_cast<std::uint32_t>(index - 1));
    }
  }

  // `numbers` is scratch space, with each of the file's vertices `unused`.
  void add_primitive(const Run& run, std::vector<std::uint32_t>& numbers) {
    Primitive& primitive = model_.meshes[run.mesh].primitives.emplace_back(Primitive{.material = run.material});
    std::vector<std::uint32_t> corners;
    for (const std::uint32_t corner : run.corners) {
      if (numbers[corner] == unused) {
        numbers[corner] = static_cast<std::uint32_t>(primitive.positions.size());
        primitive.positions.push_back(vertices_[corner]);
      }
      corners.push_back(numbers[corner]);
    }
    for (const std::uint32_t corner : run.corners) numbers[corner] = unused;
    std::span<const std::uint32_t> rest = corners;
    for (const int size : run.sizes) {
      if (size > 0) add_polygon(model_, rest.first(size), primitive);
      for (int i = 1; i < -size; ++i) primitive.edges.push_back({rest[i - 1], rest[i]});
      rest = rest.subspan(std::abs(size));
    }
  }

  void read_colours(const std::string& library) {
    // A model that was renamed with its library still names the old one.
    std::error_code ignored;
    fs::path file = model_.file.parent_path() / library;
    if (!fs::is_regular_file(file, ignored)) file = fs::path(model_.file).replace_extension(".mtl");
    const Result<std::string> text = guarded(file, [&] {
      return fs::is_regular_file(file, ignored) ? read_text(file, LevelFile::max_size) : throw BadInput("");
    });
    if (!text) return model_.warnings.push_back(fmt::format("it has no colours: {} cannot be read", excerpt(library)));
    std::stringstream wanted;
    std::set<std::string> seen;
    bool is_used = false;
    for (Statements in{*text}; in.next();) {
      if (in.words.front() == "Kd" && is_used) wanted << in.numbers();
      if (in.words.front() != "newmtl") continue;
      is_used = in.words.size() > 1 && material_numbers_.contains(in.argument()) && seen.insert(in.argument()).second;
      if (is_used)
        wanted << fmt::format("newmtl {0}\nKd {1} {1} {1}\n", material_numbers_[in.argument()], default_grey);
    }
    std::map<std::string, int> places;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&places, &materials, &wanted, nullptr, nullptr);
    for (const tinyobj::material_t& each : materials) {
      if (each.name.empty()) continue;
      model_.materials[std::stoul(each.name)].colour = Vec3(each.diffuse[0], each.diffuse[1], each.diffuse[2]);
    }
  }

  Model& model_;
  Statements in_;
  /// What tinyobjloader is reading.
  std::string statement_;
  std::vector<Point> vertices_;
  std::vector<Run> runs_;
  std::size_t triangles_ = 0;
  std::int64_t highest_index_ = 0;
  std::size_t highest_line_ = 0;
  std::set<std::string> libraries_;
  std::map<std::string, std::size_t> material_numbers_;
  std::size_t material_ = 0;
  /// Of an object that has no face yet.
  std::optional<std::string> next_name_ = "default";
  /// Its objects name its meshes, and its groups do not.
  bool has_objects_ = false;
  bool has_surfaces_ = false;
};

}  // namespace

void read_obj(Model& model, std::string_view text) {
  model.format = ModelFormat::obj;
  ObjReader(model, text).read();
}

}  // namespace traceur::io
