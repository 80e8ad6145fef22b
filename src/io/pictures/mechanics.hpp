// Terrain, links, switches, gates, plates and blocks, as marks on a sheet.
#pragma once

#include "io/pictures/name_styles.hpp"
#include "io/pictures/sheet.hpp"

namespace leewave::io {

/// Shows them as they are when play begins. The sheet must have the level's other things already.
void add_mechanics(Sheet& sheet, const Level& level, const NameStyles& styles);

}  // namespace leewave::io
