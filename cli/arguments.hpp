// What was asked for on the command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "leewave/io.hpp"
#include "leewave/leewave.hpp"

namespace leewave::cli {

enum class ExitCode : std::uint8_t {
  success = 0,
  /// No route, or a failed check.
  failure = 1,
  bad_input = 2,
  /// A limit ended the search before a proof.
  cut_short = 3,
  /// As shells report Ctrl-C.
  interrupted = 130,
};

/// Places, the radius and the limit stay text, because their units depend on the map.
struct Arguments {
  ExitCode (*command)(const Arguments&) = nullptr;
  std::string file;
  std::vector<std::string> files;

  std::string legend;
  io::LoadOptions load;

  bool json = false;
  std::string format = "text";
  std::string output;
  std::string draw;
  bool png = false;
  io::Motion motion = io::Motion::still;
  int threads = 0;

  MovementOptions movement;
  std::int32_t size = 1;
  std::string radius;

  std::vector<std::string> from;
  std::vector<std::string> to;
  PathOptions path;

  std::string limit = "inf";
  std::vector<double> start_values;
  bool to_sources = false;
  std::string show = "distances";
  std::vector<std::string> trace;

  std::vector<std::string> via;
  bool round_trip = false;

  std::optional<Goal> goal;
  Limits limits;
  IndexOptions index;
  bool strict = false;
  bool allow_softlocks = false;
  bool verbose = false;
  bool starter_legend = false;
  std::string route;
  std::string route_file;
  std::string scenario;
};

/// Nothing if it has shown the help or the version. Throws Error for bad usage.
std::optional<Arguments> parse_arguments(int argc, char** argv);

}  // namespace leewave::cli
