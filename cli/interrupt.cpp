#include "interrupt.hpp"

#include <atomic>
#include <csignal>

namespace leewave::cli {
namespace {

std::atomic<bool> interrupt_seen{false};

void note_interrupt(int /*signal*/) { interrupt_seen = true; }

}  // namespace

DeferInterrupt::DeferInterrupt()
    : on_interrupt_{std::signal(SIGINT, note_interrupt)},
      on_terminate_{std::signal(SIGTERM, note_interrupt)} {}

DeferInterrupt::~DeferInterrupt() {
  std::signal(SIGINT, on_interrupt_);
  std::signal(SIGTERM, on_terminate_);
}

bool interrupted() { return interrupt_seen; }

}  // namespace leewave::cli
