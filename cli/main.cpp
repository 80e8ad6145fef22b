#include <cerrno>
#include <csignal>
#include <iostream>

#include "arguments.hpp"
#include "console.hpp"
#include "interrupt.hpp"

namespace leewave::cli {
namespace {

ExitCode run(int argc, char** argv) {
  ExitCode code = ExitCode::bad_input;
  try {
    const std::optional<Arguments> arguments = parse_arguments(argc, argv);
    code = arguments ? arguments->command(*arguments) : ExitCode::success;
  } catch (const Cancelled&) {
    code = ExitCode::cut_short;
  } catch (const std::bad_alloc&) {
    print_error("there is not enough memory; try a smaller map, or a lower --memory-limit");
    code = ExitCode::cut_short;
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  if (!std::cout.flush()) {
    // A reader that has gone, such as `head`, wants no message.
    if (errno != EPIPE) print_error("cannot write to standard output; is the disk full?");
    code = ExitCode::bad_input;
  }
  return interrupted() ? ExitCode::interrupted : code;
}

}  // namespace
}  // namespace leewave::cli

int main(int argc, char** argv) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // a file past the user's limit then fails like a full disk
#endif
  std::ios::sync_with_stdio(false);
  return static_cast<int>(leewave::cli::run(argc, argv));
}
