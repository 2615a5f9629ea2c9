// What every function of the C interface goes through: ids, errors and pointers. Inside this library a fault is
// thrown, and guarded() turns it into a status.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "traceur/core/result.hpp"
#include "traceur/traceur.h"

namespace traceur::capi {

/// Thrown before anything has changed. Any other exception may have left something half done.
struct Fault {
  traceur_status status;
  std::string message;
};

[[noreturn]] void refuse(traceur_status status, std::string_view subject, std::string_view cause = {});

/// For use in a catch block. It keeps the message for traceur_last_error().
traceur_status status_of_exception() noexcept;

template <typename Work>
traceur_status guarded(const Work& work) noexcept {
  try {
    work();
    return TRACEUR_OK;
  } catch (...) {
    return status_of_exception();
  }
}

template <typename T>
T taken(Result<T> result) {
  if (!result) refuse(TRACEUR_REFUSED, result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <typename T>
T& needed(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(TRACEUR_INVALID, name, " is null");
  return *pointer;
}

void check_list(const void* items, std::uint64_t count, std::uint64_t limit, const char* name);

template <typename T>
std::span<T> listed(T* items, std::uint64_t count, std::uint64_t limit, const char* name) {
  check_list(items, count, limit, name);
  return {items, static_cast<std::size_t>(count)};
}

/// Something that an id names.
struct Object {
  virtual ~Object() = default;
};

template <typename T>
struct Definition final : Object {
  explicit Definition(std::shared_ptr<const T> made) : value(std::move(made)) {}
  std::shared_ptr<const T> value;
};

/// No number is ever given twice, and none is 0.
std::uint64_t fresh_number();
/// The table of ids is this library's one piece of shared state. An id is looked up, and never followed.
void enrol(std::uint64_t id, std::shared_ptr<Object> object);
std::shared_ptr<Object> look_up(std::uint64_t id);
void strike_off(std::uint64_t id);

[[noreturn]] void refuse_stale(const char* what);

template <typename T>
std::shared_ptr<T> found(std::uint64_t id, const char* what) {
  std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(look_up(id));
  if (!object) refuse_stale(what);
  return object;
}

template <typename T>
std::uint64_t define(std::shared_ptr<const T> value) {
  const std::uint64_t id = fresh_number();
  enrol(id, std::make_shared<Definition<T>>(std::move(value)));
  return id;
}

template <typename T>
std::shared_ptr<const T> defined(std::uint64_t id, const char* what) {
  return found<Definition<T>>(id, what)->value;
}

template <typename T>
traceur_status destroy(std::uint64_t id, const char* what) {
  return guarded([&] {
    found<T>(id, what);
    strike_off(id);
  });
}

template <typename T>
traceur_status undefine(std::uint64_t id, const char* what) {
  return destroy<Definition<T>>(id, what);
}

/// Gives a variable another value until the end of a scope.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), before_(variable) { variable = value; }
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = before_; }

 private:
  T& variable_;
  T before_;
};

}  // namespace traceur::capi
