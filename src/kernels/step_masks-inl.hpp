// The rules of grid/step_rules.hpp, applied to a whole tile.
#if defined(LEEWAVE_KERNELS_STEP_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_STEP_MASKS_INL
#undef LEEWAVE_KERNELS_STEP_MASKS_INL
#else
#define LEEWAVE_KERNELS_STEP_MASKS_INL
#endif

#include "grid/terrain.hpp"
#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

using TileWords = std::array<std::uint32_t, kTileSide>;

/// A tile of a BitPlane, with the ring of cells around it.
class Surroundings {
 public:
  HWY_INLINE void load(const BitPlane& plane, Cell tile) {
    static constexpr std::array<std::uint32_t, kWidth> kNothing{};
    const auto band = [&](int row) {
      return plane.tiles().contains({row, 0}) ? plane.tile({row, tile.col}) - 1 : kNothing.data();
    };
    const std::uint32_t* HWY_RESTRICT above = band(tile.row - 1);
    const std::uint32_t* HWY_RESTRICT here = band(tile.row);
    const std::uint32_t* HWY_RESTRICT below = band(tile.row + 1);
    const int first = tile.col > 0 ? 0 : 1;
    const int last = tile.col + 1 < plane.tiles().cols ? kWidth - 1 : kWidth - 2;
    for (int i = 0; i < kWidth; ++i) {
      const std::uint32_t inside = i >= first && i <= last ? ~0U : 0U;
      rows_[0][i] = ((here[i] << 1) | (above[i] >> 31)) & inside;
      rows_[1][i] = here[i] & inside;
      rows_[2][i] = ((here[i] >> 1) | (below[i] << 31)) & inside;
    }
  }

  /// For the columns from `col` on, the bit of the cell that lies `apart` from each cell.
  HWY_INLINE Words at(Cell apart, int col) const {
    return hn::LoadU(WordTag{}, &rows_[apart.row + 1][col + apart.col + 1]);
  }

 private:
  static constexpr int kWidth = kTileSide + 2;

  std::array<std::array<std::uint32_t, kWidth>, 3> rows_;
};

/// Which steps a search may take in one tile.
class StepMasks {
 public:
  HWY_INLINE StepMasks(const Terrain& terrain, Cell tile, bool reverse)
      : corners_{terrain.movement.corners}, has_arrows_{terrain.has_arrows()}, reverse_{reverse} {
    open_.load(terrain.open, tile);
    for (std::size_t i = 0; has_arrows_ && i < arrows_.size(); ++i) {
      arrows_[i].load(terrain.arrows[i], tile);
    }
  }

  /// The cells that can be left, and those that can be entered, by a step in `direction`.
  HWY_INLINE TileWords leaving(Direction direction) const { return joined(direction, direction); }
  HWY_INLINE TileWords entering(Direction direction) const {
    return joined(opposite(direction), direction);
  }

 private:
  /// The cells between which and their neighbour `toward` the search may step in `direction`.
  HWY_INLINE TileWords joined(Direction toward, Direction direction) const {
    const Cell apart = offset(toward);
    const Direction walked = reverse_ ? opposite(direction) : direction;
    TileWords words;
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      Words legal = hn::And(open_.at({0, 0}, col), open_.at(apart, col));
      if (is_diagonal(toward) && !may_pass_corner(corners_, 2)) {
        const Words a = open_.at({apart.row, 0}, col);
        const Words b = open_.at({0, apart.col}, col);
        legal = hn::And(legal, may_pass_corner(corners_, 1) ? hn::Or(a, b) : hn::And(a, b));
      }
      for (std::size_t i = 0; has_arrows_ && i < arrows_.size(); ++i) {
        if (!goes_against(walked, static_cast<Direction>(i))) continue;
        legal = hn::AndNot(hn::Or(arrows_[i].at({0, 0}, col), arrows_[i].at(apart, col)), legal);
      }
      hn::StoreU(legal, WordTag{}, &words[col]);
    }
    return words;
  }

  Corners corners_;
  bool has_arrows_;
  bool reverse_;
  Surroundings open_;
  std::array<Surroundings, 4> arrows_;
};

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
