// A full disk, a closed pipe and Ctrl-C. None may leave a file half written.
#include "command.hpp"

namespace leewave::io {
namespace {

class Ending : public Command {
 protected:
  Ending() { folder.write("long.txt", '@' + std::string(200'000, '.')); }
};

TEST_F(Ending, AFullDiskLeavesEachKindOfFileAsItWas) {
  for (const std::string words : {"field -o a.csv", "field -o a.npy", "convert -o a.json",
                                  "info --draw a.png", "field --draw a.svg"}) {
    const std::string name = words.substr(words.rfind(' ') + 1);
    folder.write(name, "old");
    const auto before = folder.names();
    expect("ulimit -f 1; leewave " + words + " long.txt", 2, name + ": cannot write it");
    EXPECT_EQ(read_file(folder / name), "old");
    EXPECT_EQ(folder.names(), before);
  }
}

TEST_F(Ending, AFullDiskUnderStandardOutputIsAnError) {
  expect("ulimit -f 8; leewave field long.txt --json >out.json", 2, "standard output");
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  for (const std::string command : {"path", "field", "solve", "check", "info", "convert"}) {
    expect("leewave " + command + " examples/maze.txt >/dev/full", 2, "is the disk full?");
  }
}

TEST_F(Ending, AClosedPipeGetsNoMessageAndSparesTheFiles) {
  for (const std::string before : {"", "trap '' PIPE; "}) {
    const Outcome outcome = run(before + "leewave field long.txt --json -o a.csv | head -c 1");
    EXPECT_EQ(outcome.err, "");
    EXPECT_TRUE(read_file(folder / "a.csv").ends_with(",200000\n"));
    std::filesystem::remove(folder / "a.csv");
  }
}

TEST_F(Ending, CtrlCDuringAWriteLeavesTheWholeFileAndNoOther) {
  std::string hall;
  for (int row = 0; row < 1500; ++row) hall += std::string(1500, '.') + '\n';
  folder.write("hall.txt", hall);
  auto expected = folder.names();
  expected.insert("a.csv");
  const Outcome outcome = run(R"(leewave field hall.txt --from 0,0 -o a.csv &
    while kill -0 $! && set -- .leewave-* && [ ! -e "$1" ] && [ ! -e a.csv ]; do :; done
    kill -INT $!; wait $!)");
  // On a busy machine the signal may come too late.
  EXPECT_TRUE(outcome.code == 130 || outcome.code == 0) << outcome.code;
  EXPECT_TRUE(read_file(folder / "a.csv").ends_with(",2997,2998\n"));
  EXPECT_EQ(folder.names(), expected);
}

TEST_F(Ending, CtrlCEndsTheWaitForAPipe) {
  for (const std::string command : {"convert -o a.json", "check"}) {
    const std::string line = "timeout --preserve-status -k 60 -s INT 0.3 leewave " + command;
    EXPECT_EQ(run("rm -f pipe; mkfifo pipe; " + line + " pipe").code, 130) << command;
  }
  EXPECT_FALSE(folder.names().contains("a.json"));
}

}  // namespace
}  // namespace leewave::io
