// Errors are values: the library throws nothing. A Result is a plain value, which may go to any thread.
#pragma once

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace traceur {

/// Why a call failed, as one line for a person to read.
struct Error {
  std::string message;
};

/// A `T`, or the reason why there is none.
template <typename T = void>
using Result = tl::expected<T, Error>;

/// Converts to a Result of any type.
inline tl::unexpected<Error> fail(std::string message) { return tl::unexpected<Error>(Error{std::move(message)}); }

}  // namespace traceur
