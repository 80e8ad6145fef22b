#include "index/seam.hpp"

#include <algorithm>
#include <numeric>

#include "base/box.hpp"

namespace leewave::detail {
namespace {

/// What a seam pays for parting two cells. It pays 1 for any move aside, and up to kOffCentre for
/// each row in which it is far from the middle.
constexpr std::int64_t kParting = 256;
constexpr std::int64_t kOffCentre = 12;
/// The share of the cells that is sure to lie on each side.
constexpr double kLeastShare = 0.27;

/// The cheapest seams so far, by the column in which they leave the last row.
class SeamFront {
 public:
  explicit SeamFront(std::size_t width) : prices_(width) {}

  std::size_t cheapest() const { return std::ranges::min_element(prices_) - prices_.begin(); }

  /// Moves them aside between two rows, and then through the lower one. `origins` gets the column
  /// that each came from.
  void advance(const std::uint8_t* above, const std::uint8_t* row,
               std::span<const std::int64_t> tolls, std::uint32_t* origins) {
    const std::size_t width = prices_.size();
    std::iota(origins, origins + width, 0);
    const auto move = [&](std::size_t from, std::size_t to) {
      const std::size_t crossed = std::max(from, to);
      const std::int64_t price = prices_[from] + 1 + (kParting * (above[crossed] & row[crossed]));
      origins[to] = price < prices_[to] ? origins[from] : origins[to];
      prices_[to] = std::min(prices_[to], price);
    };
    for (std::size_t x = 1; x < width; ++x) move(x - 1, x);
    for (std::size_t x = width - 1; x > 0; --x) move(x, x - 1);
    for (std::size_t x = 0; x < width; ++x)
      prices_[x] += tolls[x] + (kParting * (row[x] & row[x + 1]));
  }

 private:
  std::vector<std::int64_t> prices_;
};

}  // namespace

std::optional<Seam> find_seam(std::span<const Cell> cells) {
  Box box{cells[0], cells[0]};
  for (const Cell cell : cells) box.include(cell);
  std::vector<std::uint32_t> up_to(box.last.col - box.first.col + 1);
  for (const Cell cell : cells) ++up_to[cell.col - box.first.col];
  std::partial_sum(up_to.begin(), up_to.end(), up_to.begin());
  const auto col_at = [&](double share) {
    const auto count = static_cast<std::uint32_t>(share * static_cast<double>(cells.size()));
    return static_cast<std::size_t>(std::ranges::lower_bound(up_to, count) - up_to.begin());
  };
  const std::size_t first = col_at(kLeastShare);
  const std::size_t width = col_at(1 - kLeastShare) - first;
  const auto rows = static_cast<std::size_t>(box.last.row - box.first.row) + 1;
  if (width < 2 || std::uint64_t{rows} * width > 4 * std::uint64_t{cells.size()})
    return std::nullopt;

  // The band that the seam stays in, with one more column, and an empty row on top.
  const std::size_t pitch = width + 1;
  std::vector<std::uint8_t> band((rows + 1) * pitch);
  for (const Cell cell : cells) {
    const std::size_t x = static_cast<std::size_t>(cell.col - box.first.col) - first;
    if (x < pitch) band[((cell.row - box.first.row + 1) * pitch) + x] = 1;
  }
  std::vector<std::int64_t> tolls(width);
  for (std::size_t x = 0; x < width; ++x) {
    const double off =
        ((up_to[first + x] / static_cast<double>(cells.size())) - 0.5) / (0.5 - kLeastShare);
    tolls[x] = static_cast<std::int64_t>(kOffCentre * off * off);
  }
  SeamFront front{width};
  std::vector<std::uint32_t> origins(rows * width);
  for (std::size_t row = 0; row < rows; ++row) {
    front.advance(&band[row * pitch], &band[(row + 1) * pitch], tolls, &origins[row * width]);
  }

  Seam seam{box.first.row, std::vector<std::int32_t>(rows)};
  for (std::size_t row = rows, x = front.cheapest(); row-- > 0;) {
    const std::uint8_t* above = &band[row * pitch];
    const std::uint8_t* here = above + pitch;
    const std::size_t origin = origins[(row * width) + x];
    seam.last_cols[row] = box.first.col + static_cast<std::int32_t>(first + x);
    seam.length += here[x] & here[x + 1];
    for (std::size_t i = std::min(x, origin) + 1; i <= std::max(x, origin); ++i) {
      seam.length += above[i] & here[i];
    }
    x = origin;
  }
  return seam;
}

}  // namespace leewave::detail
