// What play does to a level, as marks on its sheet.
#pragma once

#include <span>

#include "io/pictures/sheet.hpp"
#include "leewave/check.hpp"
#include "leewave/replay.hpp"

namespace leewave::io {

/// What the steps do to the sheet's level; nothing if they are not legal there.
std::vector<Change> changes_by(const Sheet& sheet, std::span<const Step> steps);

/// Shows the way of each block. The steps that make these changes begin at `time`.
void add_pushes(Sheet& sheet, std::span<const Change> changes, std::size_t time);

/// Tints and numbers the floor of each of the report's stages, and greys the floor of none.
void add_stages(Sheet& sheet, const Report& report);

}  // namespace leewave::io
