// Measures the distances between each group of hubs and the cells of its part, and packs them.
#include "index/build.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <mutex>
#include <optional>

#include "index/dissection.hpp"
#include "index/pattern_set.hpp"
#include "index/stored_grid.hpp"
#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

/// Up to kGroupSize cells of one cut.
struct HubGroup {
  std::uint32_t part = 0;
  std::uint32_t first_hub = 0;
  std::uint32_t hubs = 0;
};

/// What is known of an index before any distance is.
struct IndexPlan {
  IndexPlan(const Grid& grid, const IndexOptions& options, const BatchOptions& batch)
      : metric{wide_metric_for(grid.terrain(), false)},
        shape{grid.shape()},
        sides{is_symmetric(grid.terrain()) ? 1U : 2U},
        limit{options.max_memory},
        grid_bytes{store_grid(grid)} {
    require_room("at least", 0);
    std::uint64_t links = 0;
    for (const auto& portal : grid.portals()) links += std::uint64_t{portal.size()} * portal.size();
    require_room("at least", 4 * links);
    const std::uint64_t steps = (16 * std::uint64_t{shape.size()}) + (2 * links);
    if (steps >= kMostItems) refuse_size(steps);
    dissection = dissect(metric, batch);
    for (std::uint32_t i = 0; i < dissection.parts.size(); ++i) add_groups(i);
    require_room("at least", 4 * entries);
    if (entries >= kMostItems) refuse_size(4 * entries);
  }

  /// Throws OutOfMemory, naming `expected` bytes of tables, if `bytes` of them pass the limit.
  void require_room(const char* how_sure, std::uint64_t bytes, std::uint64_t expected = 0) const {
    const std::uint64_t fixed = grid_bytes.size() + (4 * std::uint64_t{shape.size()});
    if (fixed + bytes <= std::min<std::uint64_t>(limit, PTRDIFF_MAX)) return;
    const std::string need = "raise the memory limit, as this index would take ";
    throw OutOfMemory{(need + how_sure).c_str(), fixed + std::max(bytes, expected)};
  }

  /// For `bytes` of tables that no limit allows, as their items could not be numbered.
  [[noreturn]] static void refuse_size(std::uint64_t bytes) {
    throw OutOfMemory{"this grid is too large for an index, which would take at least", bytes};
  }

  /// The groups above the cells of a part, and its own, from the top.
  std::span<const std::uint32_t> groups_of(std::size_t part) const {
    return {lists.data() + spans[part].first, spans[part].second};
  }

  static constexpr std::uint64_t kMostItems = std::uint64_t{1} << 32;

  Metric<double> metric;
  Shape shape;
  std::uint32_t sides;
  std::uint64_t limit;
  std::vector<std::byte> grid_bytes;
  Dissection dissection;
  std::vector<HubGroup> groups;
  std::vector<std::uint32_t> lists;
  /// The start and the length of each part's list.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> spans;
  std::uint64_t entries = 0;

 private:
  void add_groups(std::uint32_t number) {
    const Part& part = dissection.parts[number];
    auto [first, count] = part.parent < 0 ? std::pair{0U, 0U} : spans[part.parent];
    if (!part.is_leaf()) {
      const auto own = static_cast<std::uint32_t>(lists.size());
      lists.resize(own + count);
      std::copy_n(lists.begin() + first, count, lists.begin() + own);
      first = own;
    }
    for (std::uint32_t hub = part.begin; hub < part.cut_end; hub += kGroupSize, ++count) {
      lists.push_back(static_cast<std::uint32_t>(groups.size()));
      groups.push_back({number, hub - part.begin, std::min(kGroupSize, part.cut_end - hub)});
      entries += std::uint64_t{sides} * (part.end - part.begin);
    }
    spans.emplace_back(first, count);
  }
};

