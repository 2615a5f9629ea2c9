#include "world/separation.hpp"

#include <algorithm>

#include "world/character_contact.hpp"

namespace traceur {
namespace {

// Parting two may push one into a third. What is left after this many rounds waits for the next tick.
constexpr int max_rounds = 6;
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

void Separation::fill_grid(const MovementSystem& movement) {
  discs_.clear();
  grid_.clear();
  double reaches = 0;
  for (const Character& character : movement.state.characters) {
    if (!takes_up_room(character) || is_heaped_[character.id.index] != 0) continue;
    const Capsule& shape = character.shape;
    const Point start = starts_[character.id.index];
    const Vec3 half_way = Vec3(character.motion.position - start) / 2.0F;
    const Point centre = start + Point(half_way + (shape.a + shape.b) / 2.0F);
    const float reach = shape.radius + glm::length(flat(shape.a - shape.b)) / 2 + glm::length(flat(half_way));
    grid_.add(centre, static_cast<std::uint32_t>(discs_.size()));
    discs_.push_back({centre, reach, character.id.index});
    reaches += reach;
  }
  // Twice the width of a usual disc, which then looks into four cells.
  grid_.index(4 * reaches / static_cast<double>(std::max<std::size_t>(discs_.size(), 1)));
}

// Each pair of discs that overlap is visited once, from the larger. It stops when `visit` returns false.
template <typename Visit>
void Separation::for_each_neighbour(const Disc& disc, const Visit& visit) const {
  grid_.for_each_near(disc.centre, 2.0 * disc.reach, [&](std::uint32_t number) {
    const Disc& other = discs_[number];
    const bool smaller = other.reach != disc.reach ? other.reach < disc.reach : other.character > disc.character;
    const Point between = other.centre - disc.centre;
    const double both = disc.reach + other.reach;
    return !smaller || between.x * between.x + between.z * between.z >= both * both || visit(other);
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
  bool any_moved = true;
  for (int round = 0; round < max_rounds && any_moved; ++round) {
    fill_grid(movement);
    any_moved = false;
    for (const Disc& disc : discs_) {
      int contacts = 0;
      int tried = 0;
      for_each_neighbour(disc, [&](const Disc& other) {
        if (++tried == contacts_in_a_heap + 1 && round == 0 && is_in_heap(disc)) {
          is_heaped_[disc.character] = 1;
          return false;
        }
        const auto [first, second] = std::minmax(disc.character, other.character);
        if (std::max(moved_in_[first], moved_in_[second]) < round) return true;
        if (!part(movement, party(first), party(second))) return true;
        moved_in_[first] = moved_in_[second] = static_cast<std::uint8_t>(round + 1);
        any_moved = true;
        return ++contacts < max_contacts;
      });
    }
  }
}

}  // namespace traceur
