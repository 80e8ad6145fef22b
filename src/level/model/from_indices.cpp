// Levels from maps that have no symbols of their own.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "leewave/level.hpp"

namespace leewave {
namespace {

constexpr std::size_t kMaxMeanings = 1'000'000;

/// Gives each distinct meaning a symbol: its default one, an arrow, or the next that is spare.
class SymbolDealer {
 public:
  SymbolDealer() {
    for (const Legend::Entry& entry : legend_.entries()) {
      entry_of_.emplace(entry.meaning, static_cast<std::uint32_t>(entry_of_.size()));
    }
  }

  std::uint32_t entry_for(const Meaning& meaning) {
    const auto [found, is_new] =
        entry_of_.try_emplace(meaning.kind == Kind::ignore ? Meaning::floor() : meaning,
                              static_cast<std::uint32_t>(entry_of_.size()));
    if (entry_of_.size() > kMaxMeanings) {
      throw Error{"the map has more than " + std::to_string(kMaxMeanings) +
                  " different keys, locks and portals; give them fewer names"};
    }
    if (is_new) legend_.set(detail::encode_character(symbol_for(meaning)), meaning);
    return found->second;
  }

  Legend take_legend() { return std::move(legend_); }

 private:
  char32_t symbol_for(const Meaning& meaning) {
    constexpr std::u32string_view kArrows = U"^\u2193<>";
    constexpr std::u32string_view kSpare = U"~%&*+=!?:;0";
    constexpr char32_t kLatinLetters = 0xC0;
    constexpr char32_t kLatinCount = 0x180;
    constexpr char32_t kHigherPlanes = 0x10000;
    const Kind plain =
        meaning.walls == 0 && meaning.parts().size() == 1 ? meaning.kind : Kind::floor;
    if (plain == Kind::one_way) return kArrows[static_cast<std::size_t>(meaning.arrow)];
    for (char32_t digit = 1; plain == Kind::cost && digit <= 9; ++digit) {
      if (meaning.cost == digit) return U'0' + digit;
    }
    if (dealt_ < kSpare.size()) return kSpare[dealt_++];
    const auto beyond = static_cast<char32_t>(dealt_++ - kSpare.size());
    return beyond + (beyond < kLatinCount ? kLatinLetters : kHigherPlanes);
  }

  Legend legend_;
  std::map<Meaning, std::uint32_t> entry_of_;
  std::size_t dealt_ = 0;
};

template <class Entry, class Index>
std::vector<Entry> renumber(std::vector<Index> indices, std::span<const std::uint32_t> entries) {
  const auto entry = [entries](Index index) { return static_cast<Entry>(entries[index]); };
  if constexpr (std::is_same_v<Entry, Index>) {
    const auto is_in_place = [&](const std::uint32_t& to) {
      return std::cmp_equal(to, &to - entries.data());
    };
    if (std::ranges::all_of(entries, is_in_place)) return indices;
    // Choosing among a few values vectorizes, where looking one up does not.
    if (std::array<Entry, 4> few{}; entries.size() <= few.size()) {
      std::copy(entries.begin(), entries.end(), few.begin());
      const auto [first, second, third, fourth] = few;
      for (Index& index : indices) {
        const Entry low = (index & 1U) != 0 ? second : first;
        const Entry high = (index & 1U) != 0 ? fourth : third;
        index = (index & 2U) != 0 ? high : low;
      }
      return indices;
    }
    std::ranges::transform(indices, indices.begin(), entry);
    return indices;
  } else {
    std::vector<Entry> renumbered(indices.size());
    std::ranges::transform(indices, renumbered.begin(), entry);
    return renumbered;
  }
}

}  // namespace

Level Level::from_indices(Shape shape, MeaningIndices indices, std::span<const Meaning> table,
                          LevelOptions options) {
  Shape::checked(shape.rows, shape.cols);
  // With more costs than symbols, one symbol stands for them all, and each cell keeps its own.
  const bool keeps_costs = table.size() > kMaxMeanings - Legend{}.entries().size();
  const Meaning any_cost = Meaning::costing(1);
  SymbolDealer dealer;
  std::vector<std::uint32_t> entries;
  entries.reserve(table.size());
  for (const Meaning& meaning : table) {
    meaning.validate();
    entries.push_back(keeps_costs && meaning.kind == Kind::cost
                          ? dealer.entry_for(any_cost.with_walls(meaning.walls))
                          : dealer.entry_for(meaning));
  }
  auto legend = std::make_shared<const Legend>(dealer.take_legend());

  const auto to_entries = [&](auto& cells) -> MeaningIndices {
    if (cells.size() != shape.size()) {
      throw Error{"there are " + std::to_string(cells.size()) + " indices for " +
                  std::to_string(shape.size()) + " cells; give one for each"};
    }
    if (std::ranges::max(cells) >= table.size()) {
      const auto at = static_cast<std::size_t>(std::ranges::max_element(cells) - cells.begin());
      throw Error{"the index at " + to_string(shape.cell(at)) + " is " + std::to_string(cells[at]) +
                  ", but the table has " + std::to_string(table.size()) + " meanings"};
    }
    if (std::vector<double>& costs = options.costs; keeps_costs && costs.empty()) {
      costs.resize(cells.size());
      std::ranges::transform(cells, costs.begin(), [&](auto index) {
        return table[index].kind == Kind::cost ? table[index].cost : 1;
      });
    }
    if (legend->entries().size() <= 256) return renumber<std::uint8_t>(std::move(cells), entries);
    return renumber<std::uint32_t>(std::move(cells), entries);
  };
  MeaningIndices cells = std::visit(to_entries, indices);
  return Level{shape, std::move(cells), std::move(legend), std::move(options)};
}

}  // namespace leewave
