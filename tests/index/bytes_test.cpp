#include <cstddef>
#include <cstring>

#include "../search/trials.hpp"
#include "index/image.hpp"

namespace leewave {
namespace {

std::vector<std::byte> bytes_of_index(const support::GridModel& model) {
  const Index index{model.build()};
  return {index.bytes().begin(), index.bytes().end()};
}

std::string error_for(std::span<const std::byte> bytes) {
  return trials::error_of([&] { Index::from_bytes(bytes); });
}

support::GridModel small_model(int seed) {
  support::MapDice dice(seed);
  support::GridModel model = support::make_map("clutter", {15, 16}, dice);
  support::add_random_rules(model, dice);
  support::add_links(model, 3, dice);
  return model;
}

/// Half of the changes go to the header and the grid, which are short.
void mutate(std::vector<std::byte>& bytes, support::MapDice& dice) {
  const std::size_t at = dice.below(dice.percent(50) ? 300 : bytes.size());
  bytes[at] ^= static_cast<std::byte>(dice.percent(50) ? 1 << dice.below(8) : 1 + dice.below(255));
}

TEST(IndexBytes, HoldTheGridAndTheSameAnswers) {
  trials::on_random_maps(40, true, [](const support::GridModel& model, support::MapDice& dice) {
    const Grid grid = dice.percent(25) ? model.build().for_agent({.size = 2}) : model.build();
    const Index index{grid};
    const Index opened = Index::from_bytes(index.bytes());
    ASSERT_TRUE(opened.grid() == grid);
    EXPECT_EQ(opened.grid().has_integer_distances(), grid.has_integer_distances());
    for (int i = 0; i < 20; ++i) {
      const Cell start = dice.cell_in(model.shape);
      const Cell goal = dice.cell_in(model.shape);
      EXPECT_EQ(opened.path(start, goal), index.path(start, goal));
    }
  });
}

TEST(IndexBytes, SayWhatIsWrongWithThem) {
  std::vector<std::byte> bytes = bytes_of_index(small_model(0));
  for (std::size_t size = 8; size < bytes.size(); size += 1 + (size / 16)) {
    EXPECT_TRUE(trials::mentions(error_for(std::span{bytes}.first(size)), "cut short"));
  }
  EXPECT_TRUE(trials::mentions(error_for({}), "not a Leewave index"));
  EXPECT_TRUE(trials::mentions(error_for(std::span{bytes}.subspan(1)), "not a Leewave index"));
  bytes.push_back({});
  EXPECT_TRUE(trials::mentions(error_for(bytes), "damaged"));
  bytes[8] = std::byte{2};
  EXPECT_TRUE(trials::mentions(error_for(bytes), "version 2"));
}

TEST(IndexBytes, AnyChangeIsRefused) {
  support::MapDice dice{5};
  const std::vector<std::byte> whole = bytes_of_index(small_model(1));
  for (int i = 0; i < 2000; ++i) {
    std::vector<std::byte> bytes = whole;
    mutate(bytes, dice);
    ASSERT_NE(error_for(bytes), "") << "change " << i;
  }
}

TEST(IndexBytes, AChangeWithAMatchingChecksumCannotCrashAQuery) {
  int opened = 0;
  for (int seed = 0; seed < 12; ++seed) {
    support::MapDice dice(seed);
    const std::vector<std::byte> whole = bytes_of_index(small_model(seed));
    for (int i = 0; i < 150; ++i) {
      std::vector<std::byte> bytes = whole;
      for (int changes = dice.pick(std::array{1, 1, 3}); changes > 0; --changes)
        mutate(bytes, dice);
      const std::uint64_t checksum = detail::checksum_of(bytes);
      std::memcpy(&bytes[offsetof(detail::ImageHeader, checksum)], &checksum, sizeof checksum);
      if (!error_for(bytes).empty()) continue;
      ++opened;
      const Index index = Index::from_bytes(bytes);
      const Shape shape = index.grid().shape();
      for (int query = 0; query < 20; ++query) {
        // A changed cost may be so large that a search refuses it.
        trials::error_of(
            [&] { EXPECT_GE(index.path(dice.cell_in(shape), dice.cell_in(shape)).cost, 0); });
      }
    }
  }
  EXPECT_GT(opened, 100);
}

}  // namespace
}  // namespace leewave