/// True if each step's label is whole, and small enough to be added to any integer label.
bool has_integer_steps(const Metric<double>& metric) {
  const Terrain& terrain = *metric.terrain;
  const double longest = std::max(metric.diagonal, metric.straight * terrain.links.longest());
  return !terrain.has_fractions() && (terrain.has_whole_steps() || metric.straight != 1) &&
         2 * longest * terrain.costs.greatest() < kNoHub<std::uint32_t>;
}

/// For each cell, a bit for each direction in which it can be left.
void write_steps(const IndexPlan& plan, std::uint8_t* steps) {
  for (const Cell cell : plan.dissection.cells) {
    unsigned ways = 0;
    find_step(plan.metric, cell, false, [&](Cell /*next*/, Direction way, double /*label*/) {
      ways |= 1U << static_cast<unsigned>(way);
      return false;
    });
    steps[plan.shape.index(cell)] = static_cast<std::uint8_t>(ways);
  }
}

template <class Label>
class IndexBuilder {
 public:
  /// `measured` counts the entries that are done.
  IndexBuilder(const IndexPlan& plan, std::atomic<std::uint64_t>& measured)
      : plan_{plan}, measured_{measured}, columns_(plan.groups.size() * plan.sides) {}

  /// Nothing if a distance is too large for this type of label.
  std::optional<Image> build(const BatchOptions& batch) {
    measured_ = 0;
    for (std::uint32_t side = 0; side < plan_.sides; ++side) {
      if (!measure(side, batch)) return std::nullopt;
    }
    return pack();
  }

 private:
  /// For one group and one side: the base and the pattern of each cell of the part.
  struct Column {
    std::vector<Label> bases;
    std::vector<std::uint32_t> patterns;
  };

  struct Scratch {
    std::vector<Pattern<Label>> patterns;
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> ranks;
    std::vector<std::uint64_t> waiting;
    PatternSet<Label> distinct;
  };

  /// Side 0 has the distances to the hubs, so its fields spread against the steps.
  bool measure(std::uint32_t side, const BatchOptions& batch) {
    const std::array reverses{side == 0};
    std::vector<Label> lengths;
    lengths.reserve(plan_.dissection.cells.size() * plan_.metric.terrain->steps().size());
    const StepGraph graph = list_steps(plan_.metric, plan_.dissection.cells, reverses,
                                       [&](double label) { lengths.push_back(label); });
    std::vector<Scratch> scratches(worker_count(plan_.groups.size(), batch));
    std::atomic<bool> fits{true};
    const BatchOptions fixed{static_cast<int>(scratches.size()), batch.cancelled};
    parallel_for(plan_.groups.size(), fixed, [&](int worker, std::size_t number) {
      if (!fits) return;
      const HubGroup& group = plan_.groups[number];
      const Part& part = plan_.dissection.parts[group.part];
      const std::uint32_t size = part.end - part.begin;
      Scratch& scratch = scratches[worker];
      if (scratch.patterns.size() < size) {
        scratch.patterns.resize(size);
        scratch.order.resize(size + 1);
        scratch.ranks.resize(size + 1);
        scratch.waiting.resize((size / 64) + 1);
      }
      Column& column = columns_[(number * plan_.sides) + side];
      column.bases.resize(size);
      if (!spread_from_hubs(HubSpread<Label>{
              &graph.first[part.begin], graph.ends.data(), lengths.data(), part.begin, size,
              group.first_hub, group.hubs, scratch.patterns.data(), column.bases.data(),
              scratch.order.data(), scratch.ranks.data(), scratch.waiting.data()})) {
        fits = false;
      }
      number_patterns(scratch, column);
    });
    return fits;
  }

  /// First within the column, so that the lock is held only for the distinct ones.
  void number_patterns(Scratch& scratch, Column& column) {
    const std::size_t size = column.bases.size();
    column.patterns.resize(size);
    scratch.distinct.clear();
    for (std::size_t i = 0; i < size; ++i) {
      const bool repeats =
          i > 0 && PatternSet<Label>::are_same(scratch.patterns[i], scratch.patterns[i - 1]);
      column.patterns[i] =
          repeats ? column.patterns[i - 1] : scratch.distinct.number(scratch.patterns[i]);
    }
    {
      const std::scoped_lock lock{mutex_};
      std::ranges::transform(scratch.distinct.patterns(), scratch.order.begin(),
                             [&](const auto& pattern) { return shared_.number(pattern); });
      measured_ += size;
      require_room_for_patterns();
    }
    for (std::uint32_t& pattern : column.patterns) pattern = scratch.order[pattern];
  }

