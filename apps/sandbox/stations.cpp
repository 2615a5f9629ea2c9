// What the playground holds. Lengths are in metres.
#include <fmt/format.h>

#include <algorithm>

#include "sandbox/playground.hpp"

namespace traceur::sandbox {
namespace {

using enum MoveKind;

/// One exhibit of a move for each height.
std::vector<Exhibit> graded(MoveKind move, std::initializer_list<double> heights, void (*build)(Lane&, double height)) {
  std::vector<Exhibit> exhibits;
  for (const double height : heights) {
    // A slide's label goes on the beam, and the rest just under the edge.
    const double label_height = move == slide ? height + 0.45 : std::clamp(height - 0.3, 0.3, 2.0);
    exhibits.push_back(
        {fmt::format("{:.1f} m", height), {{move}}, [=](Lane& lane) { build(lane, height); }, label_height});
  }
  return exhibits;
}

void add_bar(Lane& lane, double start, double floor, double height) {
  lane.posts(start, 0.16, floor, floor + height - 0.2, 2.5);
  lane.block(start, 0.16, floor + height - 0.2, floor + height);
}

void add_gate(Lane& lane, double start, double floor, double gap) {
  lane.posts(start, 0.5, floor, floor + gap, 2.4);
  lane.block(start, 0.5, floor + gap, floor + gap + 0.9);
}

void add_window(Lane& lane, double sill, double opening) {
  lane.block(0, 0.3, 0, sill);
  lane.posts(0, 0.3, sill, sill + opening, 1.7);
  lane.block(0, 0.3, sill + opening, 2.9);
}

void add_tower(Lane& lane, double height) {
  lane.block(lane.stairs(0, 0, height, static_cast<int>(height * 5), 0.3), 2.5, 0, height);
  lane.leave(7);
}

Exhibit chasm(double width, double drop) {
  return {fmt::format("{:.1f} m across", width), {{leap}}, [=](Lane& lane) {
            constexpr double height = 1.6;
            lane.block(lane.stairs(0, 0, height, 8, 0.3), 3, 0, height);
            lane.block(lane.end() + width, 3, 0, height - drop);
            lane.stairs(lane.end(), height - drop, 0, 8, 0.3);
          }};
}

// Too high to climb from the floor. The wall lies `recess` behind the edge.
Exhibit high_edge(const char* label, double recess, bool with_corner) {
  return {label,
          {.moves = {hang, hang_climb}, .needs_jump = true},
          [=](Lane& lane) {
            constexpr double height = 3;
            lane.block(recess, 3 - recess, 0, height - 0.2);
            lane.block(0, 3, height - 0.2, height);
            if (with_corner) lane.box({{-Lane::half_width, 0, -1.5}, {-0.8, height, 0}});
            lane.stairs(3, height, 0, 12, 0.3);
          },
          1.9};
}

// A wall with `count` narrow holds under its top.
Exhibit holds(int count) {
  Outcome outcome{.moves = {hang}, .needs_jump = true};
  outcome.moves.insert(outcome.moves.end(), count, hang_leap);
  outcome.moves.insert(outcome.moves.end(), {hang_climb, roll});
  return {"jump, and hold Space", outcome,
          [=](Lane& lane) {
            constexpr double first = 2.9;
            constexpr double spacing = 1.2;
            for (int i = 0; i < count; ++i) lane.block(0, 0.14, first + spacing * i - 0.15, first + spacing * i);
            lane.block(0.14, 2.5, 0, first + spacing * count);
            lane.leave(7);
          },
          1.9};
}

Exhibit flight(double rise, int steps, double tread) {
  return {fmt::format("{:.2f} m steps", rise), {}, [=](Lane& lane) {
            lane.block(lane.stairs(0, 0, rise * steps, steps, tread), 1.6, 0, rise * steps);
            lane.stairs(lane.end(), rise * steps, 0, steps, tread);
          }};
}

Exhibit slope(float degrees, double height, std::optional<Check> refusal = {}) {
  return {fmt::format("{}°{}", degrees, refusal ? ": too steep" : ""), {.refusal = refusal}, [=](Lane& lane) {
            const double run = height / tan_degrees(degrees);
            lane.wedge(0, run, 0, height);
            lane.block(run, 1.2, 0, height);
            lane.wedge(lane.end(), run, height, 0);
          }};
}

void add_rooftops(Lane& lane) {
  constexpr double half = 3.2;
  lane.block(0, 4, 0, 1.1, 2.2);
  lane.block(4, 15, 0, 3.2, half);
  add_bar(lane, 8.5, 3.2, 0.6);
  lane.block(14, 0.9, 3.2, 4.2);
  lane.block(19, 15, 0, 4.3, half + 0.6);
  add_gate(lane, 23.5, 4.3, 1);
  lane.block(29.5, 0.3, 4.3, 6);
  lane.block(36.5, 6, 0, 4, half);
  // Chimneys, clear of the way.
  for (const Point foot : {Point(2.2, 3.2, 6), Point(-2.9, 3.2, 11), Point(2.6, 4.3, 21), Point(-3.3, 4.3, 26.5)}) {
    lane.box({foot, foot + Point(0.7, 1.7, 0.7)});
  }
  lane.leave(7);
}

// `side` is +1 for a wall on the left.
Exhibit ledge(const char* label, double side, double width, double rise) {
  return {label, {}, [=](Lane& lane) {
            constexpr double height = 1.6;
            const double start = lane.stairs(0, 0, height, 8, 0.3) + 2;
            const double end = start + 5;
            lane.block(start - 2, 2, 0, height);
            const int steps = rise > 0 ? 10 : 1;
            for (int step = 0; step < steps; ++step) {
              const double top = height + rise * step / steps;
              lane.block(start + (end - start) * step / steps, (end - start) / steps, top - 0.2, top, width / 2);
            }
            const auto [low, high] = std::minmax({side * width / 2, side * Lane::half_width});
            lane.box({{low, 0, start}, {high, height + rise + 2.4, end}});
            lane.block(end, 2, 0, height + rise);
            lane.stairs(end + 2, height + rise, 0, 10, 0.3);
            lane.path({"ledge", {{0, height, start - 0.3}, {0, height + rise, end + 0.3}}});
          }};
}

Exhibit narrow_gap(double width) {
  return {fmt::format("{:.2f} m", width),
          {},
          [=](Lane& lane) {
            lane.posts(0, 3, 0, 2.6, width);
            lane.path({"wall_cling", {{0, 0, -0.3}, {0, 0, 3.3}}});
          },
          2};
}

// Up the front of a tower, and down its back.
Exhibit ladders(double height, float spacing) {
  return {fmt::format("rungs {:.2f} m apart", spacing),
          {},
          [=](Lane& lane) {
            lane.block(0, 4, 0, height);
            lane.path({"ladder", {{0, 0, 0}, {0, height, 0}}, {0, 1}, spacing});
            lane.path({"ladder", {{0, 0, 4}, {0, height, 4}}, {0, -1}, spacing});
            lane.block(6, 0.1, 0, 0.01);
          },
          2.4};
}

// A house whose roof overhangs its walls.
Exhibit house(double eave, double lip, double ridge) {
  return {fmt::format("{:.1f} m, eave {:.2f} m", lip, eave),
          {{climb}},
          [=](Lane& lane) {
            lane.block(eave, 5 - 2 * eave, 0, lip - 0.1, Lane::half_width - 0.2);
            lane.prism({{0, lip - 0.1}, {0, lip}, {2.5, ridge}, {5, lip}, {5, lip - 0.1}});
          },
          1.5};
}

Exhibit rock(const char* label, MoveKind move, std::vector<glm::dvec2> outline) {
  return {label, {{move}}, [outline = std::move(outline)](Lane& lane) { lane.prism(outline); }, 0.3};
}

std::vector<Exhibit> rocks() {
  return {rock("0.9 m, bulging", mantle, {{0.3, 0}, {0, 0.5}, {0.1, 0.9}, {0.4, 1.1}, {3.2, 1.1}, {3.6, 0}}),
          rock("2.0 m, leaning", climb, {{0, 0}, {1.15, 2}, {3.4, 2}, {3.4, 0}}),
          rock("2.2 m, stepped", climb, {{0, 0}, {0.1, 1}, {0.4, 1}, {0.6, 2.2}, {3.4, 2.2}, {3.4, 0}})};
}

// Two decks, 1.6 m high and `gap` metres apart. `span` builds what lies between them, from its start.
Exhibit crossing(std::string label, Outcome outcome, double gap, std::function<void(Lane&, double start)> span) {
  return {std::move(label), std::move(outcome), [gap, span = std::move(span)](Lane& lane) {
            lane.block(lane.stairs(0, 0, 1.6, 8, 0.3), 4, 0, 1.6);
            const double start = lane.end();
            lane.block(start + gap, 4, 0, 1.6);
            span(lane, start);
            lane.stairs(lane.end(), 1.6, 0, 8, 0.3);
          }};
}

// `side` is +1 for a wall on the left.
Exhibit wall_to_run(const char* label, double side, double gap) {
  return crossing(label, {.needs_jump = true, .jump_at = 5.7, .modes = {"wall_run"}}, gap,
                  [=](Lane& lane, double start) {
                    const auto [low, high] = std::minmax({side * 0.5, side * Lane::half_width});
                    lane.box({{low, 0, start - 0.5}, {high, 6, start + gap + 0.5}});
                  });
}

Exhibit beam(double width) {
  return crossing(fmt::format("{:.2f} m wide", width), {.modes = {"balance"}}, 5,
                  [=](Lane& lane, double start) { lane.block(start, 5, 1.4, 1.6, width / 2); });
}

Exhibit steep_slope(float degrees) {
  return {fmt::format("{}°", degrees), {.modes = {"slope_slide"}}, [=](Lane& lane) {
            constexpr double height = 9;
            lane.block(lane.stairs(0, 0, height, 30, 0.35), 1.5, 0, height);
            lane.wedge(lane.end(), height / tan_degrees(degrees), height, 0);
            lane.leave(5);
          }};
}

Exhibit pool(double depth, std::vector<MoveKind> way_out) {
  return {fmt::format("{:.1f} m deep", depth), {.moves = std::move(way_out), .modes = {"swim"}}, [=](Lane& lane) {
            const double rim = depth + 0.2;
            const int steps = static_cast<int>(rim * 4);
            lane.block(lane.stairs(0, 0, rim, steps, 0.3), 1.5, 0, rim);
            const double start = lane.end();
            lane.posts(start, 7, 0, rim, 2.5);
            lane.volume({.type = swim_volume, .centre = {0, depth / 2, start + 3.5}, .size = {2.5, depth, 7}});
            lane.block(start + 7, 2, 0, rim);
            lane.stairs(lane.end(), rim, 0, steps, 0.3);
          }};
}

std::vector<Exhibit> awkward_shapes() {
  return {
      {"too high", {.refusal = Check::height}, [](Lane& lane) { lane.block(0, 1.5, 0, 2.9); }},
      {"no room to land",
       {.refusal = Check::landing_room},
       [](Lane& lane) {
         lane.block(0, 0.3, 0, 1);
         lane.block(0.55, 0.3, 0, 3.6);
       }},
      {"opening too low", {.refusal = Check::room}, [](Lane& lane) { add_window(lane, 1, 0.9); }},
      {"post too thin", {.refusal = Check::width}, [](Lane& lane) { lane.block(0, 0.2, 0, 1, 0.1); }, 1.4},
      {"gap too long",
       {.refusal = Check::depth},
       [](Lane& lane) {
         lane.posts(0, 3.2, 0, 1, 2.4);
         lane.block(0, 3.2, 1, 3.6);
       },
       1.4},
  };
}

Exhibit ride(const char* label, const Box& shape, BodyTrack track) {
  Level body{.materials = {{label}}, .track = std::move(track)};
  body.mesh.add_box(shape);
  return {.label = label, .build = [](Lane& lane) { lane.leave(7); }, .label_height = 2.4, .body = std::move(body)};
}

std::vector<Exhibit> rides() {
  const Box deck{{-1.4, -0.15, -1.4}, {1.4, 0.1, 1.4}};
  const Point middle{0, 0, 2};
  const Point top{0, 5, 2};
  const Point back{0, 0, 6};
  return {
      ride("lift", deck, {{{0, middle}, {2, middle}, {5, top}, {6, top}, {9, middle}}, true, true}),
      ride("turntable", deck, {{{0, middle}, {8, middle, 360}}, true}),
      ride("pushing wall", {{-1.4, 0, -0.05}, {1.4, 3, 0.05}}, {{{0, back}, {3}, {6, back}}, true, true}),
  };
}

// Two like boxes, of which a volume forbids one.
std::vector<Exhibit> marked_and_unmarked() {
  const auto box = [](Lane& lane) { lane.block(0, 0.8, 0, 1); };
  return {{"1.0 m, unmarked", {{vault}}, box},
          {"in a no_traversal volume", {.refusal = Check::volume}, [=](Lane& lane) {
             box(lane);
             lane.volume({.type = "no_traversal", .centre = {0, 1, 0.4}, .size = {2 * Lane::half_width, 2, 1}});
           }}};
}

}  // namespace

std::vector<Station> stations() {
  return {
      {"Vault", 0x3F8FD9, graded(vault, {0.7, 1.0, 1.3}, [](Lane& lane, double top) { lane.block(0, 0.8, 0, top); })},
      {"Hurdle", 0xE0B23C, graded(hurdle, {0.4, 0.6, 0.8}, [](Lane& lane, double top) { add_bar(lane, 0, 0, top); })},
      {"Mantle", 0x4DB380, graded(mantle, {0.5, 0.9, 1.2}, [](Lane& lane, double top) { lane.block(0, 3, 0, top); })},

      {"Slide", 0x9A72D6, graded(slide, {0.8, 1.0, 1.3}, [](Lane& lane, double gap) { add_gate(lane, 0, 0, gap); })},
      {"Wall vault", 0x38B2C4,
       graded(wall_vault, {1.4, 1.8, 2.2}, [](Lane& lane, double top) { lane.block(0, 0.3, 0, top); })},
      {"Climb", 0x86B545, graded(climb, {1.5, 2.0, 2.4}, [](Lane& lane, double top) { lane.block(0, 3, 0, top); })},

      {"Leap", 0xD9A441, {chasm(2, 0), chasm(2.7, 0), chasm(3.4, 0.4)}},
      {"Hang",
       0x4FA6A0,
       {high_edge("jump and catch", 0, false), high_edge("shimmy round", 0, true), high_edge("feet free", 0.9, false)}},
      {"Hold to hold", 0xB56FB0, {holds(1), holds(2), holds(3)}},

      {"Window", 0x5F78D6,
       graded(vault, {0.7, 0.9, 1.1}, [](Lane& lane, double sill) { add_window(lane, sill, 1.4); })},
      {"Stairs", 0xC9B99A, {flight(0.12, 8, 0.4), flight(0.18, 9, 0.3), flight(0.3, 6, 0.4)}},
      {"Slopes", 0x7FAFA6, {slope(15, 0.8), slope(30, 1.5), slope(44, 2.2), slope(55, 3, Check::height)}},

      {"Ladder", 0xB5835A, {ladders(3, 0.25F), ladders(4.5, 0.3F), ladders(7, 0.35F)}},
      {"Ledge",
       0x6F9FC9,
       {ledge("wall on the left", 1, 0.3, 0), ledge("rising", 1, 0.4, 0.5), ledge("wall on the right", -1, 0.5, 0)}},
      {"Narrow gap", 0xA58BB8, {narrow_gap(0.45), narrow_gap(0.5), narrow_gap(0.56)}},

      {"Houses", 0xC0705A, {house(0.15, 2.1, 2.7), house(0.35, 2.3, 3.2), house(0.6, 2.4, 2.4)}},
      {"Rocks", 0x8F8A7E, rocks()},
      {"Beam", 0xC7A15B, {beam(0.12), beam(0.2), beam(0.35)}},

      {"Wall run",
       0x5B8FC7,
       {wall_to_run("jump, wall on the left", 1, 4.6), wall_to_run("wall on the right", -1, 4.6),
        wall_to_run("wider", 1, 5.2)}},
      {"Slope slide", 0x9BB05B, {steep_slope(47), steep_slope(50), steep_slope(52)}},
      {"Pool", 0x5BB7C7, {pool(1.6, {climb}), pool(2.4, {hang, hang_climb}), pool(3.2, {hang, hang_climb})}},

      {"Rooftop run",
       0xC98A62,
       {{"nine moves in a row", {{mantle, climb, hurdle, vault, mantle, slide, wall_vault, leap, roll}}, add_rooftops}},
       10},
      {"Drop and roll", 0xD67FA8, graded(roll, {3, 4.4, 6}, add_tower)},
      {"Refused", 0xD2524A, awkward_shapes()},
      {"Moving", 0xB8A042, rides(), 5},
      {"Volumes", 0xB5654F, marked_and_unmarked()},
  };
}

}  // namespace traceur::sandbox
