// The map of an audit's page: the level in grey, and over it the floors that can be reached, and the findings.
#pragma once

#include "audit/relief.hpp"
#include "traceur/io/audit.hpp"

namespace traceur::audit {

class Map {
 public:
  /// Both must outlive it.
  Map(const Report& report, const Mesh& mesh);

  /// Heights at which the level is cut open, to show floors that have something over them. The last shows every floor.
  std::span<const double> cuts() const { return cuts_; }
  /// Those that the page's filters go by.
  std::string classes_of(const Finding& finding) const;
  std::string html() const;
  /// The colours of heights.
  std::string key() const;

 private:
  void choose_cuts();
  /// The first cut that shows a floor at that height.
  std::size_t storey_of(double height) const;
  /// As a path's coordinates, and as the style of an element that lies there.
  std::string at(Point place) const;
  std::string style_at(Point place) const;
  std::string floors() const;
  std::string spots() const;
  /// Of the floors that can be seen in `relief`.
  std::string heights(const Relief& relief) const;
  std::string pins() const;

  const Report& report_;
  const Mesh& mesh_;
  /// The heights are those of the floors that were reached.
  Box region_;
  std::vector<double> cuts_;
};

}  // namespace traceur::audit
