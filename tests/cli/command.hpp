// Runs the command, in a folder of its own.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "../io/reading.hpp"

namespace leewave::io {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

class Command : public ::testing::Test {
 protected:
  Command() {
    std::filesystem::create_directory_symlink(source_file("examples"), folder / "examples");
    folder.write("lee.txt",
                 "1111100111\n0111110101\n0010111001\n1011101101\n0001000101\n"
                 "1011100110\n0000100101\n0111111100\n1111100111\n0010011001\n");
  }

  /// Runs a line of shell in the folder.
  Outcome run(const std::string& line) const {
    const Scratch streams;
    const std::string script = "cd '" + folder.path().string() +
                               "' && PATH='" LEEWAVE_COMMAND_DIR "':$PATH && { " + line +
                               "\n} </dev/null >'" + (streams / "out").string() + "' 2>'" +
                               (streams / "err").string() + "'";
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), read_file(streams / "out"), read_file(streams / "err")};
  }

  /// Bad input is told on standard error alone; any other outcome, on standard output.
  void expect(const std::string& line, int code, std::string_view part) const {
    const Outcome outcome = run(line);
    EXPECT_EQ(outcome.code, code) << line << '\n' << outcome.err;
    EXPECT_TRUE(says(code == 2 ? outcome.err : outcome.out, part)) << line;
  }

  /// The same line, with a terminal for its output.
  Outcome run_on_terminal(const std::string& line) const {
    return run("TERM=xterm script -qec '" + line + "' /dev/null");
  }

  Scratch folder;
};

}  // namespace leewave::io
