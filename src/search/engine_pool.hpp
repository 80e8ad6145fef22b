// An engine's scratch memory takes longer to get from the system than a small query takes to
// answer. So a few engines of modest size outlive their users, and serve the next ones.
#pragma once

#include <memory>

#include "search/engine.hpp"

namespace leewave::detail {

/// An engine for one terrain, which knows nothing of any other.
class EngineLoan {
 public:
  explicit EngineLoan(const Terrain& terrain);
  EngineLoan(const EngineLoan&) = delete;
  EngineLoan& operator=(const EngineLoan&) = delete;
  ~EngineLoan();

  Engine& engine() const { return *engine_; }

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace leewave::detail
