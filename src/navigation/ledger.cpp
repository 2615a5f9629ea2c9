#include "navigation/ledger.hpp"

#include <algorithm>

namespace traceur {
namespace {

bool comes_first(const Ledger::Entry& a, const Ledger::Entry& b) { return a.piece < b.piece; }

// The piece's entry, or where that would go.
auto place_of(auto& entries, const Piece& piece) {
  return std::lower_bound(entries.begin(), entries.end(), Ledger::Entry{piece}, comes_first);
}

auto entry_for(Vector<Ledger::Entry>& entries, const Piece& piece) {
  const auto place = place_of(entries, piece);
  return place != entries.end() && place->piece == piece ? place : entries.insert(place, {piece});
}

}  // namespace

const Ledger::Entry* Ledger::find(const Piece& piece) const {
  const auto place = place_of(entries, piece);
  return place != entries.end() && place->piece == piece && place->made ? &*place : nullptr;
}

bool Ledger::is_ordered(const Piece& piece) const {
  const auto place = place_of(entries, piece);
  return place != entries.end() && place->piece == piece && place->ordered;
}

void Ledger::order(const Piece& piece, std::uint32_t character) {
  Entry& entry = *entry_for(entries, piece);
  if (!entry.ordered) jobs.push_back({piece, character});
  entry.ordered = true;
}

void Ledger::finish(const Piece& piece, std::uint64_t shape, std::uint64_t tick) {
  *entry_for(entries, piece) = {piece, false, true, tick, shape};
}

void Ledger::cancel(const Piece& piece) {
  const auto entry = entry_for(entries, piece);
  entry->ordered = false;
  if (!entry->made) entries.erase(entry);
}

void Ledger::enter(std::span<const Entry> made) {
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
