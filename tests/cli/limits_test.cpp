// Input past each limit of docs/limits.md is refused within a second of processor time, and 2 GiB.
#include "command.hpp"

namespace leewave::io {
namespace {

std::string times(std::int64_t count, std::string_view text) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

class PastALimit : public Command {
 protected:
  void SetUp() override {
    if (run("ulimit -v 2097152; leewave --version").code != 0) {
      GTEST_SKIP() << "this build cannot start under a cap on memory, as with AddressSanitizer";
    }
  }

  void expect_refusal(const std::string& name, std::string_view part) const {
    // A virtual machine can be slow to hand out memory for the first time, so the best try counts.
    Outcome outcome;
    for (int tries = 0; tries < 5 && outcome.code != 2; ++tries) {
      outcome = run("ulimit -v 2097152; ulimit -t 1; leewave info " + name);
    }
    EXPECT_EQ(outcome.code, 2) << part;
    EXPECT_TRUE(says(outcome.err, part));
  }

  /// `size` pads the file with a hole, which takes no room on the disk.
  void expect_refusal_of(std::string_view bytes, std::string_view part,
                         std::uintmax_t size = 0) const {
    const auto file = folder.write("map", bytes);
    if (size > 0) std::filesystem::resize_file(file, size);
    expect_refusal("map", part);
  }
};

constexpr std::uintmax_t kHuge = 1'600'000'000;

TEST_F(PastALimit, AFileOrAnEndlessPipeIsRefused) {
  expect_refusal_of("@.$", "limit of 2 GiB", kMaxFileBytes + 1);
  expect_refusal("- </dev/zero", "limit of 512 MiB");
  expect_refusal_of("resolution: 1\nimage: " + std::string(1 << 20, 'a'), "limit of 1 MiB");
}

TEST_F(PastALimit, AHeaderThatClaimsTooManyCellsIsRefused) {
  expect_refusal_of("P5 40000 40000 255\n", "too large", kHuge);
  expect_refusal_of("type octile\nheight 40000\nwidth 40000\nmap\n" + times(300, "."), "too large",
                    kHuge);
  const std::string npy = read_file(source_file("tests/io/data/npy/bool.npy"));
  expect_refusal_of(replaced(npy, "(5, 9), }        ", "(40000, 40000), }"), "too large", kHuge);
  expect_refusal_of(R"(<map width="9000" height="9000"><layer><data>)" + times(200, "1,"),
                    "past the limits", kHuge);

  // A PNG's signature, a header for 40000 by 40000 pixels, and the start of its data.
  folder.write("wide.png", {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x9C\x40\0\0\x9C\x40\x08\0\0\0\0\x74"
                            "\x67\x51\xD9\0\0\0\0IDAT",
                            41});
  expect_refusal("wide.png", "too large");
  const std::string yaml = read_file(source_file("examples/ros/office.yaml"));
  expect_refusal_of(replaced(yaml, "office.png", "wide.png"), "too large");
}

TEST_F(PastALimit, TextWithTooLongASideIsRefused) {
  struct Form {
    std::string_view before, cell, between_rows, after;
  };
  for (const Form form :
       {Form{"", ".", "\n", ""}, Form{"", ".,", "\n", ""}, Form{"", "1", "\n", ""},
        Form{"", "1,", "\n", ""}, Form{"[[", "1,", "],[", "]]"}, Form{"['", ".", "','", "']"},
        Form{R"({"grid": [")", ".", "\",\"", "\"]}"}}) {
    const auto grid = [&](std::int64_t rows, std::int64_t cols) {
      const std::string row = times(cols, form.cell);
      std::string text{form.before};
      text += times(rows - 1, row + std::string{form.between_rows});
      return text.append(row).append(form.after);
    };
    SCOPED_TRACE(grid(2, 2));
    expect_refusal_of(grid(2, kMaxSide + 1), "1048576 cells");
    expect_refusal_of(grid(kMaxSide + 1, 2), "1048576 cells");
  }
}

TEST_F(PastALimit, TextWithTooManyCellsIsRefused) {
  for (const auto& [before, cell, between_rows] : {std::array<std::string, 3>{"", ".", "\n"},
                                                   {"", "1", "\n"},
                                                   {"['", ".", "','"},
                                                   {R"({"grid": [")", ".", "\",\""}}) {
    // Only the first row and the ends of the others are written; the rest are holes.
    std::ofstream out{folder / "map", std::ios::binary};
    out << before << times(kMaxSide, cell);
    for (int row = 0; row < 1030; ++row) (out << between_rows).seekp(kMaxSide, std::ios::cur);
    out.close();
    run("cat map >/dev/null");  // the system fills the holes, which is no work of the command's
    expect_refusal("map", "1073741824 in all");
  }
}

