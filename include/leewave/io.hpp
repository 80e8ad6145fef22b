// leewave::io: files, answers as JSON and as sentences, and pictures.
#pragma once

#include "leewave/io/files.hpp"
#include "leewave/io/json_level.hpp"
#include "leewave/io/load.hpp"
#include "leewave/io/words.hpp"
