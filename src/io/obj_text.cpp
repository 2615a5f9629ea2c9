#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>
#include <utility>
#include <vector>

#include "io/input_file.hpp"
#include "io/model_formats.hpp"
#include "traceur/backends/mesh_scene.hpp"

namespace traceur::io {
namespace {

// Assimp keeps 36 KB for each, and looks one up by comparing it with all the others.
constexpr std::size_t max_materials = 8192;

void check_material_count(const std::filesystem::path& file, std::size_t line, std::size_t count) {
  if (count > max_materials)
    refuse(file, line, fmt::format("it has more than the limit of {} materials", max_materials));
}

// Assimp has a short buffer for a name, ends a line at a form feed, and joins two at a backslash.
std::string plain_line(std::string_view text) {
  constexpr std::size_t longest = 900;
  std::string line(text.substr(0, longest));
  std::ranges::replace(line, '\\', '/');
  std::ranges::replace(line, '\f', '_');
  return line + '\n';
}

class ObjCleaner {
 public:
  ObjCleaner(const std::filesystem::path& file, std::string_view text) : file_(file), rest_(text) {}

  std::string clean() {
    while (!rest_.empty()) {
      read_statement();
      if (words_.empty()) continue;
      const std::string_view keyword = words_.front();
      if (keyword == "v") {
        add_vertex();
      } else if (keyword == "f") {
        add_face();
      } else if (keyword == "l") {
        add_line();
      } else if (keyword == "o" || (keyword == "g" && !has_objects_)) {
        has_objects_ = keyword == "o";
        group_ = "g" + (words_.size() > 1 ? after_keyword() : " default\n");
      } else if (keyword == "usemtl" || keyword == "mtllib") {
        add_material_statement();
      } else if (keyword == "V" || keyword == "F") {
        refuse_line(fmt::format("{} must be in lower case", excerpt(keyword)));
      }
      // Only more faces give these a purpose.
      if (unfinished_ && (keyword == "v" || keyword == "vn" || keyword == "vt") && vertices_ > highest_index_) {
        refuse_line("it stops among its vertices");
      }
    }
    if (highest_index_ > vertices_) {
      refuse(file_, highest_line_,
             fmt::format("a face uses vertex {}, and the file has only {}", highest_index_, vertices_));
    }
    if (faces_.empty()) refuse(file_, 0, "the file has no faces: it is truncated, or is no mesh in OBJ format");
    return libraries_ + vertex_lines_ + faces_;
  }

 private:
  [[noreturn]] void refuse_line(const std::string& cause) const {
    refuse(file_, line_, unfinished_ ? "the file is truncated: " + cause : cause);
  }

  // Splits the next line into words, with any lines that a backslash joins to it.
  void read_statement() {
    words_.clear();
    for (bool continued = true; continued && !rest_.empty();) {
      const std::size_t end = rest_.find('\n');
      std::string_view line = rest_.substr(0, end);
      unfinished_ = end == std::string_view::npos;
      rest_.remove_prefix(unfinished_ ? rest_.size() : end + 1);
      ++line_;
      line = line.substr(0, line.find_last_not_of(" \t") + 1);
      continued = line.ends_with('\\');
      line.remove_suffix(continued ? 1 : 0);
      for (std::size_t at = line.find_first_not_of(" \t"); at < line.size(); at = line.find_first_not_of(" \t", at)) {
        const std::string_view word = line.substr(at, line.find_first_of(" \t", at) - at);
        // 3ds Max names its materials "Material #25".
        if (word.front() == '#' && (words_.empty() || words_.front() != "usemtl")) return;
        words_.push_back(word);
        at += word.size();
      }
    }
  }

  void add_vertex() {
    if (words_.size() < 4) refuse_line(fmt::format("a vertex has {} of its 3 coordinates", words_.size() - 1));
    vertex_lines_ += 'v';
    for (std::size_t axis = 1; axis <= 3; ++axis) {
      std::string number(words_[axis].substr(words_[axis].starts_with('+') ? 1 : 0));
      std::ranges::replace(number, ',', '.');  // exporters that follow the locale
      double value = 0;
      const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
      if (error != std::errc() || end != number.data() + number.size() ||
          !(std::abs(value) <= std::numeric_limits<float>::max())) {
        refuse_line(fmt::format("the coordinate {} is not a finite number", excerpt(words_[axis])));
      }
      fmt::format_to(std::back_inserter(vertex_lines_), " {}", value);
    }
    vertex_lines_ += '\n';
    ++vertices_;
  }

