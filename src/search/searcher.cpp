#include "leewave/searcher.hpp"

#include "search/engine_pool.hpp"

namespace leewave {

Searcher::Searcher(const Grid& grid)
    : loan_{std::make_unique<detail::EngineLoan>(grid.terrain())} {}
Searcher::Searcher(Searcher&& other) noexcept = default;
Searcher& Searcher::operator=(Searcher&& other) noexcept = default;
Searcher::~Searcher() = default;

Path Searcher::path(Cell start, Cell goal, const PathOptions& options) {
  return path(start, std::span{&goal, 1}, options);
}

Path Searcher::path(Cell start, std::span<const Cell> goals, const PathOptions& options) {
  Path out;
  path(start, goals, out, options);
  return out;
}

void Searcher::path(Cell start, std::span<const Cell> goals, Path& out,
                    const PathOptions& options) {
  loan_->engine().path(start, goals, out, options);
}

double Searcher::distance(Cell start, Cell goal) { return loan_->engine().distance(start, goal); }

double Searcher::distance(Cell start, std::span<const Cell> goals) {
  return loan_->engine().distance(start, goals);
}

bool Searcher::connected(Cell start, Cell goal) { return loan_->engine().connected(start, goal); }

void Searcher::field(std::span<const Cell> sources, Distances out, const FieldOptions& options) {
  loan_->engine().field(sources, out, options);
}

std::vector<Reached> Searcher::range(std::span<const Cell> sources, const FieldOptions& options) {
  return loan_->engine().range(sources, options);
}

Path shortest_path(const Grid& grid, Cell start, Cell goal, const PathOptions& options) {
  return Searcher{grid}.path(start, goal, options);
}

Path path_to_nearest(const Grid& grid, Cell start, std::span<const Cell> goals,
                     const PathOptions& options) {
  return Searcher{grid}.path(start, goals, options);
}

double distance(const Grid& grid, Cell start, Cell goal) {
  return Searcher{grid}.distance(start, goal);
}

void field(const Grid& grid, std::span<const Cell> sources, Distances out,
           const FieldOptions& options) {
  Searcher{grid}.field(sources, out, options);
}

}  // namespace leewave
