#include "report.hpp"

#include <fmt/format.h>

#include "cli/statistics.hpp"

namespace traceur::bench {
namespace {

// A coarse clock can make a tick seem free.
double cost_of(const Lap& lap) { return std::max(cli::median(lap.microseconds), 1e-6); }
double worst_of(const Lap& lap) { return cli::percentile(lap.microseconds, 100); }
double rare_of(const Lap& lap) { return cli::percentile(lap.microseconds, 99); }

// How many times as dear the first row of each pair is as the second, for the pairs that were both run.
Figures ratios_of(const BenchReport& report) {
  std::vector<std::pair<std::string, std::string>> pairs{
      {"bullet", "controller"},      {"bullet", "pose"},   {"jolt", "controller"},       {"jolt", "whole"},
      {"one_thread", "two_threads"}, {"ozz", "animation"}, {"behaviortree_cpp", "tree"}, {"traverse", "controller"},
      {"rollback", "hundred"}};
  const auto find = [&](const std::string& name) { return std::ranges::find(report.laps, name, &Lap::name); };
  if (const auto part = find("part"); part != report.laps.end()) {
    const std::string same_crowd = fmt::format("city_{}", part->characters);
    pairs.emplace_back(same_crowd, "part");
    pairs.emplace_back(fmt::format("city_{}", 10 * part->characters), same_crowd);
  }
  Figures ratios;
  for (const auto& [dear, cheap] : pairs) {
    if (find(dear) == report.laps.end() || find(cheap) == report.laps.end()) continue;
    ratios.emplace_back(fmt::format("{}/{}", dear, cheap), cost_of(*find(dear)) / cost_of(*find(cheap)));
  }
  // Hitches: the worst tick of one row, over the worst or the median of another.
  for (const auto& [dear, cheap, measure] :
       {std::tuple("doors", "patrols", &worst_of), std::tuple("boxes", "patrols", &worst_of),
        std::tuple("heap", "colliding", &cost_of)}) {
    if (find(dear) != report.laps.end() && find(cheap) != report.laps.end())
      ratios.emplace_back(fmt::format("worst_{}/{}{}", dear, measure == &worst_of ? "worst_" : "", cheap),
                          worst_of(*find(dear)) / measure(*find(cheap)));
  }
  return ratios;
}

template <typename Measure>
Figures column(const BenchReport& report, Measure measure) {
  Figures figures;
  for (const Lap& lap : report.laps) {
    if (const std::optional<double> figure = std::invoke(measure, lap)) figures.emplace_back(lap.name, *figure);
  }
  return figures;
}

// Every name and text in a report is the program's own, and needs no escaping.
template <typename Entries, typename Write>
std::string json_object(const Entries& entries, Write write) {
  std::string text;
  for (const auto& [key, value] : entries)
    text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ", ", key, write(value));
  return "{" + text + "}";
}

std::string json_figures(const Figures& figures) {
  return json_object(figures, [](double value) { return fmt::format("{:.6g}", value); });
}

std::string listed(const Figures& figures, std::string_view title) {
  std::string text;
  for (const auto& [name, value] : figures) {
    text += fmt::format("  {:<30}{:>12.{}f}\n", name, value, value >= 100 || value == std::floor(value) ? 0 : 2);
  }
  return text.empty() ? text : fmt::format("\n{}\n{}", title, text);
}

}  // namespace

std::string bench_json(const BenchReport& report) {
  std::string text;
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format("{}\n  \"{}\": {}", text.empty() ? "{" : ",", key, value);
  };
  for (const auto& [key, value] : report.settings) add(key, value);
  add("microseconds", json_figures(column(report, cost_of)));
  add("percentile_99", json_figures(column(report, rare_of)));
  add("worst", json_figures(column(report, worst_of)));
  add("ratios", json_figures(ratios_of(report)));
  add("metres", json_figures(column(report, &Lap::metres)));
  add("moves", json_figures(column(report, &Lap::moves)));
  add("put_back", json_figures(column(report, &Lap::put_back)));
  add("bytes", json_figures(report.bytes));
  add("checks", json_object(report.checks, [](const std::string& check) { return '"' + check + '"'; }));
  std::vector<std::pair<std::string, std::string>> details;
  for (const Lap& lap : report.laps) {
    if (!lap.details.empty()) details.emplace_back(lap.name, json_object(lap.details, json_figures));
  }
  add("details", json_object(details, std::identity()));
  return text + "\n}\n";
}

std::string bench_text(const BenchReport& report) {
  std::string text = report.level + ":";
  for (const auto& [key, value] : report.settings)
    text += fmt::format("{} {} {}", text.back() == ':' ? "" : ",", key, value);
  text += "\n\n";
  const auto add_row = [&](const auto&... cells) {
    text += fmt::format("{:<18}{:>9}{:>9}{:>9}{:>11}{:>9}{:>8}{:>10}\n", cells...);
  };
  const auto shown = [](std::optional<double> value, int places) {
    return value ? fmt::format("{:.{}f}", *value, places) : "-";
  };
  add_row("", "median", "99th", "worst", "ms a tick", "metres", "moves", "put back");
  for (const Lap& lap : report.laps) {
    add_row(lap.name, shown(cost_of(lap), 3), shown(rare_of(lap), 3), shown(worst_of(lap), 3),
            shown(cost_of(lap) * static_cast<double>(lap.characters) / 1000, 2), shown(lap.metres, 1),
            shown(lap.moves, 2), shown(lap.put_back, 0));
  }
  text +=
      "The first three are microseconds for one character. Metres and moves: what one did. Put back: falls off the "
      "level.\n";
  text += listed(ratios_of(report), "Ratios, of the medians unless they say");
  text += listed(report.bytes, "Bytes for one character");
  for (const Lap& lap : report.laps) {
    if (lap.name != "whole" && lap.name != "cold") continue;
    for (const auto& [table, figures] : lap.details) text += listed(figures, fmt::format("{}: {}", lap.name, table));
  }
  if (!report.checks.empty()) text += "\n";
  for (const auto& [peer, check] : report.checks) text += fmt::format("{}: {}\n", peer, check);
  return text;
}

}  // namespace traceur::bench
