#include "leewave/io/solve_files.hpp"

#include "io/answers/each_file.hpp"

namespace leewave::io {
namespace {

std::size_t& count_for(const SolvedFile& solved, SolveTally& tally) {
  if (!solved.route) return tally.bad;
  if (solved.route->status == RouteStatus::optimal) return tally.solved;
  return solved.route->status == RouteStatus::unsolvable ? tally.failed : tally.unproved;
}

}  // namespace

SolveTally solve_files(std::span<const std::filesystem::path> files,
                       const SolveFilesOptions& options) {
  options.solve.movement.validate();
  options.solve.limits.validate();
  SolveTally tally;
  answer_each_file<SolvedFile>(
      files, options, [&](SolvedFile& file) { file.route = solve(file.map->level, options.solve); },
      [&](const SolvedFile& file) { ++count_for(file, tally); });
  return tally;
}

}  // namespace leewave::io
