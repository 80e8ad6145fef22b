#include "io/formats/number_cells.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"

namespace leewave::io {

NumberCells::NumberCells(const LoadOptions& options)
    : options_{&options}, wall_{options.wall.value_or(0)} {
  byte_indices_.fill(kUnseen);
  for (const auto& [key, meaning] : options.legend.entries) {
    if (is_number_key(key)) legend_[*parse_number(key)] = meaning;
  }
}

void NumberCells::add_bytes(std::string_view bytes, std::uint8_t zero) {
  if (wide_.empty()) {
    const std::size_t held = narrow_.size();
    narrow_.resize(held + bytes.size());
    std::uint8_t* out = narrow_.data() + held;
    std::uint32_t all_bits = 0;
    for (const unsigned char byte : bytes) {
      const std::uint32_t index = byte_indices_[static_cast<std::uint8_t>(byte - zero)];
      all_bits |= index;
      *out++ = static_cast<std::uint8_t>(index);
    }
    if (all_bits < 256) return;
    narrow_.resize(held);  // one of them is new
  }
  for (const unsigned char byte : bytes) add(byte - zero);
}

Map NumberCells::finish(Shape shape, Format format) {
  MeaningIndices indices = std::move(narrow_);
  if (!wide_.empty()) indices = std::move(wide_);
  Map map{
      Level::from_indices(shape, std::move(indices), meanings_, level_options(options_->legend)),
      format};
  map.wall_number = wall_;
  for (const auto& [number, meaning] : readings_) {
    map.readings.push_back({fmt::format("number {}", number), meaning});
  }
  if (has_costs_) map.readings.push_back({"any other number", "the cost of its cell"});
  return map;
}

std::uint32_t NumberCells::look_up(double number) {
  if (const auto known = indices_.find(number); known != indices_.end()) return known->second;
  const auto index = static_cast<std::uint32_t>(meanings_.size());
  meanings_.push_back(meaning_of(number));
  // Where nearly every cell has a cost of its own, remembering them takes time and saves nothing.
  if (indices_.size() < 4096 || meanings_.size() < size() / 2) indices_.emplace(number, index);
  if (number >= 0 && number < 256 && number == std::floor(number)) {
    byte_indices_[static_cast<std::size_t>(number)] = index;
  }
  return index;
}

void NumberCells::push_wide(std::uint32_t index) {
  if (wide_.empty()) {
    wide_.reserve(narrow_.capacity());
    wide_.assign(narrow_.begin(), narrow_.end());
    narrow_ = std::vector<std::uint8_t>{};
  }
  wide_.push_back(index);
}

Meaning NumberCells::meaning_of(double number) {
  if (std::isnan(number)) throw Error{"NaN has no meaning; replace it with a number"};
  const auto noted = [&](Meaning meaning) {
    readings_[number] = to_string(meaning);
    return meaning;
  };
  if (const auto given = legend_.find(number); given != legend_.end()) return noted(given->second);
  if (number == 0 && options_->zero == Zero::wall) return noted(Meaning::wall());
  if (number == 0 && options_->costs && options_->wall != 0) {
    throw Error{
        "the cost is 0: is that a wall, or free to enter? For a wall, say `zero=wall`; free cells "
        "are not supported, so give them a small cost"};
  }
  if (number == wall_) return noted(Meaning::wall());
  if (options_->costs) {
    if (number < 0) {
      throw Error{
          fmt::format("a cost must be above 0, and this is {0}; if it stands for a wall, "
                      "say so with `wall={0}`",
                      number)};
    }
    has_costs_ = true;
    return number == 1 ? Meaning::floor() : Meaning::costing(number);
  }
  if (number == 0 || number == 1) return noted(Meaning::floor());
  if (number == -1) {
    throw Error{R"(the number -1 has no meaning; if it is an empty cell, as in Tiled's CSV, give )"
                R"(a `legend` with {"legend": {"-1": "floor"}}, and with each tile's number)"};
  }
  throw Error{
      fmt::format(R"(the number {0} has no meaning; give a `legend` such as )"
                  R"({{"legend": {{"{0}": "wall"}}}}, or read numbers as costs with `costs`)",
                  number)};
}

}  // namespace leewave::io
