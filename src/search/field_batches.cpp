// Batches of fields.
#include <optional>
#include <string>

#include "base/text.hpp"
#include "leewave/batch.hpp"
#include "search/distance_types.hpp"
#include "search/engine.hpp"
#include "search/sources.hpp"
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

/// Keeps one engine for all the maps that it is given.
class StackWorker {
 public:
  detail::Engine& engine_for(Grid grid) {
    grid_ = std::move(grid);
    if (!engine_) engine_.emplace(grid_->terrain());
    return *engine_;
  }

 private:
  std::optional<Grid> grid_;
  std::optional<detail::Engine> engine_;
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
                         has_integer_distances(grid, options));
  const auto make_engine = [&] { return std::make_unique<detail::Engine>(grid.terrain()); };
  detail::share_out(sources.size(), cells, batch, make_engine,
                    [&](detail::Engine& engine, std::size_t i) {
                      engine.field(sources.subspan(i, 1), detail::slice(out, i * cells, cells),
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
  const auto job = [&](StackWorker& worker, std::size_t i) {
    const auto in_map = [&](const Error& error) {
      return "map " + std::to_string(i) + ": " + error.what();
    };
    try {
      worker.engine_for(grid_of(maps, i))
          .field(sources.subspan(i, 1), detail::slice(out, i * cells, cells),
                 options_for(options, i));
    } catch (const Overflow& error) {
      throw Overflow{in_map(error)};
    } catch (const Error& error) {
      throw Error{in_map(error)};
    }
  };
  detail::share_out(
      sources.size(), cells, batch, [] { return std::make_unique<StackWorker>(); }, job);
}

}  // namespace leewave