  void add_face() {
    if (words_.size() < 4) refuse_line(fmt::format("a face has {} corners, and needs 3", words_.size() - 1));
    if (unfinished_ && (words_.back().ends_with('/') != words_[1].ends_with('/') ||
                        std::ranges::count(words_.back(), '/') != std::ranges::count(words_[1], '/'))) {
      refuse_line("it stops inside a face");
    }
    // Assimp would take minutes and gigabytes over so many, before the level could be refused.
    triangles_ += words_.size() - 3;
    if (triangles_ > MeshScene::max_triangles_per_body) {
      refuse(file_, line_,
             fmt::format("it has more than the limit of {} triangles", MeshScene::max_triangles_per_body));
    }
    add_corners();
  }

  // Only a path has a use for one.
  void add_line() {
    if (words_.size() > 2 && (in_path_ || is_path(group_))) add_corners();
  }

  static bool is_path(const std::string& group) { return lower_case(group).starts_with("g path"); }

  void add_corners() {
    if (!group_.empty()) in_path_ = is_path(group_);
    if (!material_.empty()) material_names_.insert(material_);
    check_material_count(file_, line_, material_names_.size());
    faces_.append(std::exchange(group_, "")).append(std::exchange(material_, "")).append(words_.front());
    for (std::size_t corner = 1; corner < words_.size(); ++corner) {
      fmt::format_to(std::back_inserter(faces_), " {}", vertex_of(words_[corner]));
    }
    faces_ += '\n';
  }

  // From 1. A corner is "vertex/texture/normal", and a negative index counts back from the latest vertex.
  std::int64_t vertex_of(std::string_view corner) {
    const std::string_view digits = corner.substr(0, corner.find('/'));
    std::int64_t index = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (index < 0) index += vertices_ + 1;
    if (error != std::errc() || end != digits.data() + digits.size() || index <= 0) {
      refuse_line(fmt::format("the corner {} of a face names no vertex", excerpt(corner)));
    }
    if (index > highest_index_) {
      highest_index_ = index;
      highest_line_ = line_;
    }
    return index;
  }

  std::string after_keyword() const {
    std::string text;
    for (std::size_t i = 1; i < words_.size(); ++i) text.append(" ").append(words_[i]);
    return plain_line(text);
  }

  void add_material_statement() {
    if (words_.size() < 2) return;
    const std::string statement = std::string(words_.front()) + after_keyword();
    if (words_.front() == "usemtl") {
      material_ = statement;
    } else if (library_names_.insert(statement).second) {
      libraries_ += statement;
    }
  }

  const std::filesystem::path& file_;
  std::string_view rest_;
  std::vector<std::string_view> words_;
  std::size_t line_ = 0;
  /// The statement is the last, and has no line end.
  bool unfinished_ = false;
  std::int64_t vertices_ = 0;
  std::size_t triangles_ = 0;
  std::int64_t highest_index_ = 0;
  std::size_t highest_line_ = 0;
  std::set<std::string> library_names_;
  std::set<std::string> material_names_;
  std::string libraries_;
  std::string vertex_lines_;
  std::string faces_;
  /// A "usemtl" and a name that no face has followed yet.
  std::string material_;
  std::string group_;
  /// Its objects name its meshes, and its groups do not.
  bool has_objects_ = false;
  bool in_path_ = false;
};

}  // namespace

std::string clean_obj(const std::filesystem::path& file, std::string_view text) {
  return ObjCleaner(file, text).clean();
}

std::string clean_mtl(const std::filesystem::path& file, std::string_view text) {
  std::string kept;
  std::size_t materials = 0;
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size());
    const bool is_colour = line.starts_with("Kd") && line.find_first_not_of("0123456789.+-e \t", 2) == line.npos;
    if (line.starts_with("newmtl")) check_material_count(file, 0, ++materials);
    if (line.starts_with("newmtl") || (is_colour && !kept.empty())) kept += plain_line(line);
  }
  return kept;
}

}  // namespace traceur::io