  /// Where most entries of a large sample have a pattern of their own, as with noisy costs, the
  /// rest are taken to need at least half as many.
  void require_room_for_patterns() const {
    constexpr std::uint64_t kSample = 1U << 17;
    const std::uint64_t found = shared_.patterns().size();
    const double share = static_cast<double>(found) / static_cast<double>(measured_);
    const auto expected = static_cast<std::uint64_t>(share * static_cast<double>(plan_.entries));
    const std::uint64_t sure =
        found > kSample && share > 0.5 ? std::max(found, expected / 2) : found;
    const auto bytes = [&](std::uint64_t patterns) {
      return (4 * plan_.entries) + (patterns * sizeof(Pattern<Label>));
    };
    plan_.require_room("about", bytes(sure), bytes(expected));
  }

  /// Calls `visit(column, place)` for each entry of a row of `part`, with the place of `node`.
  template <class Visit>
  void for_each_column(std::size_t part, std::uint32_t node, Visit visit) const {
    for (std::uint32_t side = 0; side < plan_.sides; ++side) {
      for (const std::uint32_t group : plan_.groups_of(part)) {
        visit(columns_[(group * plan_.sides) + side],
              node - plan_.dissection.parts[plan_.groups[group].part].begin);
      }
    }
  }

  /// Adds the longest block from `node` on, of at most `cells`, whose bases fit in an entry.
  std::uint32_t add_block(std::uint32_t part, std::uint32_t node, std::uint32_t cells) {
    const auto room = static_cast<Label>((1U << shift_) - 1);
    for_each_column(part, node, [&](const Column& column, std::uint32_t at) {
      Label low = column.bases[at];
      Label high = low;
      for (std::uint32_t i = 1; i < cells; ++i) {
        low = std::min(low, column.bases[at + i]);
        high = std::max(high, column.bases[at + i]);
        if (high > low + room) cells = i;
      }
    });
    const auto [groups, count] = plan_.spans[part];
    const std::uint32_t leaf = plan_.dissection.parts[part].is_leaf() ? part + 1 : 0;
    blocks_.push_back(
        {packed_, static_cast<std::uint32_t>(anchors_.size()), groups, count, leaf, cells});
    block_starts_.emplace_back(part, node);
    packed_ += cells * count * plan_.sides;
    for_each_column(part, node, [&](const Column& column, std::uint32_t at) {
      anchors_.push_back(std::ranges::min(std::span{column.bases}.subspan(at, cells)));
    });
    return cells;
  }

  Image pack() {
    const std::size_t patterns = shared_.patterns().size();
    if (std::is_integral_v<Label>) shift_ = 32 - static_cast<int>(std::bit_width(patterns | 8));
    for (std::uint32_t i = 0; i < plan_.dissection.parts.size(); ++i) {
      const Part& part = plan_.dissection.parts[i];
      const std::uint32_t end = part.is_leaf() ? part.end : part.cut_end;
      for (std::uint32_t node = part.begin; node < end;) {
        node += add_block(i, node, std::min(kBlockCells, end - node));
      }
    }
    if (blocks_.size() >= kWallPlace >> kSlotBits) IndexPlan::refuse_size(8 * plan_.entries);
    const auto bytes = [](const auto& items) {
      return std::uint64_t{items.size()} * sizeof items[0];
    };
    const bool has_steps = std::is_integral_v<Label> && plan_.sides == 1;
    const ImageHeader header{
        .shape = plan_.shape,
        .label_bytes = sizeof(Label),
        .sides = plan_.sides,
        .shift = static_cast<std::uint64_t>(shift_),
        .sizes = {bytes(plan_.grid_bytes), 4 * std::uint64_t{plan_.shape.size()}, bytes(blocks_),
                  bytes(plan_.lists), 4 * plan_.entries, bytes(anchors_), bytes(shared_.patterns()),
                  has_steps ? plan_.shape.size() : 0}};
    plan_.require_room("about", Image::size_for(header) - header.sizes[0] - header.sizes[1]);
    Image image{header};
    std::ranges::copy(plan_.grid_bytes, image.fill<std::byte>(Section::grid));
    std::ranges::copy(blocks_, image.fill<HubBlock>(Section::blocks));
    std::ranges::copy(plan_.lists, image.fill<std::uint32_t>(Section::groups));
    std::ranges::copy(anchors_, image.fill<Label>(Section::anchors));
    write_cells(image);
    if (has_steps) write_steps(plan_, image.fill<std::uint8_t>(Section::steps));
    image.seal();
    return image;
  }

