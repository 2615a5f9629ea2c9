#include "soak/shrink.hpp"

#include <algorithm>
#include <utility>

namespace traceur::soak {
namespace {

template <typename T>
void erase(std::vector<T>& list, std::size_t begin, std::size_t end) {
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(begin), list.begin() + static_cast<std::ptrdiff_t>(end));
}

void erase_characters(Scenario& scenario, std::size_t begin, std::size_t end) {
  const auto is_gone = [&](std::size_t character) { return character >= begin && character < end; };
  const auto renumbered = [&](std::size_t character) {
    return character < end ? character : character - (end - begin);
  };
  erase(scenario.characters, begin, end);
  std::erase_if(scenario.events, [&](const ScenarioEvent& event) { return is_gone(event.target); });
  for (ScenarioEvent& event : scenario.events) {
    event.target = renumbered(event.target);
    if (event.attacker)
      event.attacker = is_gone(*event.attacker) ? std::nullopt : std::optional(renumbered(*event.attacker));
  }
}

// The triangles of `order`, each with corners of its own.
Mesh part_of(const Mesh& mesh, std::span<const std::size_t> order) {
  Mesh part;
  for (const std::size_t i : order) {
    const auto [a, b, c] = mesh.triangles[i];
    part.add_triangle(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c],
                      mesh.surfaces.empty() ? 0 : mesh.surfaces[i]);
  }
  return part;
}

std::vector<std::size_t> all_of(const Mesh& mesh) {
  std::vector<std::size_t> order(mesh.triangles.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
  return order;
}

// Without the triangles whose boxes are more than `reach` metres from `place`. The rest keep their order, which breaks
// ties between hits.
Mesh cropped(const Mesh& mesh, Point place, double reach) {
  std::vector<std::size_t> order = all_of(mesh);
  std::erase_if(order, [&](std::size_t i) {
    const auto [a, b, c] = mesh.triangles[i];
    const std::vector<Point>& corners = mesh.vertices;
    return !overlap({place - reach, place + reach}, {glm::min(glm::min(corners[a], corners[b]), corners[c]),
                                                     glm::max(glm::max(corners[a], corners[b]), corners[c])});
  });
  return part_of(mesh, order);
}

class Shrinker {
 public:
  Shrinker(Failure failure, const Tamper& tamper, const std::function<bool()>& stopped, int max_plays)
      : best_(std::move(failure)), tamper_(tamper), stopped_(stopped), plays_left_(max_plays) {
    end_at_fault();
  }

  Failure run() && {
    // What makes every later play cheaper goes first.
    attempt([&](Stage& stage) {
      erase_characters(stage.scenario, best_.fault.character + 1, stage.scenario.characters.size());
      erase_characters(stage.scenario, 0, best_.fault.character);
    });
    for (const double reach : {24.0, 12.0, 6.0, 3.0}) {
      attempt([&](Stage& stage) { stage.levels[0].mesh = cropped(stage.levels[0].mesh, best_.fault.place, reach); });
    }
    for (int before = -1; std::exchange(before, successes_) != successes_;) thin_everything();
    return std::move(best_);
  }

 private:
  void thin_everything() {
    const Scenario& scenario = best_.stage.scenario;
    thin(scenario.characters.size(), [](Stage& stage, auto... range) { erase_characters(stage.scenario, range...); });
    thin(best_.stage.levels.size() - 1,
         [](Stage& stage, std::size_t begin, std::size_t end) { erase(stage.levels, begin + 1, end + 1); });
    thin(scenario.events.size(), [](Stage& stage, auto... range) { erase(stage.scenario.events, range...); });
    for (std::size_t i = 0; i < scenario.characters.size(); ++i) {
      thin(scenario.characters[i].input.size(),
           [i](Stage& stage, auto... range) { erase(stage.scenario.characters[i].input, range...); });
    }
    thin(best_.stage.levels[0].paths.size(),
         [](Stage& stage, auto... range) { erase(stage.levels[0].paths, range...); });
    thin(best_.stage.levels[0].mesh.triangles.size(), [](Stage& stage, auto... range) {
      std::vector<std::size_t> order = all_of(stage.levels[0].mesh);
      erase(order, range...);
      stage.levels[0].mesh = part_of(stage.levels[0].mesh, order);
    });
  }

  // Tries to do without each half of a list, then each quarter, and so on down to each entry.
  void thin(std::size_t size, const std::function<void(Stage&, std::size_t, std::size_t)>& erase_range) {
    for (std::size_t run = size; run > 0; run /= 2) {
      for (std::size_t end = size; end > 0 && plays_left_ > 0;) {
        const std::size_t begin = end - std::min(run, end);
        if (attempt([&](Stage& stage) { erase_range(stage, begin, end); })) size -= end - begin;
        end = begin;
      }
    }
  }

  bool attempt(const std::function<void(Stage&)>& edit) {
    if (stopped_ && stopped_()) plays_left_ = 0;
    if (plays_left_ == 0) return false;
    --plays_left_;
    Stage stage = best_.stage;
    edit(stage);
    // A level file must have a triangle.
    if (stage.levels[0].mesh.triangles.empty() || stage.scenario.characters.empty()) return false;
    const std::optional<Fault> fault = find_fault(stage, tamper_).value_or(std::nullopt);
    if (!fault || fault->kind != best_.fault.kind) return false;
    best_ = {std::move(stage), *fault};
    ++successes_;
    end_at_fault();
    return true;
  }

  // What comes later stays in the lists until thin() takes it, so that their sizes change only there.
  void end_at_fault() {
    best_.stage.scenario.seconds = static_cast<double>(best_.fault.tick) / best_.stage.scenario.tick_rate;
  }

  Failure best_;
  const Tamper& tamper_;
  const std::function<bool()>& stopped_;
  int plays_left_;
  int successes_ = 0;
};

}  // namespace

Failure shrink(Failure failure, const Tamper& tamper, const std::function<bool()>& stopped, int max_plays) {
  return Shrinker(std::move(failure), tamper, stopped, max_plays).run();
}

Result<> save(const Failure& failure, const std::filesystem::path& file) {
  return ScenarioPlayer::create(failure.stage).and_then([&](const ScenarioPlayer& player) {
    return player.write_recording(file, failure.fault.tick).map([](double) {});
  });
}

}  // namespace traceur::soak
