// Chooses the instruction set at run time. A kernel file includes this before any Highway header,
// exports its entry points with HWY_EXPORT, and calls them through LEEWAVE_DISPATCH.
#pragma once

// The kernels keep vectors in arrays, which needs their size at compile time, so SVE and RVV
// machines run NEON or plain code. Further x86 levels would add code and little speed.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | (HWY_AVX3 - 1))
#endif

#include <hwy/targets.h>

#include <cstddef>

namespace leewave::detail {

/// The entry in Highway's dispatch tables for the instruction set in use.
std::size_t dispatch_index();

}  // namespace leewave::detail

#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
#define LEEWAVE_DISPATCH(name) (&HWY_STATIC_DISPATCH(name))
#else
#define LEEWAVE_DISPATCH(name) (HWY_DISPATCH_TABLE(name)[::leewave::detail::dispatch_index()])
#endif
