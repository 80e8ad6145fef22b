// Makes each MemoryError say how much was asked for. The linker's --wrap sends this module's calls
// of operator new here, and leaves the rest of the process alone.
#include <cstddef>
#include <new>

#include "leewave/error.hpp"

#define LEEWAVE_WRAP_NEW(symbol, parameters, arguments)               \
  extern "C" void* __real_##symbol parameters;                        \
  extern "C" [[gnu::used]] void* __wrap_##symbol parameters {         \
    try {                                                             \
      return __real_##symbol arguments;                               \
    } catch (const std::bad_alloc&) {                                 \
      throw leewave::OutOfMemory{"this call needs a further", bytes}; \
    }                                                                 \
  }

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
LEEWAVE_WRAP_NEW(_Znwm, (std::size_t bytes), (bytes))
LEEWAVE_WRAP_NEW(_Znam, (std::size_t bytes), (bytes))
LEEWAVE_WRAP_NEW(_ZnwmSt11align_val_t, (std::size_t bytes, std::align_val_t to), (bytes, to))
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
