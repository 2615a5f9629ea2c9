#include "navigation/mesh/build_queue.hpp"

#include <algorithm>

namespace traceur {
namespace {

bool comes_first(const NavBuildQueue::Entry& a, const NavBuildQueue::Entry& b) { return a.piece < b.piece; }

// The piece's entry, or where that would go.
auto place_of(auto& entries, const BuildItem& piece) {
  return std::lower_bound(entries.begin(), entries.end(), NavBuildQueue::Entry{piece}, comes_first);
}

auto entry_for(Vector<NavBuildQueue::Entry>& entries, const BuildItem& piece) {
  const auto place = place_of(entries, piece);
  return place != entries.end() && place->piece == piece ? place : entries.insert(place, {piece});
}

}  // namespace

const NavBuildQueue::Entry* NavBuildQueue::find(const BuildItem& piece) const {
  const auto place = place_of(entries, piece);
  return place != entries.end() && place->piece == piece && place->made ? &*place : nullptr;
}

bool NavBuildQueue::is_ordered(const BuildItem& piece) const {
  const auto place = place_of(entries, piece);
  return place != entries.end() && place->piece == piece && place->ordered;
}

void NavBuildQueue::order(const BuildItem& piece, std::uint32_t character) {
  Entry& entry = *entry_for(entries, piece);
  if (!entry.ordered) jobs.push_back({piece, character});
  entry.ordered = true;
}

void NavBuildQueue::finish(const BuildItem& piece, std::uint64_t shape, std::uint64_t tick) {
  *entry_for(entries, piece) = {piece, false, true, tick, shape};
}

void NavBuildQueue::cancel(const BuildItem& piece) {
  const auto entry = entry_for(entries, piece);
  entry->ordered = false;
  if (!entry->made) entries.erase(entry);
}

void NavBuildQueue::enter(std::span<const Entry> made) {
  const std::size_t known = entries.size();
  for (const Entry& entry : made) {
    std::span<Entry> old(entries.data(), known);
    if (const auto place = place_of(old, entry.piece); place != old.end() && place->piece == entry.piece) {
      *place = entry;
    } else {
      entries.push_back(entry);
    }
  }
  std::ranges::sort(entries, comes_first);
  std::erase_if(jobs, [this](const Job& job) { return !is_ordered(job.piece); });
}

}  // namespace traceur
