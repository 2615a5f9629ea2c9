#include "traceur/core/memory.hpp"

#include <cstdlib>
#include <new>

namespace traceur {
namespace {

// It lies just before a Hosted object.
struct alignas(std::max_align_t) Receipt {
  Allocator* host;
  std::size_t size;
};

}  // namespace

void* allocate_from(Allocator* host, std::size_t size, std::size_t alignment) {
  if (host == nullptr) {
    if (alignment <= alignof(std::max_align_t)) return ::operator new(size);
    return ::operator new (size, std::align_val_t{alignment});
  }
  void* memory = host->allocate(size == 0 ? 1 : size, alignment);
  if (memory == nullptr) std::abort();
  return memory;
}

void give_back(Allocator* host, void* memory, std::size_t size, std::size_t alignment) {
  if (host != nullptr) {
    host->deallocate(memory, size == 0 ? 1 : size, alignment);
  } else if (alignment <= alignof(std::max_align_t)) {
    ::operator delete(memory);
  } else {
    ::operator delete (memory, std::align_val_t{alignment});
  }
}

void* Hosted::operator new(std::size_t size, Allocator* host) {
  const std::size_t whole = sizeof(Receipt) + size;
  return ::new (allocate_from(host, whole, alignof(Receipt))) Receipt{host, whole} + 1;
}

void Hosted::operator delete(void* object, Allocator*) { operator delete(object); }

void Hosted::operator delete(void* object) {
  if (object == nullptr) return;
  Receipt* receipt = static_cast<Receipt*>(object) - 1;
  give_back(receipt->host, receipt, receipt->size, alignof(Receipt));
}

}  // namespace traceur
