#include "route/plain_level.hpp"

#include <algorithm>

#include "level/model/terrain.hpp"

namespace leewave::detail {

namespace {

/// No name of a level that was read as text has a byte that is not UTF-8.
std::string key_of_flag(const std::string& flag) { return '\xFF' + flag; }

/// Throws Error where two of the parts cannot share a cell in their new form.
Meaning plain_meaning(const Meaning& is, Goal goal) {
  Meaning plain = Meaning::floor().with_walls(is.walls);
  for (const Meaning& part : is.parts()) {
    if (part.kind == Kind::needs) {
      plain = plain.with(Meaning::lock(part.needs));
    } else if (part.kind == Kind::gate && part.open_when == OpenWhen::on) {
      plain = plain.with(Meaning::lock(key_of_flag(part.gate_name)));
    } else if (part.kind == Kind::lever && part.sets == Sets::on && goal == Goal::exit) {
      plain = plain.with(Meaning::key(key_of_flag(part.switch_name)));
    } else {
      plain = plain.with(part);
    }
  }
  return plain;
}

}  // namespace

std::optional<Level> as_keys_and_doors(const Rules& rules) try {
  const Level& level = rules.level();
  const auto may_be_plain = [&](Cell cell) {
    const Meaning& is = level.given_meaning(cell);
    return is.kind != Kind::block && !is.is_fragile && kind_that_dictates(is) == Kind::floor;
  };
  if (!std::ranges::all_of(level.special_cells(), may_be_plain)) return std::nullopt;
  Legend legend;
  for (const auto& [symbol, meaning] : level.legend().changes())
    legend.set(symbol, plain_meaning(meaning, rules.goal()));
  LevelOptions options = level.options();
  for (Object& object : options.objects) object.is = plain_meaning(object.is, rules.goal());
  Level plain = Level::from_rows(level.rows(), std::move(legend), std::move(options));
  if (!Rules(plain, rules.movement(), rules.goal()).has(kOnlyKeysAndDoors)) return std::nullopt;
  return plain;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace leewave::detail
