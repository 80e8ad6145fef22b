// Terrain::can_step, applied to a whole tile.
#if defined(LEEWAVE_KERNELS_STEP_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEEWAVE_KERNELS_STEP_MASKS_INL
#undef LEEWAVE_KERNELS_STEP_MASKS_INL
#else
#define LEEWAVE_KERNELS_STEP_MASKS_INL
#endif

#include "bits/lanes-inl.hpp"
#include "grid/terrain.hpp"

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
    const std::uint32_t* above = band(tile.row - 1);
    const std::uint32_t* here = band(tile.row);
    const std::uint32_t* below = band(tile.row + 1);
    const auto copy = [&](auto d, int i, bool inside) {
      const auto words = [&](const std::uint32_t* from) {
        return inside ? hn::LoadU(d, from + i) : hn::Zero(d);
      };
      const auto middle = words(here);
      hn::StoreU(hn::Or(hn::ShiftLeft<1>(middle), hn::ShiftRight<31>(words(above))), d,
                 &rows_[0][i]);
      hn::StoreU(middle, d, &rows_[1][i]);
      hn::StoreU(hn::Or(hn::ShiftRight<1>(middle), hn::ShiftLeft<31>(words(below))), d,
                 &rows_[2][i]);
    };
    const hn::CappedTag<std::uint32_t, 1> one;
    copy(one, 0, tile.col > 0);
    copy(one, kWidth - 1, tile.col + 1 < plane.tiles().cols);
    for (int col = 0; col < kTileSide; col += kWordLanes) copy(WordTag{}, col + 1, true);
  }

  /// For the columns from `col` on, the bit of the cell that lies `apart` from each cell.
  HWY_INLINE Words at(Cell apart, int col) const {
    return hn::LoadU(WordTag{}, &rows_[apart.row + 1][col + apart.col + 1]);
  }

 private:
  static constexpr int kWidth = kTileSide + 2;

  std::array<std::array<std::uint32_t, kWidth>, 3> rows_;
};

/// Which steps a search may take in one tile, as column words.
class StepMasks {
 public:
  HWY_INLINE StepMasks(const Terrain& terrain, Cell tile, bool reverse)
      : is_plain_{terrain.barred.empty() && !terrain.has_diagonals()} {
    if (is_plain_) return;
    Surroundings around;
    around.load(terrain.open, tile);
    HWY_UNROLL(8)
    for (int i = 0; i < 8; ++i) {
      if (i == 4 && terrain.movement.moves == Moves::four) break;
      join(around, static_cast<Direction>(i), terrain.movement.corners);
    }
    if (terrain.barred.empty()) return;
    for (int i = 0; i < terrain.movement.directions(); ++i) entering_[i] = leaving_[i ^ 1];
    for (int i = 0; i < terrain.movement.directions(); ++i) {
      around.load(terrain.barred.plane(i), tile);
      // A reversed search enters a cell where the step leaves it, and from the other side.
      forbid(around, {}, reverse ? entering_[i ^ 1] : leaving_[i]);
      forbid(around, offset(static_cast<Direction>(i ^ 1)),
             reverse ? leaving_[i ^ 1] : entering_[i]);
    }
  }

  /// True if a step is legal whenever it is straight and joins open cells. There are then no masks.
  bool is_plain() const { return is_plain_; }

  /// The cells that can be left, and those that can be entered, by a step in `direction`.
  const std::uint32_t* leaving(Direction direction) const {
    return leaving_[static_cast<int>(direction)].data();
  }
  const std::uint32_t* entering(Direction direction) const {
    return has_barred_steps_ ? entering_[static_cast<int>(direction)].data()
                             : leaving(opposite(direction));
  }

  /// False if open cells alone decide the steps that touch the tile.
  bool has_barred_steps() const { return has_barred_steps_; }

  /// False if no diagonal step touches the tile.
  HWY_INLINE bool has_diagonals() const { return has_diagonals_; }

 private:
  HWY_INLINE void join(const Surroundings& open, Direction direction, Corners corners) {
    const WordTag d;
    const Cell apart = offset(direction);
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      Words legal = hn::And(open.at({0, 0}, col), open.at(apart, col));
      if (is_diagonal(direction)) {
        const Words a = open.at({apart.row, 0}, col);
        const Words b = open.at({0, apart.col}, col);
        if (!may_pass_between(corners, false, false, true)) {
          legal = hn::And(
              legal, may_pass_between(corners, false, true, true) ? hn::Or(a, b) : hn::And(a, b));
        }
        has_diagonals_ |= !is_zero(legal);
      }
      hn::Store(legal, d, &leaving_[static_cast<int>(direction)][col]);
    }
  }

  /// Clears each cell from which one of `barred` lies `apart`.
  HWY_INLINE void forbid(const Surroundings& barred, Cell apart, TileWords& legal) {
    const WordTag d;
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      const Words cells = barred.at(apart, col);
      has_barred_steps_ |= !is_zero(cells);
      hn::Store(hn::AndNot(cells, hn::Load(d, &legal[col])), d, &legal[col]);
    }
  }

  alignas(64) std::array<TileWords, 8> leaving_;
  alignas(64) std::array<TileWords, 8> entering_;
  bool is_plain_;
  bool has_barred_steps_ = false;
  bool has_diagonals_ = false;
};

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
