#include "boost_field.hpp"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <utility>
#include <vector>

#include "leewave/field.hpp"

namespace leewave::bench {

std::function<void(Cell, std::span<std::int32_t>)> boost_field(Shape shape,
                                                               std::span<const std::uint8_t> open) {
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, std::uint32_t, std::uint32_t>;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (std::size_t from = 0; from < open.size(); ++from) {
    for (const Cell step : {Cell{-1, 0}, Cell{0, -1}, Cell{0, 1}, Cell{1, 0}}) {
      const Cell to = shape.cell(from) + step;
      if (open[from] != 0 && shape.contains(to) && open[shape.index(to)] != 0) {
        edges.emplace_back(from, shape.index(to));
      }
    }
  }
  Graph graph{boost::edges_are_sorted, edges.begin(), edges.end(),
              static_cast<std::uint32_t>(open.size())};
  std::vector<boost::default_color_type> colours(open.size());
  return [=](Cell source, std::span<std::int32_t> field) mutable {
    std::ranges::fill(field, kUnreachable);
    field[shape.index(source)] = 0;
    const auto record = boost::record_distances(field.data(), boost::on_tree_edge{});
    boost::breadth_first_search(
        graph, shape.index(source),
        boost::visitor(boost::make_bfs_visitor(record)).color_map(colours.data()));
  };
}

}  // namespace leewave::bench
