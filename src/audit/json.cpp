#include <fmt/format.h>

#include "audit/text.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/core/text.hpp"
#include "traceur/io/audit.hpp"

namespace traceur::audit {
namespace {

// To the millimetre.
std::string number(double value) { return fixed_text(value, 3); }
std::string point(Point place) {
  return fmt::format("[{}, {}, {}]", number(place.x), number(place.y), number(place.z));
}

std::string_view name_of(Access access) { return enum_name(access); }

// One item on each line.
template <typename Items, typename Write>
std::string list(const Items& items, const Write& write) {
  std::string text = "[";
  for (const auto& item : items) text.append(text.size() > 1 ? ",\n  " : "\n  ").append(write(item));
  return text + "]";
}

std::string box_keys(const Box& box) {
  return fmt::format(R"("low": {}, "high": {})", point(box.low), point(box.high));
}

std::string finding_text(const Finding& finding) {
  Box box{finding.place, finding.place};
  for (const Point spot : finding.spots) box = joined(box, {spot, spot});
  std::string text =
      fmt::format(R"({{"id": "{}", "kind": "{}", "place": {}, {}, "reachable": {}, "surface": {}, "text": {})",
                  finding.id, name_of(finding.kind), point(finding.place), box_keys(box), finding.reachable,
                  json_text(finding.surface), json_text(finding.text));
  if (!finding.move.empty()) text += fmt::format(R"(, "move": "{}")", finding.move);
  if (finding.kind == Kind::trap) text += fmt::format(R"(, "area": {})", number(finding.area));
  if (const std::optional<Refusal>& refusal = finding.refusal) {
    text += fmt::format(R"(, "check": "{}", "measured": {}, "limit": {})", name_of(refusal->check),
                        number(refusal->measured), number(refusal->limit));
  }
  return text + "}";
}

std::string floor_text(const Floor& floor) {
  Box box{floor.polygons.front().front(), floor.polygons.front().front()};
  for (const Floor::Outline& polygon : floor.polygons) {
    for (const Point corner : polygon) box = joined(box, {corner, corner});
  }
  return fmt::format(R"({{"access": "{}", "area": {}, {}}})", name_of(floor.access), number(floor.area), box_keys(box));
}

}  // namespace

std::string json_of(const Report& report, const Level& level, std::string_view title) {
  std::string counts;
  for (const Kind kind : all_kinds) {
    counts += fmt::format(R"({}"{}": {})", counts.empty() ? "" : ", ", name_of(kind), report.count(kind));
  }
  std::string areas;
  for (const Access access : {Access::open, Access::one_way, Access::trap, Access::unreached}) {
    areas += fmt::format(R"({}"{}": {})", areas.empty() ? "" : ", ", name_of(access), number(report.area(access)));
  }
  const auto start_text = [](const LevelStart& start) {
    return fmt::format(R"({{"name": {}, "place": {}}})", json_text(start.name), point(start.position));
  };
  return fmt::format(
      "{{\"level\": {},\n\"warnings\": {},\n\"starts\": {},\n\"counts\": {{{}}},\n\"areas\": {{{}}},\n"
      "\"findings\": {},\n\"floors\": {}}}\n",
      json_text(title), list(level.warnings, json_text), list(report.starts, start_text), counts, areas,
      list(report.findings, finding_text), list(report.floors, floor_text));
}

}  // namespace traceur::audit
