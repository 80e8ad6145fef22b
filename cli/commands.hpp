// One function for each command. They throw Error for bad input.
#pragma once

#include "arguments.hpp"

namespace leewave::cli {

ExitCode run_path(const Arguments& arguments);
ExitCode run_field(const Arguments& arguments);
ExitCode run_tour(const Arguments& arguments);
ExitCode run_regions(const Arguments& arguments);
ExitCode run_solve(const Arguments& arguments);
ExitCode run_replay(const Arguments& arguments);
ExitCode run_check(const Arguments& arguments);
ExitCode run_index(const Arguments& arguments);
ExitCode run_scen(const Arguments& arguments);
ExitCode run_info(const Arguments& arguments);
ExitCode run_convert(const Arguments& arguments);

}  // namespace leewave::cli
