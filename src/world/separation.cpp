#include "world/separation.hpp"

#include <algorithm>

#include "world/character_contact.hpp"

namespace traceur {
namespace {

// Parting two may push one into a third. What is left after this many rounds waits for the next tick.
constexpr int max_rounds = 6;
// Nor does a round begin after this many partings, and so many more for each character. Only a packed crowd has them.
constexpr std::size_t least_partings = 1000;
constexpr std::size_t partings_each = 2;
// A character parts from at most this many others in a round.
constexpr int max_contacts = 12;
// One that has more neighbours than can stand round it is in a heap. It has one round and fewer contacts, which keeps
// the cost of a heap linear.
constexpr int most_neighbours = 16;
constexpr int contacts_in_a_heap = 2;

}  // namespace

void Separation::provide_for(std::size_t characters) {
  starts_.resize(characters);
  strides_.resize(characters);
  moved_in_.resize(characters);
  is_heaped_.resize(characters);
  discs_.reserve(starts_.capacity());
  grid_.provide_for(starts_.capacity());
}

Separation::Disc Separation::disc_of(const Character& character) const {
  const Capsule& shape = character.shape;
  const Point start = starts_[character.id.index];
  const Vec3 half_way = Vec3(character.motion.position - start) / 2.0F;
  return {start + Point(half_way + (shape.a + shape.b) / 2.0F),
          shape.radius + glm::length(flat(shape.a - shape.b)) / 2 + glm::length(flat(half_way)), character.id.index};
}

void Separation::fill_grid() {
  grid_.clear();
  double reaches = 0;
  widest_ = 0;
  for (std::uint32_t number = 0; number < discs_.size(); ++number) {
    grid_.add(discs_[number].centre, number);
    reaches += discs_[number].reach;
    widest_ = std::max(widest_, discs_[number].reach);
  }
  // Twice the width of a usual disc, which then looks into four cells.
  grid_.index(4 * reaches / static_cast<double>(std::max<std::size_t>(discs_.size(), 1)));
}

// Each pair of discs that overlap is visited once: from the larger, or from the one that is unsettled if the other is
// not. It stops when `visit` returns false.
template <typename Visit>
void Separation::for_each_neighbour(const Disc& disc, bool all_unsettled, const Visit& visit) const {
  grid_.for_each_near(
      disc.centre, double{disc.reach} + (all_unsettled ? disc.reach : widest_), [&](std::uint32_t number) {
        const Disc& other = discs_[number];
        const bool smaller = other.reach != disc.reach ? other.reach < disc.reach : other.character > disc.character;
        const Point between = other.centre - disc.centre;
        const double both = disc.reach + other.reach;
        return (!smaller && other.unsettled) || between.x * between.x + between.z * between.z >= both * both ||
               visit(other);
      });
}

bool Separation::is_in_heap(const Disc& disc) const {
  int neighbours = 0;
  grid_.for_each_near(disc.centre, 2.0 * disc.reach, [&](std::uint32_t number) {
    return std::abs(discs_[number].centre.y - disc.centre.y) > 2 * disc.reach || ++neighbours <= most_neighbours;
  });
  return neighbours > most_neighbours;
}

void Separation::run(MovementSystem& movement) {
  Vector<Character>& characters = movement.state.characters;
  const auto party = [&](std::uint32_t index) {
    Character& character = characters[index];
    if (moved_in_[index] == 0) strides_[index] = Vec3(character.motion.position - starts_[index]);
    return Party{character, starts_[index], strides_[index]};
  };
  std::ranges::fill(moved_in_, 0);
  std::ranges::fill(is_heaped_, 0);
  discs_.clear();
  for (const Character& character : characters) {
    if (takes_up_room(character)) discs_.push_back(disc_of(character));
  }
  const std::size_t most_partings = least_partings + partings_each * discs_.size();
  std::size_t partings = 0;
  bool any_moved = true;
  for (int round = 0; round < max_rounds && any_moved && partings < most_partings; ++round) {
    std::erase_if(discs_, [this](const Disc& disc) { return is_heaped_[disc.character] != 0; });
    for (Disc& disc : discs_) {
      disc.unsettled = moved_in_[disc.character] == round;
      if (disc.unsettled && round > 0) disc = disc_of(characters[disc.character]);
    }
    fill_grid();
    any_moved = false;
    for (const Disc& disc : discs_) {
      if (!disc.unsettled) continue;
      int contacts = 0;
      int tried = 0;
      for_each_neighbour(disc, round == 0, [&](const Disc& other) {
        if (++tried == contacts_in_a_heap + 1 && round == 0 && is_in_heap(disc)) {
          is_heaped_[disc.character] = 1;
          return false;
        }
        const auto [first, second] = std::minmax(disc.character, other.character);
        if (!part(movement, party(first), party(second))) return true;
        moved_in_[first] = moved_in_[second] = static_cast<std::uint8_t>(round + 1);
        any_moved = true;
        ++partings;
        return ++contacts < max_contacts;
      });
    }
  }
}

}  // namespace traceur