  /// Patterns are numbered anew as they are used, which undoes the threads' races.
  void write_cells(Image& image) const {
    constexpr std::uint32_t kUnused = ~0U;
    std::vector<std::uint32_t> numbers(shared_.patterns().size(), kUnused);
    std::uint32_t used = 0;
    auto* const patterns = image.fill<Pattern<Label>>(Section::patterns);
    auto* const places = image.fill<std::uint32_t>(Section::places);
    std::fill_n(places, plan_.shape.size(), kWallPlace);
    const int shift = shift_;
    for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
      const HubBlock block = blocks_[number];
      const auto [part, node] = block_starts_[number];
      for (std::uint32_t i = 0; i < block.cells; ++i) {
        places[plan_.shape.index(plan_.dissection.cells[node + i])] = number << kSlotBits | i;
      }
      std::uint32_t* entry = image.fill<std::uint32_t>(Section::entries) + block.entries;
      const Label* anchor = anchors_.data() + block.anchors;
      const std::size_t pitch = block.count * plan_.sides;
      for_each_column(part, node, [&](const Column& column, std::uint32_t at) {
        for (std::uint32_t i = 0; i < block.cells; ++i) {
          const std::uint32_t old = column.patterns[at + i];
          if (numbers[old] == kUnused) patterns[numbers[old] = used++] = shared_.patterns()[old];
          entry[i * pitch] = numbers[old] << shift;
          if constexpr (std::is_integral_v<Label>)
            entry[i * pitch] |= column.bases[at + i] - *anchor;
        }
        ++entry;
        ++anchor;
      });
    }
  }

  const IndexPlan& plan_;
  std::atomic<std::uint64_t>& measured_;
  std::vector<Column> columns_;
  std::mutex mutex_;
  PatternSet<Label> shared_;

  int shift_ = 0;
  std::uint32_t packed_ = 0;
  std::vector<HubBlock> blocks_;
  /// The part and the first node of each block.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> block_starts_;
  std::vector<Label> anchors_;
};

}  // namespace

Image build_image(const Grid& grid, const IndexOptions& options) {
  const BatchOptions& asked = options.batch;
  worker_count(0, asked);  // which refuses a negative number of threads
  std::atomic<std::uint64_t> measured{0};
  std::uint64_t entries = 0;
  double done = 0;
  BatchOptions batch{asked.threads, asked.cancelled};
  if (asked.progress) {
    batch.cancelled = [&] {
      done =
          std::max(done, 0.95 * static_cast<double>(measured) / static_cast<double>(entries + 1));
      asked.progress(done);
      return asked.cancelled && asked.cancelled();
    };
  }
  const IndexPlan plan{grid, options, batch};
  entries = plan.entries;
  std::optional<Image> image;
  if (has_integer_steps(plan.metric)) {
    image = IndexBuilder<std::uint32_t>{plan, measured}.build(batch);
  }
  if (!image) image = IndexBuilder<double>{plan, measured}.build(batch);
  if (asked.progress) asked.progress(1);
  return *image;
}

}  // namespace leewave::detail