TEST_F(PastALimit, LayersThatWouldUnpackToTooMuchAreRefused) {
  const std::string size = R"("width": 8192, "height": 8192, )";
  expect_refusal_of(
      R"(<map width="8192" height="8192" tilewidth="8" tileheight="8">)" +
          times(
              5,
              R"(<layer width="8192" height="8192"><data encoding="base64" compression="zstd"/></layer>)") +
          "</map>",
      "limit of 268435456 tiles");
  expect_refusal_of('{' + size + R"("tilewidth": 8, "tileheight": 8, "layers": [)" +
                        times(5, '{' + size + R"("type": "tilelayer", "data": ""},)") + "{}]}",
                    "limit of 268435456 tiles");
  const std::string layer =
      R"({"__identifier": "A", "__type": "Tiles", "__gridSize": 1, "__cWid": 8192, "__cHei": 8192})";
  expect_refusal_of(
      R"({"identifier": "A", "layerInstances": [)" + times(4, layer + ',') + layer + "]}",
      "limit of 268435456 tiles");
  expect_refusal_of(R"({"layers": [{"data": [)" + times(8193, times(8192, "1,")),
                    "limit of 67108864 items");
}

TEST_F(PastALimit, ObjectsThatAreTooManyOrCoverTooMuchAreRefused) {
  expect_refusal_of(times(4096, times(4096, "a") + '\n'), "4194304");
  expect_refusal_of(
      R"(<map width="1001" height="1000" tilewidth="8" tileheight="8"><tileset firstgid="1">)"
      R"(<tile id="0" type="key"/></tileset><layer width="1001" height="1000"><data encoding="csv">)" +
          times(1'001'000, "1,") +
          "</data></layer><objectgroup><object type=\"wall\"/></objectgroup></map>",
      "limit of 1000000 items");
  expect_refusal_of(
      R"(<map width="4" height="99999" tilewidth="1" tileheight="1"><objectgroup name="Walls">)"
      R"(<object><polygon points=")" +
          times(999, "0,0 4,99999 ") + R"("/></object></objectgroup></map>)",
      "limit of 536870912 cells");
  expect_refusal_of(R"({"grid": [)" + times(999, '"' + times(1000, ".") + "\",") + '"' +
                        times(1000, ".") + R"("], "objects": [)" +
                        times(9999, R"({"at": [0, 0], "size": [1000, 1000], "is": "wall"},)") +
                        "{}]}",
                    "limit of 536870912 cells");
}

TEST_F(PastALimit, DeepNestingIsRefused) {
  const std::string brackets(1'000'000, '[');
  expect_refusal_of(R"({"grid": )" + brackets, "deeper than the limit");
  expect_refusal_of(brackets + '1', "deeper than the limit");
  expect_refusal_of("resolution: 1\nimage: " + brackets.substr(0, 100'000),
                    "deeper than the limit");
  expect_refusal_of(R"(<map width="1" height="1" tilewidth="8" tileheight="8">)" +
                        times(1'000'000, "<group>") + times(1'000'000, "</group>") + "</map>",
                    "deeper than the limit");
}

}  // namespace
}  // namespace leewave::io
