#include "capi/boundary.hpp"

#include <atomic>
#include <mutex>
#include <new>
#include <shared_mutex>
#include <unordered_map>

#include "capi/fields.hpp"

namespace traceur::capi {
namespace {

struct Table {
  std::shared_mutex mutex;
  std::unordered_map<std::uint64_t, std::shared_ptr<Object>> objects;
};

// It is never destroyed, because a host may call while the process exits, from a finaliser.
Table& table() {
  static Table& one = *new Table;
  return one;
}

// It is not a string, so that running out of memory can be reported.
thread_local char last_error[1024];

traceur_status report(traceur_status status, std::string_view message) {
  write_text(message, last_error);
  return status;
}

}  // namespace

void refuse(traceur_status status, std::string_view subject, std::string_view cause) {
  throw Fault{status, std::string(subject).append(cause)};
}

void refuse_stale(const char* what) {
  refuse(TRACEUR_STALE, "the id names no ", std::string(what) + ": it is gone, or never was one here");
}

traceur_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Fault& fault) {
    return report(fault.status, fault.message);
  } catch (const std::bad_alloc&) {
    return report(TRACEUR_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::exception& exception) {
    return report(TRACEUR_BROKEN, exception.what());
  } catch (...) {
    return report(TRACEUR_BROKEN, "a callback threw an exception");
  }
}

void check_list(const void* items, std::uint64_t count, std::uint64_t limit, const char* name) {
  if (items == nullptr && count > 0) refuse(TRACEUR_INVALID, name, " is null, and its count is not 0");
  if (count <= limit) return;
  refuse(TRACEUR_REFUSED, name, " has " + std::to_string(count) + " items, and the limit is " + std::to_string(limit));
}

std::uint64_t fresh_number() {
  static std::atomic<std::uint64_t> count{0};
  // An odd factor keeps them distinct, and spreads them so that a stray small number names nothing.
  return (count.fetch_add(1, std::memory_order_relaxed) + 1) * 0x9E3779B97F4A7C15U;
}

void enrol(std::uint64_t id, std::shared_ptr<Object> object) {
  const std::unique_lock lock(table().mutex);
  table().objects[id] = std::move(object);
}

std::shared_ptr<Object> look_up(std::uint64_t id) {
  const std::shared_lock lock(table().mutex);
  const auto entry = table().objects.find(id);
  return entry == table().objects.end() ? nullptr : entry->second;
}

void strike_off(std::uint64_t id) {
  std::unique_lock lock(table().mutex);
  const auto entry = table().objects.extract(id);
  lock.unlock();
}

}  // namespace traceur::capi

uint32_t traceur_interface_version() { return TRACEUR_INTERFACE_VERSION; }
const char* traceur_last_error() { return traceur::capi::last_error; }
