// leewave::io: files, answers as JSON and as sentences, and pictures.
#pragma once

#include "leewave/io/check_files.hpp"
#include "leewave/io/check_map.hpp"
#include "leewave/io/describe.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/guesses.hpp"
#include "leewave/io/json_level.hpp"
#include "leewave/io/json_results.hpp"
#include "leewave/io/legend_file.hpp"
#include "leewave/io/load.hpp"
#include "leewave/io/picture.hpp"
#include "leewave/io/plain_level.hpp"
#include "leewave/io/query.hpp"
#include "leewave/io/scenario.hpp"
#include "leewave/io/table.hpp"
#include "leewave/io/words.hpp"
#include "leewave/io/world.hpp"
