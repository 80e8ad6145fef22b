// Highway 1.0.3, which Debian 12 has, lacks doubles for WebAssembly. This stands in front of its
// main header, and adds the operations on them that the kernels use. A newer release needs none.
#include_next <hwy/highway.h>

#if HWY_TARGET == HWY_WASM && !HWY_HAVE_FLOAT64 && !defined(LEEWAVE_DOUBLE_OPERATION)

namespace hwy::HWY_NAMESPACE {

template <size_t N>
using Doubles = Vec128<double, N>;

template <size_t N>
HWY_API Doubles<N> Set(Simd<double, N, 0> /*tag*/, double value) {
  return {wasm_f64x2_splat(value)};
}

#define LEEWAVE_DOUBLE_OPERATION(Result, name, instruction)    \
  template <size_t N>                                          \
  HWY_API Result<double, N> name(Doubles<N> a, Doubles<N> b) { \
    return {wasm_f64x2_##instruction(a.raw, b.raw)};           \
  }
LEEWAVE_DOUBLE_OPERATION(Vec128, operator+, add)
LEEWAVE_DOUBLE_OPERATION(Vec128, operator-, sub)
LEEWAVE_DOUBLE_OPERATION(Vec128, operator*, mul)
LEEWAVE_DOUBLE_OPERATION(Vec128, Min, pmin)
LEEWAVE_DOUBLE_OPERATION(Vec128, Max, pmax)
LEEWAVE_DOUBLE_OPERATION(Mask128, operator==, eq)
LEEWAVE_DOUBLE_OPERATION(Mask128, operator!=, ne)
LEEWAVE_DOUBLE_OPERATION(Mask128, operator>, gt)
LEEWAVE_DOUBLE_OPERATION(Mask128, operator>=, ge)

template <size_t N>
HWY_API Vec128<float, N> DemoteTo(Simd<float, N, 0> /*tag*/, Doubles<N> doubles) {
  return {wasm_f32x4_demote_f64x2_zero(doubles.raw)};
}

/// Highway's own compiles for doubles, but takes their bits for an integer.
template <size_t N>
HWY_API double GetLane(Doubles<N> doubles) {
  return wasm_f64x2_extract_lane(doubles.raw, 0);
}

}  // namespace hwy::HWY_NAMESPACE

#endif
