// Runs the fuzz targets without a fuzzer: on their seeds, and on seeded damage to each.
#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "targets.hpp"

namespace leewave::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

constexpr int kDamagedCopies = 24;

std::string damaged(std::string bytes, std::mt19937& random) {
  const auto place = [&] { return random() % bytes.size(); };
  const std::size_t at = place();
  const std::size_t length = 1 + (random() % 8);
  switch (random() % 5) {
    case 0:
      return bytes.erase(at);
    case 1:
      return bytes.erase(at, length);
    case 2:
      return bytes.insert(at, bytes.substr(place(), length));
    case 3:
      return bytes.replace(at, 1, 1, bytes[place()]);
    default:
      return bytes.replace(at, 1, 1, static_cast<char>(random()));
  }
}

class Fuzz : public ::testing::TestWithParam<Target> {};

TEST_P(Fuzz, KeepsEveryPromiseOnItsSeedsWholeOrDamaged) {
  const std::vector<std::filesystem::path> seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (const std::filesystem::path& seed : seeds) {
    std::ifstream in{seed, std::ios::binary};
    const std::string bytes{std::istreambuf_iterator<char>{in}, {}};
    ASSERT_NO_THROW(GetParam().run(bytes)) << seed;
    std::mt19937 random(bytes.size());
    for (int copy = 0; copy < kDamagedCopies; ++copy) {
      const std::string input = damaged(bytes, random);
      ASSERT_NO_THROW(GetParam().run(input)) << ::testing::PrintToString(input);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Fuzz, ::testing::ValuesIn(targets().begin(), targets().end()));

}  // namespace
}  // namespace leewave::fuzz
