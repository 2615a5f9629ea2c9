// Containers and objects whose memory is the host's. With a null Allocator, it is the ordinary heap's.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "traceur/core/host.hpp"

namespace traceur {

void* allocate_from(Allocator* host, std::size_t size, std::size_t alignment);
void give_back(Allocator* host, void* memory, std::size_t size, std::size_t alignment);

/// A container that is moved takes its host along, and one that is assigned a copy keeps its own. A new copy uses the
/// heap, because it may outlive the host, as a Snapshot does.
template <typename T>
struct HostAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  HostAllocator() = default;
  HostAllocator(Allocator* from) : host(from) {}
  template <typename Other>
  HostAllocator(const HostAllocator<Other>& other) : host(other.host) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_from(host, count * sizeof(T), alignof(T))); }
  void deallocate(T* memory, std::size_t count) { give_back(host, memory, count * sizeof(T), alignof(T)); }
  HostAllocator select_on_container_copy_construction() const { return {}; }
  template <typename Other>
  bool operator==(const HostAllocator<Other>& other) const {
    return host == other.host;
  }

  Allocator* host = nullptr;
};

template <typename T>
using Vector = std::vector<T, HostAllocator<T>>;
/// The order of its entries depends on the standard library, and must not reach a result.
template <typename Key, typename Value, typename Hash = std::hash<Key>>
using HashMap = std::unordered_map<Key, Value, Hash, std::equal_to<>, HostAllocator<std::pair<const Key, Value>>>;

/// Moves `vector` into `host`'s memory, unless it is there.
template <typename T>
void rehome(Vector<T>& vector, Allocator* host) {
  if (vector.get_allocator().host != host) vector = Vector<T>(std::move(vector), HostAllocator<T>(host));
}

/// For an object that make_hosted() makes. It remembers its host, so that a plain unique_ptr can own it.
struct Hosted {
  static void* operator new(std::size_t size, Allocator* host);
  static void operator delete(void* object, Allocator* host);
  static void operator delete(void* object);
};

template <typename T, typename... Arguments>
std::unique_ptr<T> make_hosted(Allocator* host, Arguments&&... arguments) {
  static_assert(std::is_base_of_v<Hosted, T> && alignof(T) <= alignof(std::max_align_t));
  return std::unique_ptr<T>(new (host) T(std::forward<Arguments>(arguments)...));
}

template <typename T, typename... Arguments>
std::shared_ptr<T> share_hosted(Allocator* host, Arguments&&... arguments) {
  return std::allocate_shared<T>(HostAllocator<T>(host), std::forward<Arguments>(arguments)...);
}

}  // namespace traceur
