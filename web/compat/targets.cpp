// Highway is used as headers alone, so the one function of its library that Leewave calls is here.
#include <hwy/targets.h>

#include <cstdint>

std::int64_t hwy::SupportedTargets() { return HWY_STATIC_TARGET; }
