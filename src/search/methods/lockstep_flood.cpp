#include "search/methods/lockstep_flood.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/bytes.hpp"

namespace leewave::detail {
namespace {

constexpr std::uint16_t kAsleep = 0xFFFF;

constexpr unsigned one_if(bool condition) { return condition ? 1 : 0; }

/// Of the nine values around `centre`, keeps from each the bit of the neighbour that it is, with
/// `kSign` 1, or the bit that points back at the centre, with -1.
template <int kSign>
unsigned bits_around(const std::uint16_t* centre, std::ptrdiff_t pitch) {
  std::uint64_t bits = 0;
  for (const int row : {-1, 0, 1}) {
    const auto bit = [&](int col) {
      return static_cast<std::uint16_t>(neighbour_bit({kSign * row, kSign * col}));
    };
    std::uint64_t four = 0;
    std::memcpy(&four, centre + (row * pitch) - 1, sizeof four);
    bits |=
        four & std::bit_cast<std::uint64_t>(std::array<std::uint16_t, 4>{bit(-1), bit(0), bit(1)});
  }
  bits |= bits >> 32;
  return static_cast<std::uint16_t>(bits | bits >> 16);
}

constexpr auto kNeighbours = [] {
  std::array<Cell, 9> neighbours;
  for (int i = 0; i < 9; ++i) neighbours[i] = {(i / 3) - 1, (i % 3) - 1};
  return neighbours;
}();

}  // namespace

std::size_t LockstepFlood::memory() const {
  return bytes_of(reached_) + (watches_.size() * sizeof(Watch));
}

void LockstepFlood::flood(const Terrain& terrain, std::span<const Cell> sources, WaveWriter& writer,
                          std::span<std::int32_t> field) {
  writer.begin({terrain.shape, field});
  begin(terrain, sources);
  while (awake_ > 0) {
    kernels_.run_round(board_, {tiles_.data(), awake_}, forecasts_.data());
    ++board_.rounds;
    end_round(writer);
  }
  writer.finish();
  // A tick finds a cell from its neighbours, so the sources' own times mean nothing.
  for (const Cell source : sources) field[terrain.shape.index(source)] = 0;
}

void LockstepFlood::begin(const Terrain& terrain, std::span<const Cell> sources) {
  terrain_ = &terrain;
  kernels_ = lockstep_kernels();
  awake_ = 0;

  const Shape tiles = terrain.open.tiles();
  pitch_ = tiles.cols + 2;
  const std::size_t places = Shape{tiles.rows + 2, pitch_}.size();
  reached_.resize(2 * places);
  std::memset(reached_.data(), 0, reached_.size() * sizeof(HalfTile));
  // `bits_around` reads one value past the last tile.
  forecasts_.assign(places + 1, 0);
  asleep_.assign(places + 1, 0);
  for (std::int32_t row = 0; row < tiles.rows; ++row) {
    std::fill_n(&asleep_[place_of({row, 0})], tiles.cols, kAsleep);
  }
  board_ = {.reached = {reached_[0].words.data(), reached_[places].words.data()},
            .band = std::ptrdiff_t{pitch_} * kHalfTileWords,
            .even_rows = colour_of(sources[0]) == 1 ? 0x55555555 : 0xAAAAAAAA,
            .rounds = 0};

  for (const Cell source : sources) {
    const Cell local = within_tile(source);
    reached_[places + place_of(tile_of(source))].words[local.col / 2] |= 1U << local.row;
    for (const int down : {-kRoundTicks, kRoundTicks}) {
      for (const int across : {-kRoundTicks, kRoundTicks}) {
        const Cell tile = tile_of(source + Cell{down, across});
        if (std::exchange(asleep_[place_of(tile)], 0) != 0) wake(tile);
      }
    }
  }
}

void LockstepFlood::wake(Cell tile) {
  if (awake_ == tiles_.size()) {
    tiles_.push_back({watches_.emplace_back(std::make_unique_for_overwrite<Watch>()).get(), 0});
    wakings_.emplace_back();
  }
  tiles_[awake_].start = std::ptrdiff_t{place_of(tile)} * kHalfTileWords;
  wakings_[awake_] = {tile, board_.rounds};
  awake_ += kernels_.wake(board_, terrain_->open.tile(tile), tiles_[awake_]) ? 1 : 0;
}

/// Which tiles come and go cannot be predicted, so the lists of them are made without branches.
void LockstepFlood::end_round(WaveWriter& writer) {
  if (leaving_.size() < awake_) {
    leaving_.resize(2 * awake_);
    calls_.resize(kNeighbours.size() * leaving_.size());
    coming_.resize(calls_.size());
  }
  std::size_t leaving = 0;
  std::size_t calls = 0;
  const std::int32_t longest_ago = board_.rounds - kMostRoundsAwake;
  for (std::uint32_t i = 0; i < awake_; ++i) {
    const Waking waking = wakings_[i];
    const Place place = place_of(waking.tile);
    const unsigned forecast = forecasts_[place];
    const unsigned is_needed =
        one_if(bits_around<-1>(&forecasts_[place], pitch_) != 0) & one_if(forecast >= kUnfinished);
    const unsigned is_due = one_if(waking.after_rounds == longest_ago);
    // A tile that is due to sleep, and still needed, wakes itself anew.
    const unsigned called = (forecast & bits_around<1>(&asleep_[place], pitch_)) |
                            (neighbour_bit({}) * (is_needed & is_due));
    calls_[calls] = {waking.tile, called};
    calls += one_if(called != 0);
    leaving_[leaving] = i;
    leaving += (is_needed ^ 1) | is_due;
  }
  while (leaving > 0) put_to_sleep(leaving_[--leaving], writer);
  answer_calls(calls);
}

/// The last tile that is awake takes its index.
void LockstepFlood::put_to_sleep(std::size_t index, WaveWriter& writer) {
  const auto [tile, after_rounds] = wakings_[index];
  if (kernels_.read(board_, tiles_[index], after_rounds, writer.next())) writer.add(tile);
  const Place place = place_of(tile);
  asleep_[place] = std::exchange(forecasts_[place], 0) >= kUnfinished ? kAsleep : 0;
  std::swap(tiles_[index], tiles_[--awake_]);
  wakings_[index] = wakings_[awake_];
}

/// Takes one neighbour from each call, and puts the call back if it has more.
void LockstepFlood::answer_calls(std::size_t calls) {
  std::size_t coming = 0;
  for (std::size_t i = 0; i < calls; ++i) {
    const auto [caller, neighbours] = calls_[i];
    const Cell tile = caller + kNeighbours[std::countr_zero(neighbours)];
    const unsigned is_asleep = one_if(std::exchange(asleep_[place_of(tile)], 0) != 0);
    const unsigned others = neighbours & (neighbours - 1);
    coming_[coming] = tile;
    coming += is_asleep;
    calls_[calls] = {caller, others};
    calls += one_if(others != 0);
  }
  for (const Cell tile : std::span{coming_}.first(coming)) wake(tile);
}

}  // namespace leewave::detail
