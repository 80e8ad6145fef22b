// Batches of fields.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "kernels/wave/small_maps.hpp"
#include "leewave/batch.hpp"
#include "search/engine_pool.hpp"
#include "search/fields/distance_types.hpp"
#include "search/fields/sources.hpp"
#include "search/workers.hpp"

namespace leewave {
namespace {

FieldOptions options_for(FieldOptions options, std::size_t source) {
  if (!options.start_values.empty()) options.start_values = options.start_values.subspan(source, 1);
  return options;
}

Grid grid_of(const MapStack& maps, std::size_t index) {
  const std::size_t cells = maps.shape.size();
  const auto costs = [&] {
    return std::visit([&](auto all) -> Costs { return all.subspan(index * cells, cells); },
                      *maps.costs);
  };
  if (maps.masks.empty()) return Grid::from_costs(maps.shape, costs(), maps.movement);
  Grid grid = Grid::from_mask(maps.shape, maps.masks.subspan(index * cells, cells), maps.movement,
                              maps.meaning);
  if (maps.costs) grid.set_costs(costs());
  return grid;
}

/// Keeps one engine, and one buffer, for all the maps that it is given.
class StackWorker {
 public:
  void flood(const MapStack& maps, std::size_t index, Cell source, const Distances& out,
             const FieldOptions& options) {
    const auto in_map = [&](const Error& error) {
      return "map " + std::to_string(index) + ": " + error.what();
    };
    try {
      grid_ = grid_of(maps, index);
      if (!loan_) loan_.emplace(grid_->terrain());
      loan_->engine().field({&source, 1}, out, options);
    } catch (const Overflow& error) {
      throw Overflow{in_map(error)};
    } catch (const Error& error) {
      throw Error{in_map(error)};
    }
  }

  /// Floods small, plain maps from `first` on. Returns false if one of them is bad input.
  bool flood_small(const MapStack& maps, std::size_t first, std::span<const Cell> sources,
                   const Distances& out) {
    const std::size_t cells = maps.shape.size();
    const auto flood_into = [&](std::int32_t* fields) {
      return detail::flood_small_maps(maps.shape, &maps.masks[first * cells], maps.meaning, sources,
                                      fields);
    };
    const int spill = detail::small_map_spill(maps.shape);
    const auto* integers = std::get_if<std::span<std::int32_t>>(&out);
    if (integers != nullptr && spill == 0) return flood_into(integers->data());
    buffer_.resize((sources.size() * cells) + spill);
    if (!flood_into(buffer_.data())) return false;
    detail::copy_distances(std::span{buffer_}.first(sources.size() * cells), out);
    return true;
  }

 private:
  std::optional<Grid> grid_;
  std::optional<detail::EngineLoan> loan_;
  std::vector<std::int32_t> buffer_;
};

void require_stack(const MapStack& maps, std::size_t count) {
  const std::size_t cells = Shape::checked(maps.shape.rows, maps.shape.cols).size();
  maps.movement.validate();
  if (!maps.masks.empty() || !maps.costs) {
    detail::require_size("the stack of masks", maps.masks.size(), count * cells, "cells");
  }
  if (maps.costs) {
    const std::size_t size = std::visit([](auto all) { return all.size(); }, *maps.costs);
    detail::require_size("the stack of costs", size, count * cells, "cells");
  }
}

}  // namespace

void fields(const Grid& grid, std::span<const Cell> sources, Distances out,
            const FieldOptions& options, const BatchOptions& batch) {
  const std::size_t cells = grid.shape().size();
  if (!sources.empty()) detail::require_sources(grid.terrain(), sources, options);
  detail::require_buffer(out, sources.size() * cells, "cells",
                         detail::has_whole_distances(grid.terrain(), options));
  const auto make_engine = [&] { return std::make_unique<detail::EngineLoan>(grid.terrain()); };
  detail::share_out(
      sources.size(), cells, batch, make_engine, [&](detail::EngineLoan& loan, std::size_t i) {
        loan.engine().field(sources.subspan(i, 1), detail::slice(out, i * cells, cells),
                            options_for(options, i));
      });
}

bool has_integer_distances(const MapStack& maps, const FieldOptions& options) {
  const auto is_integer = []<class Cost>(std::span<Cost>) { return std::is_integral_v<Cost>; };
  return (!maps.costs || std::visit(is_integer, *maps.costs)) &&
         maps.movement.has_whole_lengths() && detail::has_whole_start_values(options);
}

void fields(const MapStack& maps, std::span<const Cell> sources, Distances out,
            const FieldOptions& options, const BatchOptions& batch) {
  require_stack(maps, sources.size());
  detail::require_options(options, sources);
  const std::size_t cells = maps.shape.size();
  detail::require_buffer(out, sources.size() * cells, "cells",
                         has_integer_distances(maps, options));
  const bool are_small = detail::is_small_map(maps.shape) && !maps.costs &&
                         maps.movement.moves == Moves::four && std::isinf(options.limit) &&
                         options.start_values.empty();
  const std::size_t group =
      are_small ? std::min<std::size_t>(128, 32 * (detail::kTileCells / cells)) : 1;
  const auto job = [&](StackWorker& worker, std::size_t index) {
    const std::size_t first = index * group;
    const std::size_t count = std::min(group, sources.size() - first);
    if (are_small && worker.flood_small(maps, first, sources.subspan(first, count),
                                        detail::slice(out, first * cells, count * cells))) {
      return;
    }
    for (std::size_t i = first; i < first + count; ++i) {
      worker.flood(maps, i, sources[i], detail::slice(out, i * cells, cells),
                   options_for(options, i));
    }
  };
  detail::share_out((sources.size() + group - 1) / group, group * cells, batch,
                    [] { return std::make_unique<StackWorker>(); }, job);
}

}  // namespace leewave
