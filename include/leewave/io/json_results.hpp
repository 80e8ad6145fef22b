// Answers as JSON: one object on one line, with no line end. docs/api.md and docs/cli.md list
// the fields.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/check.hpp"
#include "leewave/io/check_files.hpp"
#include "leewave/io/query.hpp"
#include "leewave/io/scenario.hpp"
#include "leewave/io/solve_files.hpp"
#include "leewave/replay.hpp"

namespace leewave::io {

std::string to_json(const Path& path);
std::string to_json(const Route& route);
std::string to_json(const Tour& tour);
std::string to_json(const Report& report);
/// The same, and the `place` of a softlock that ends on one of the level's floors.
std::string to_json(const Level& level, const Report& report);
std::string to_json(const Replay& replay);
std::string to_json(const ScenarioResult& result);
std::string to_json(const Index& index);
std::string to_json(const CheckedFile& checked);
std::string to_json(const SolvedFile& solved);

/// On a ROS map these two add the way in metres.
std::string to_json(const Map& map, const PathAnswer& answer);
std::string to_json(const Map& map, const TourAnswer& answer);

/// How the file was understood.
std::string info_json(const Map& map, const RegionsAnswer& regions);

/// These two can be very long.
void write_json(std::ostream& out, const FieldAnswer& answer);
void write_json(std::ostream& out, const RegionsAnswer& answer);

/// The steps in what to_json wrote for a route or a softlock, or in a list of [agent, row, col].
/// Throws Error for anything else.
std::vector<Step> steps_from_json(std::string_view text);

/// Replays `route`, which is either such JSON or moves as text.
Replay replay_text(const Level& level, std::string_view route, const ReplayOptions& options = {});

}  // namespace leewave::io
