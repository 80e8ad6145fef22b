// Which Leewave this is, and which instruction set its kernels run on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace leewave {

/// As "major.minor.patch".
std::string_view version();

/// The instruction set in use, such as "avx512", "avx2", "sse4" or "neon": the one that the
/// variable LEEWAVE_SIMD names, or else the best. Throws Error if the variable names one that is
/// not here.
std::string instruction_set();

/// Those that both this build and this processor have, best first.
std::vector<std::string> instruction_sets();

/// Switches to one of those, for the whole process. No search may be running.
void use_instruction_set(std::string_view name);

}  // namespace leewave
