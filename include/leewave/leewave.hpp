// Leewave: exact shortest paths on grids, with keys and locks.
#pragma once

#include "leewave/batch.hpp"
#include "leewave/cell.hpp"
#include "leewave/error.hpp"
#include "leewave/field.hpp"
#include "leewave/grid.hpp"
#include "leewave/legend.hpp"
#include "leewave/level.hpp"
#include "leewave/movement.hpp"
#include "leewave/parallel.hpp"
#include "leewave/path.hpp"
#include "leewave/regions.hpp"
#include "leewave/route.hpp"
#include "leewave/searcher.hpp"
#include "leewave/solve.hpp"
#include "leewave/tour.hpp"
#include "leewave/version.hpp"
