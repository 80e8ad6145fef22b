// Ctrl-C. It ends the program at once, except where there is something to finish first.
#pragma once

namespace leewave::cli {

/// While one of these lives, Ctrl-C or a request to terminate only makes interrupted() true: a
/// search then hands back what it has, and a file is still written whole.
class DeferInterrupt {
 public:
  DeferInterrupt();
  DeferInterrupt(const DeferInterrupt&) = delete;
  DeferInterrupt& operator=(const DeferInterrupt&) = delete;
  ~DeferInterrupt();

 private:
  using Handler = void (*)(int);
  Handler on_interrupt_;
  Handler on_terminate_;
};

bool interrupted();

}  // namespace leewave::cli
