#include "search/engine_pool.hpp"

#include <array>
#include <atomic>

namespace leewave::detail {
namespace {

constexpr std::size_t kMostSpareBytes = std::size_t{12} << 20;

/// Never destroyed, since a Searcher may be a static object too.
constinit std::array<std::atomic<Engine*>, 4> spare_engines{};

}  // namespace

EngineLoan::EngineLoan(const Terrain& terrain) {
  for (auto& spare : spare_engines) {
    engine_.reset(spare.exchange(nullptr));
    if (!engine_) continue;
    engine_->switch_to(terrain);
    return;
  }
  engine_ = std::make_unique<Engine>(terrain);
}

EngineLoan::~EngineLoan() {
  engine_->forget_regions();
  if (engine_->memory() > kMostSpareBytes) return;
  for (auto& spare : spare_engines) {
    engine_.reset(spare.exchange(engine_.release()));
    if (!engine_) return;
  }
}

}  // namespace leewave::detail
