// The page has no script: its filters are check boxes that the style sheet looks at, and its links are fragments.
#include <fmt/format.h>

#include <algorithm>

#include "audit/map.hpp"
#include "audit/text.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/core/text.hpp"

namespace traceur::audit {
namespace {

constexpr EnumTable<Kind, std::string_view> kind_titles{
    {Kind::trap, "Traps"}, {Kind::escape, "Escapes"}, {Kind::near_miss, "Near misses"}, {Kind::move, "Moves"}};
// In the order of `listed_moves`.
constexpr std::array<std::string_view, listed_moves.size()> move_colours{
    "#7a9a01", "#0a8f3c", "#00695c", "#1e88e5", "#1a237e", "#00acc1", "#8d6e63",
    "#ef6c00", "#7e57c2", "#4a148c", "#ad1457", "#546e7a", "#5d4037"};

constexpr std::string_view style_sheet = R"css(
* { box-sizing: border-box }
body { margin: 0; height: 100vh; display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 26rem;
       font: 14px/1.4 system-ui, sans-serif; color: #1c2128; background: #fff; overflow-wrap: anywhere }
header { grid-column: 1 / -1; padding: .5rem 1rem; border-bottom: 1px solid #c9ced6; background: #f5f6f8 }
h1 { display: inline; margin: 0 1rem 0 0; font-size: 1.2rem }
h2 { margin: 0; padding: .4rem 1rem; font-size: 1rem; background: #f5f6f8; position: sticky; top: 0 }
header p { margin: .2rem 0 0 }
header p > b { display: inline-block; min-width: 3.6rem }
header i { display: inline-block; width: 1em; height: 1em; vertical-align: -.15em }
label { margin-right: .8rem; white-space: nowrap; cursor: pointer }
input { margin: 0 .25em 0 0; vertical-align: -.1em; accent-color: var(--colour, #444) }
.warning { color: #a33b00 }
main { overflow: auto; container-type: size }
#map { position: relative; margin: auto; overflow: clip;
       width: calc(var(--zoom, 1) * min(99cqw, 99cqh * var(--shape))) }
svg { display: block }
image, #map > div { display: none }
.floors { opacity: .85; stroke-width: .3; stroke-linejoin: round; stroke-linecap: round }
.grid { stroke: #0002; vector-effect: non-scaling-stroke }
.spots path { stroke: var(--colour); stroke-width: 6; stroke-linecap: round; vector-effect: non-scaling-stroke }
.spots .move { stroke-width: calc(1.5px + var(--zoom, 1) * .5px) }
#map span, #map a { position: absolute; white-space: nowrap }
.axis { padding: 0 3px; font-size: 11px; color: #667 }
.height { translate: -50% -50%; font-size: 11px; font-weight: 600; pointer-events: none;
          text-shadow: 0 0 2px #fff, 0 0 2px #fff, 0 0 3px #fff }
.pin { translate: -50% -50%; padding: 0 4px; border: 1px solid #fff; border-radius: 9px; background: var(--colour);
       color: #fff; font: bold 11px/15px system-ui, sans-serif; text-decoration: none; scroll-margin: 35vh 25vw }
.pin.move { width: calc(6px + var(--zoom, 1) * 1px); aspect-ratio: 1; padding: 0 }
.pin.start { --colour: #111; max-width: 10em; overflow: hidden; text-overflow: ellipsis; border-radius: 2px }
.pin:target { z-index: 1; outline: 3px solid #111; outline-offset: 7px; box-shadow: 0 0 0 14px #ffe600aa }
#map .unreached { opacity: .5 }
nav { overflow: auto; border-left: 1px solid #c9ced6 }
nav ul { margin: 0; padding: 0; list-style: none }
nav li { scroll-margin: 30vh }
nav li:target { background: #fff6b0 }
nav a { display: block; padding: .3rem .8rem; border-left: 5px solid var(--colour); border-bottom: 1px solid #e6e8ec;
        color: inherit; text-decoration: none }
nav a:hover { background: #0000000d }
nav p { margin: .3rem 1rem }
small { color: #59636e }
@media (max-width: 50rem) { body { height: auto; grid-template: auto 80vh 80vh / minmax(0, 1fr) } }
)css";

std::string box(std::string_view name, std::string_view label, bool checked = true) {
  return fmt::format(R"(<label class="for-{0}"><input type="checkbox" id="show-{0}"{1}>{2}</label> )", name,
                     checked ? " checked" : "", label);
}

std::string radio(std::string_view group, std::size_t value, std::string_view label, bool checked) {
  return fmt::format(R"(<label><input type="radio" name="{0}" id="{0}{1}"{2}>{3}</label> )", group, value,
                     checked ? " checked" : "", label);
}

std::string filter_rules(const Map& map) {
  std::string css;
  const auto filter = [&](std::string_view name, std::string_view colour) {
    if (!colour.empty()) css += fmt::format(".{0}, .for-{0} {{ --colour: {1} }}\n", name, colour);
    css += fmt::format("body:has(#show-{0}:not(:checked)) .{0} {{ display: none }}\n", name);
  };
  for (std::size_t i = 0; i < listed_moves.size(); ++i) filter(listed_moves[i], move_colours[i]);
  // After those, so that a near miss has its own colour and not its move's.
  filter("trap", "#d21f1f");
  filter("escape", "#c2189b");
  filter("near_miss", "#b86e00");
  for (const std::string_view name : {"move", "unreached", "height", "floors"}) filter(name, "");
  for (std::size_t cut = 0; cut < map.cuts().size(); ++cut) {
    css += fmt::format("body:has(#cut{0}:checked) .cut{0} {{ display: inline }}\n", cut);
    for (std::size_t above = cut + 1; above < map.cuts().size(); ++above)
      css += fmt::format("body:has(#cut{}:checked) .s{} {{ display: none }}\n", cut, above);
  }
  for (const int zoom : {2, 4, 8}) css += fmt::format("body:has(#zoom{0}:checked) {{ --zoom: {0} }}\n", zoom);
  return css;
}

std::string controls(const Report& report, const Map& map) {
  std::string html = "<p><b>Show</b>";
  for (const Kind kind : all_kinds) {
    html += box(name_of(kind), fmt::format("{} ({})", kind_titles[kind], report.count(kind)));
  }
  html += box("unreached", "Findings out of reach") + box("floors", "Reached floors") + box("height", "Heights");
  html += "</p>\n<p><b>Moves</b>";
  for (const std::string_view move : listed_moves) {
    const auto count = std::ranges::count(report.findings, move, &Finding::move);
    if (count > 0) html += box(move, fmt::format("{} ({})", move, count));
  }
  html += "</p>\n<p><b>View</b>";
  for (const std::size_t zoom : {1, 2, 4, 8}) html += radio("zoom", zoom, fmt::format("{}×", zoom), zoom == 1);
  for (std::size_t cut = map.cuts().size(); cut-- > 0;) {
    const bool is_top = cut + 1 == map.cuts().size();
    html +=
        radio("cut", cut, is_top ? "All heights" : fmt::format("Below {} m", fixed_text(map.cuts()[cut], 1)), is_top);
  }
  return html + "&ensp;" + map.key() + "</p>\n";
}

std::string list(const Report& report, const Map& map) {
  std::string html;
  for (const Kind kind : all_kinds) {
    html += fmt::format("<section class=\"{}\"><h2>{}</h2>{}<ul>\n", name_of(kind), kind_titles[kind],
                        report.count(kind) == 0 ? "<p>None.</p>" : "");
    for (const Finding& finding : report.findings) {
      if (finding.kind != kind) continue;
      const std::string surface = finding.surface.empty() ? "" : ", on <bdi>" + html_text(finding.surface) + "</bdi>";
      html += fmt::format(
          "<li class=\"{0}\" id=\"{1}\"><a href=\"#at-{1}\"><b>{1}</b> <small>at {2}{3}{4}</small><br>{5}</a></li>\n",
          map.classes_of(finding), finding.id, point_text(finding.place), surface,
          finding.reachable ? "" : ", out of reach", html_text(finding.text));
    }
    html += "</ul></section>\n";
  }
  return html;
}

}  // namespace

std::string page_of(const Report& report, const Level& level, std::string_view title) {
  const Map map(report, level.mesh);
  std::string warnings;
  for (const std::string& warning : level.warnings)
    warnings += fmt::format("<p class=\"warning\">Warning: {}</p>\n", html_text(warning));
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Audit of {0}</title>
<style>{1}{2}</style>
</head>
<body>
<header><h1>Audit of <bdi>{0}</bdi></h1>A player can reach {3:.0f} m² of floor.
{4}{5}</header>
<main>{6}</main>
<nav>{7}</nav>
</body>
</html>
)",
                     html_text(title), style_sheet, filter_rules(map), report.reached_area(), warnings,
                     controls(report, map), map.html(), list(report, map));
}

}  // namespace traceur::audit
