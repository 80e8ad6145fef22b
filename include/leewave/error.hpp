// What Leewave throws. "No route" is never among these: it is an answer, with a status.
#pragma once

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

/// A batch stopped because its `cancelled` callback said so. Its output is incomplete.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error{"cancelled"} {}
};

}  // namespace leewave
