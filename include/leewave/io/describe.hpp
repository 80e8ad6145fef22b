// Answers in sentences. The first line is the answer, and any others add to it. There is no final
// line end, and names from a file are printable.
#pragma once

#include <string>

#include "leewave/io/check_files.hpp"
#include "leewave/io/query.hpp"
#include "leewave/io/scenario.hpp"
#include "leewave/io/solve_files.hpp"
#include "leewave/replay.hpp"

namespace leewave::io {

std::string describe(const Map& map, const PathAnswer& answer);
std::string describe(const Map& map, const FieldAnswer& answer);
std::string describe(const Map& map, const TourAnswer& answer);
std::string describe(const RegionsAnswer& answer);
std::string describe(const Route& route);
std::string describe(const Replay& replay);
std::string describe(const ScenarioResult& result);
std::string describe(const Index& index);
std::string describe(const CheckTally& tally, std::size_t skipped_files = 0);
std::string describe(const SolveTally& tally, std::size_t skipped_files = 0);
/// On one line, for a search that is still running.
std::string describe(const Progress& progress);

/// An error from a search on the map, after the file's name.
std::string describe(const Map& map, const Error& error);

/// The verdict on one line, after the file's name, and with `in_full` all the rest of the report.
std::string describe(const CheckedFile& checked, bool in_full = false);
/// The answer on one line, after the file's name.
std::string describe(const SolvedFile& solved);

/// How the file was understood: its size, its regions, and what was read as what or ignored.
std::string describe_map(const Map& map, const RegionsAnswer& regions);

/// What was read as what and what was ignored, in brief. Empty for a format with nothing to guess.
std::string describe_reading(const Map& map);

}  // namespace leewave::io
