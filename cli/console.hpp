// The terminal, if there is one.
#pragma once

#include <cstddef>
#include <string_view>

#include "leewave/io/picture.hpp"

namespace leewave::cli {

/// The room on standard output. It has colour if it is a terminal and NO_COLOR is not set.
io::Terminal output_terminal();

/// Prints "leewave: `message`" on standard error, with flags for the options that it names.
void print_error(std::string_view message);

/// A line on standard error that is rewritten in place. Unless that is a terminal, it is silent.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { clear(); }

  void show(std::string_view text);
  void show_bar(std::size_t done, std::size_t total);
  void clear();

 private:
  bool enabled_;
  bool shown_ = false;
};

}  // namespace leewave::cli
