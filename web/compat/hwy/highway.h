// Highway 1.0.3, which Debian 12 has, lacks doubles for WebAssembly, and spells out some single
// instructions lane by lane. This stands in front of its main header and adds what the kernels
// need. A release that has doubles is left alone.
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

// Each constraint below makes a better match than Highway's own.

template <typename T, size_t N>
  requires(sizeof(T) >= 4 && N * sizeof(T) == 16)
HWY_API size_t StoreMaskBits(const Simd<T, N, 0> /*tag*/, const Mask128<T, N> mask, uint8_t* bits) {
  *bits = sizeof(T) == 4 ? wasm_i32x4_bitmask(mask.raw) : wasm_i64x2_bitmask(mask.raw);
  return 1;
}

template <typename T>
  requires true
HWY_API bool AllFalse(const Full128<T> /*tag*/, const Mask128<T> mask) {
  return !wasm_v128_any_true(mask.raw);
}

/// The compiler makes this one instruction where the counts are equal.
HWY_API Vec128<uint32_t, 4> operator>>(Vec128<uint32_t, 4> words, Vec128<uint32_t, 4> counts) {
  return {(v128_t)((__u32x4)words.raw >> (__u32x4)counts.raw)};
}

template <typename T, size_t N, typename TI, size_t NI>
  requires true
HWY_API Vec128<TI, NI> TableLookupBytes(const Vec128<T, N> bytes, const Vec128<TI, NI> from) {
  return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

/// By arithmetic, so that constant indices stay constants.
HWY_API Indices128<uint32_t, 4> IndicesFromVec(Simd<uint32_t, 4, 0> /*tag*/,
                                               Vec128<uint32_t, 4> lanes) {
  const v128_t first_bytes = wasm_i32x4_mul(lanes.raw, wasm_i32x4_splat(0x04040404));
  return {wasm_i32x4_add(first_bytes, wasm_i32x4_splat(0x03020100))};
}

}  // namespace hwy::HWY_NAMESPACE

#endif
