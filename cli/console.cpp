#include "console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "flags.hpp"
#include "leewave/io/words.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace leewave::cli {
namespace {

constexpr int kStandardOutput = 1;
constexpr int kStandardError = 2;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool takes_escapes(int descriptor) { return isatty(descriptor) != 0 && variable("TERM") != "dumb"; }

io::Terminal room_on([[maybe_unused]] int descriptor) {
  io::Terminal terminal;
#ifndef _WIN32
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    terminal.columns = size.ws_col;
    terminal.rows = std::max<int>(size.ws_row, terminal.rows);  // a little scrolling does no harm
  }
#endif
  return terminal;
}

}  // namespace

io::Terminal output_terminal() {
  io::Terminal terminal = room_on(kStandardOutput);
  terminal.colour = takes_escapes(kStandardOutput) && variable("NO_COLOR").empty();
  return terminal;
}

void print_error(std::string_view message) {
  std::cerr << fmt::format("leewave: {}\n", io::printable(with_flags(std::string{message})));
}

StatusLine::StatusLine() : enabled_{takes_escapes(kStandardError)} {}

void StatusLine::show(std::string_view text) {
  if (!enabled_) return;
  std::cerr << fmt::format("\r{}\x1b[K", text.substr(0, room_on(kStandardError).columns - 1));
  shown_ = true;
}

void StatusLine::show_bar(std::size_t done, std::size_t total) {
  constexpr std::size_t kWidth = 30;
  show(fmt::format("[{:<{}}] {} of {}", std::string(done * kWidth / total, '#'), kWidth, done,
                   total));
}

void StatusLine::clear() {
  if (shown_) std::cerr << "\r\x1b[K";
  shown_ = false;
}

}  // namespace leewave::cli
