#include "render/gif_indices.hpp"

namespace traceur::render {
namespace {

/// Builds the table of phrases that GIF's compression is going to build, and picks for the pixels whichever of their
/// allowed colours make the longest phrases. Were the two tables to differ, the file would only be larger.
class Phrases {
 public:
  Phrases(std::span<const Choice> pixels, std::span<const Colour> palette) : pixels_(pixels), palette_(palette) {}

  std::vector<std::uint8_t> choose_indices() {
    std::vector<std::uint8_t> indices(pixels_.size());
    std::optional<std::size_t> previous;
    for (std::size_t at = 0; at < pixels_.size();) {
      if (table_.size() == max_phrases) {
        table_ = new_table();
        previous.reset();
      }
      // The last phrase with this one's first pixel is a new phrase, which this one may already use.
      Match longest;
      std::uint8_t chosen = unchanged;
      for (const std::uint8_t first : {unchanged, at > 0 ? indices[at - 1] : unchanged, pixels_[at].best}) {
        if (previous) add(*previous, first);
        if (const Match match = longest_from(first, at); match.beats(longest)) {
          longest = match;
          chosen = first;
        }
        if (previous) remove_newest();
      }
      if (previous) add(*previous, chosen);
      std::size_t phrase = longest.phrase;
      for (std::size_t i = longest.end; i > at; phrase = table_[phrase].shorter) indices[--i] = table_[phrase].last;
      previous = longest.phrase;
      at = longest.end;
    }
    return indices;
  }

 private:
  /// Of GIF's 4095 codes, two are not phrases.
  static constexpr std::size_t max_phrases = 4093;
  static constexpr std::size_t single_pixels = 256;
  /// Bounds the search for one phrase.
  static constexpr int max_steps = 2000;

  /// A node of a tree. 0 ends a list, as a single pixel is never in one.
  struct Phrase {
    std::uint8_t last = 0;
    std::size_t shorter = 0;
    std::size_t first_longer = 0;
    std::size_t next = 0;
  };
  struct Match {
    std::size_t phrase = 0;
    std::size_t end = 0;
    int error = 0;

    bool beats(const Match& other) const { return end > other.end || (end == other.end && error < other.error); }
  };

  static std::vector<Phrase> new_table() {
    std::vector<Phrase> table(single_pixels);
    for (std::size_t i = 0; i < table.size(); ++i) table[i].last = static_cast<std::uint8_t>(i);
    return table;
  }

  void add(std::size_t shorter, std::uint8_t last) {
    table_.push_back({last, shorter, 0, table_[shorter].first_longer});
    table_[shorter].first_longer = table_.size() - 1;
  }

  void remove_newest() {
    table_[table_.back().shorter].first_longer = table_.back().next;
    table_.pop_back();
  }

  Match longest_from(std::uint8_t first, std::size_t at) const {
    Match longest;
    int steps_left = max_steps;
    extend(first, {0, at}, longest, steps_left);
    // The compression never stops short of a longer phrase, so a search that was cut off has to go on.
    for (std::size_t end = at; steps_left < 0 && longest.end > end && longest.end < pixels_.size();) {
      const Match so_far = longest;
      end = so_far.end;
      steps_left = max_steps;
      extend_longer(so_far, longest, steps_left);
    }
    return longest;
  }

  void extend_longer(const Match& so_far, Match& longest, int& steps_left) const {
    for (std::size_t longer = table_[so_far.phrase].first_longer; longer != 0; longer = table_[longer].next) {
      extend(longer, so_far, longest, steps_left);
    }
  }

  void extend(std::size_t phrase, const Match& so_far, Match& longest, int& steps_left) const {
    const Choice& pixel = pixels_[so_far.end];
    const std::uint8_t index = table_[phrase].last;
    if (index == unchanged && !pixel.shown) return;
    const int error = colour_distance(pixel.wanted, index == unchanged ? *pixel.shown : palette_[index]);
    if (error > pixel.allowed) return;
    const Match match{phrase, so_far.end + 1, so_far.error + error};
    if (match.beats(longest)) longest = match;
    if (match.end < pixels_.size() && --steps_left >= 0) extend_longer(match, longest, steps_left);
  }

  std::span<const Choice> pixels_;
  std::span<const Colour> palette_;
  std::vector<Phrase> table_ = new_table();
};

}  // namespace

std::vector<std::uint8_t> choose_indices(std::span<const Choice> pixels, std::span<const Colour> palette) {
  return Phrases(pixels, palette).choose_indices();
}

}  // namespace traceur::render
