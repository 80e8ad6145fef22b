// What Leewave throws. "No route" is never among these: it is an answer, with a status.
#pragma once

#include <array>
#include <cstdint>
#include <new>
#include <stdexcept>

namespace leewave {

/// Bad input. The message says what is wrong, where, and what to do.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A distance does not fit the type that was to hold it.
class Overflow : public Error {
 public:
  using Error::Error;
};

/// A lack of memory that knows how much was needed.
class OutOfMemory : public std::bad_alloc {
 public:
  /// The message is `need`, such as "this search can take", and then the amount.
  OutOfMemory(const char* need, std::uint64_t bytes);

  const char* what() const noexcept override { return message_.data(); }

 private:
  std::array<char, 120> message_{};
};

/// A batch stopped because its `cancelled` callback said so. Its output is incomplete.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error{"cancelled"} {}
};

}  // namespace leewave
