#include "support/known_levels.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "leewave/io/files.hpp"
#include "leewave/io/json_level.hpp"
#include "support/data.hpp"

namespace leewave::support {

std::vector<KnownLevel> known_levels(std::string_view set) {
  const auto file = data_path("levels/" + std::string{set} + ".jsonl");
  if (!file) return {};
  std::vector<KnownLevel> levels;
  std::istringstream lines{io::read_file(*file)};
  for (std::string line; std::getline(lines, line);) {
    const auto record = nlohmann::json::parse(line);
    KnownLevel known{record.at("name"), io::level_from_json(record.at("level").dump())};
    if (record.contains("cost")) known.solvable = !record["cost"].is_null();
    if (known.solvable == true) known.cost = record["cost"].get<double>();
    if (record.contains("softlock")) known.softlock = record["softlock"].get<bool>();
    levels.push_back(std::move(known));
  }
  return levels;
}

}  // namespace leewave::support
