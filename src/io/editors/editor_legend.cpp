#include "io/editors/editor_legend.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/legend_keys.hpp"
#include "io/base/limits.hpp"
#include "io/base/text.hpp"
#include "io/editors/common_names.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/forms.hpp"
#include "io/editors/properties.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// An object that is this many tiles wide or high would fill more than one cell.
constexpr double kLargeObject = 1.75;

/// True if one letter added, dropped, changed or swapped with the next turns `a` into `b`. Digits
/// number things, so a difference in them is no slip.
bool is_slip(std::string_view a, std::string_view b) {
  while (!a.empty() && b.starts_with(a.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  while (!a.empty() && b.ends_with(a.back())) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  if (a == b || std::ranges::any_of(a, is_digit) || std::ranges::any_of(b, is_digit)) return false;
  return (a.size() <= 1 && b.size() <= 1) ||
         (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

std::string quoted_list(const std::set<std::string>& names) {
  std::vector<std::string> items;
  std::ranges::transform(names, std::back_inserter(items), in_quotes);
  return items.empty() ? "none" : listed(items);
}

/// In a game seen from the side a floor is solid, so only a kind of terrain is open by that name.
bool has_open_name(const Traits& traits, const EditorLayer& layer) {
  return has_class(traits, "ladder") ||
         (layer.tiles == Tiles::values && has_class(traits, "floor"));
}

/// True for a value of a collision layer that is one of several, and has a name that says neither
/// that it is solid nor that it is open: `water` or `platform` beside `stone`.
bool is_doubtful_value(const EditorThing& thing) {
  const EditorLayer& layer = *thing.layer;
  if (layer.tiles != Tiles::values || class_of(*thing.traits).empty()) return false;
  return std::ranges::any_of(*layer.tile_traits, [&](const auto& other) {
    return other.first != thing.tile && !has_open_name(other.second, layer);
  });
}

bool is_large(const EditorThing& thing) {
  if (thing.object == nullptr) return false;
  const auto [low, high] = box_around(thing.object->outline.points);
  return std::max(high.x - low.x, high.y - low.y) >= kLargeObject * thing.layer->tile_size;
}

/// A link to an object has no cell yet.
std::string reading_of(const Role& role) {
  if (role.is(Kind::ignore) && role.thin_walls == 0) {
    return role.is_arrival ? "where a link leads" : "no obstacle";
  }
  const Meaning as = role.is(Kind::ignore) ? Meaning::floor() : role.meaning;
  std::string text = to_string(as.with_walls(role.thin_walls));
  constexpr std::string_view kStandIn = " to 0,0";
  const std::size_t at = text.find(kStandIn);
  return role.to && at != std::string::npos ? text.erase(at, kStandIn.size()) : text;
}

/// Its class or tag that is one of `names`, as the map spells it.
std::string class_among(const Traits& traits, std::initializer_list<std::string_view> names) {
  const auto tag = std::ranges::find_first_of(traits.tags, names, {}, lower_case);
  return tag == traits.tags.end() ? class_of(traits) : *tag;
}

std::string without_colon(const std::string& key) { return key.substr(0, 5) + ' ' + key.substr(6); }

Meaning wall_if(bool is_solid) { return is_solid ? Meaning::wall() : Meaning::ignore(); }

std::string why_solid(const Traits& traits, const std::string& layer) {
  return collides(traits.properties) == true ? "solid things in " + layer
                                             : "class " + class_among(traits, {"wall", "walls"});
}

bool is_marked_open(const Traits& traits, const EditorLayer& layer) {
  return !traits.solid_parts.empty() || collides(traits.properties) == false ||
         collides(layer.properties) == false;
}

}  // namespace

EditorLegend::EditorLegend(const LegendFile& file, const Things& things)
    : things_{&things}, keys_{file, things} {
  for (const auto& [key, meaning] : file.entries) {
    if (!is_editor_key(key)) continue;
    rules_.push_back(parse_rule(key, meaning));
    if (file.forms.contains(key)) rules_.back().form = file.forms.at(key);
  }
  std::ranges::move(common_rules(), std::back_inserter(rules_));
  for (const EditorLayer& layer : things.map().layers) layers_.insert(layer.names.front());
}

EditorLegend::Match EditorLegend::best_rule(const EditorThing& thing) {
  Match best;
  const EditorRule* rival = nullptr;
  for (EditorRule& rule : rules_) {
    const int rule_rank = rank(rule, thing);
    if (rule_rank == 0 || (rule.common && !suits(rule, thing, best.rank > 0))) continue;
    rule.used = true;
    if (rule_rank == best.rank &&
        (rule.meaning != best.rule->meaning || rule.form != best.rule->form)) {
      rival = &rule;
    }
    if (rule_rank <= best.rank) continue;
    best = {&rule, rule_rank};
    rival = nullptr;
  }
  if (rival != nullptr) {
    throw Error{
        fmt::format("the legend entries {} and {} disagree about {}; {}", in_quotes(best.rule->key),
                    in_quotes(rival->key), printable(thing.label()),
                    rival->common ? "give one of them a meaning in a `legend`" : "keep one")};
  }
  return best;
}

bool EditorLegend::makes(const EditorThing& thing, Kind part) {
  const auto [rule, rule_rank] = best_rule(thing);
  if (rule != nullptr && has_part(rule->meaning, part)) return true;
  if (rule_rank >= kRankOfAValue && !rule->common) return false;
  return has_part(meaning_by_properties(thing, std::nullopt).value_or(Meaning{}), part);
}

std::string EditorLegend::name_of(const EditorThing& thing) {
  std::vector<const EditorThing*> chain;
  for (const EditorThing* next = &thing; chain.size() <= kMaxNesting;) {
    const auto is_next = [&](const EditorThing* seen) { return seen->object == next->object; };
    if (const auto loop = std::ranges::find_if(chain, is_next); loop != chain.end()) {
      const auto first = std::ranges::min_element(loop, chain.end(), {}, &EditorThing::unique_id);
      return keys_.name_of(**first);
    }
    chain.push_back(next);
    const EditorRule* rule = best_rule(*next).rule;
    std::optional<Property> name;
    if (rule != nullptr && !rule->common) name = name_given_by(*rule, *next);
    if (!name) name = next->field("key");
    if (!name || is_blank(*name)) return keys_.name_of(*next);
    if (name->targets.empty()) return name->value;
    const EditorThing* target = things_->find(*next, name->targets.front());
    if (target == nullptr) return keys_.name_of(*next);
    next = target;
  }
  throw Error{fmt::format("the references from {} lead on further than the limit of {}",
                          printable(thing.label()), kMaxNesting)};
}

void EditorLegend::apply(const EditorRule& given, Role& role) {
  role.meaning = given.meaning;
  if (given.form.empty()) return;
  fill_in(role, given, *things_, [&](const EditorThing& thing) { return name_of(thing); });
}

void EditorLegend::apply_common(const EditorRule& common, Role& role) {
  const EditorThing& thing = role.thing;
  role.meaning = meaning_by_properties(thing, common.meaning).value_or(common.meaning);
  follow_references(role, *things_);
  // A block takes one cell, so a larger one may bar more than that.
  role.is_guess = has_foreign_rule(thing.traits->properties, role.meaning) ||
                  has_unread_key(role) || (role.is(Kind::block) && is_large(thing));
  role.explanation = "class " + class_among(*thing.traits, {common.name});
}

Role EditorLegend::role_of(const EditorThing& thing) {
  if (thing.object != nullptr && thing.object->is_field) return {thing};
  const Traits& traits = *thing.traits;
  for (std::string& key : keys_for(thing)) {
    if (is_marked_solid(traits)) keys_of_marked_.insert(lower_case(key));
    keys_that_match_.insert(std::move(key));
  }
  if (!class_of(traits).empty()) classes_.insert(class_of(traits));

  const auto [rule, rule_rank] = best_rule(thing);
  Role role{thing};
  if (rule_rank >= kRankOfAValue && !rule->common) {
    apply(*rule, role);
    role.has_solid_parts = role.meaning.kind == Kind::wall;
    role.explanation = without_colon(rule->key);
  } else if (rule_rank >= kRankOfAValue) {
    apply_common(*rule, role);
  } else {
    role.explanation = weigh_marks(role, rule);
  }
  role.has_solid_parts &= !traits.solid_parts.empty();
  role.is_fixed |= is_collision_layer(*thing.layer) && thing.object == nullptr;
  if (role.meaning.kind == Kind::key || role.meaning.kind == Kind::lock) {
    if (role.meaning.name.empty()) role.meaning.name = name_of(thing);
    role.meaning = keys_.complete(std::move(role.meaning), thing);
  }
  if (role.meaning.kind != Kind::ignore || rule == nullptr) {
    role.thin_walls = thin_walls_in(traits.properties) | thin_walls_in(thing.layer->properties);
  }
  if (role.explanation.empty() && role.thin_walls != 0) {
    role.is_guess = false;
    role.explanation = "property walls";
  }
  // Floor with thin walls only adds them, as it does in the JSON form.
  role.thin_walls |= std::exchange(role.meaning.walls, 0);
  if (role.thin_walls != 0 && role.meaning.kind == Kind::floor) role.meaning = Meaning::ignore();
  return role;
}

std::string EditorLegend::weigh_marks(Role& role, const EditorRule* layer_rule) {
  const EditorThing& thing = role.thing;
  const Traits& traits = *thing.traits;
  const EditorLayer& layer = *thing.layer;
  const bool is_given = layer_rule != nullptr && !layer_rule->common;
  std::string by_layer = is_given ? without_colon(layer_rule->key) : "layer " + layer.names.front();
  const bool is_solid_layer =
      !is_given && (layer_rule != nullptr || collides(layer.properties) == true);
  role.meaning = wall_if(is_solid_layer);
  if (is_given) apply(*layer_rule, role);
  const bool is_dropped = is_given && role.meaning.kind == Kind::ignore;
  if (is_given && !is_dropped && !is_terrain(role.meaning)) return by_layer;

  const std::optional<Meaning> own = meaning_by_properties(thing, std::nullopt);
  const bool is_wall = role.meaning.kind == Kind::wall || (!is_dropped && is_wholly_solid(traits));
  role.has_solid_parts = !is_dropped && (!own || is_terrain(*own));
  role.is_guess = !is_given && has_foreign_rule(traits.properties, own.value_or(Meaning{}));
  if (own && (!is_wall || !is_terrain(*own))) {
    role.meaning = laid_on(*own, role.meaning);
    follow_references(role, *things_);
    return fmt::format("property {}", to_string(own->kind));
  }
  if (!is_given && !is_marked_solid(traits) && has_open_name(traits, layer)) {
    role.meaning = Meaning::ignore();
    return "class " + class_among(traits, {"ladder", "floor"});
  }
  if (is_wall) {
    const bool is_by_layer = role.meaning.kind == Kind::wall;
    role.meaning = Meaning::wall();
    role.is_fixed = !is_given || !is_by_layer;
    role.is_guess = is_solid_layer && !is_wholly_solid(traits) && is_doubtful_value(thing);
    return is_by_layer ? by_layer : why_solid(traits, by_layer);
  }
  if (is_given) return by_layer;
  if (is_marked_open(traits, layer)) return "open things in " + by_layer;
  role.is_guess = layer.tiles != Tiles::pictures_of_values;
  return "";
}

void EditorLegend::note_reading(const Role& role) {
  const std::string& what = role.explanation;
  const std::string& class_name = class_of(*role.thing.traits);
  const std::string& layer = role.thing.layer->names.front();
  if (what.empty()) {
    if (!class_name.empty()) ignored_classes_.insert(class_name);
    return;
  }
  used_layers_.insert(layer);
  has_walls_ |= role.meaning.kind == Kind::wall || role.has_solid_parts || role.thin_walls != 0;
  if (role.has_solid_parts) {
    readings_.emplace(printable("collision shapes in layer " + layer), "wall");
    if (role.meaning.kind == Kind::ignore && role.thin_walls == 0) return;
  }
  readings_.emplace(printable(what), printable(reading_of(role)));
}

std::string EditorLegend::sparing_marks(const std::string& key) const {
  return keys_of_marked_.contains(lower_case(key)) ? key + std::string{kUnmarked} : key;
}

void EditorLegend::refuse_typos() const {
  for (const EditorRule& rule : rules_) {
    if (rule.used || rule.common) continue;
    for (const std::string& key : keys_that_match_) {
      const std::string lower = lower_case(key);
      const auto is_key = [&](const EditorRule& other) { return lower_case(other.key) == lower; };
      if (!is_slip(lower_case(rule.key), lower) || std::ranges::any_of(rules_, is_key)) continue;
      throw Error{
          fmt::format("the legend entry {} matches nothing, but {} would; correct it, or "
                      "give that an entry of its own",
                      in_quotes(rule.key), in_quotes(key))};
    }
  }
}

void EditorLegend::refuse_lack_of_walls() const {
  if (has_walls_) return;
  throw Error{fmt::format(
      R"(nothing was read as a wall; give a `legend` such as {{"legend": {{"layer:NAME": )"
      R"("wall"}}}}, or with "class:NAME". The layers are {}. The classes are {})",
      quoted_list(layers_), quoted_list(classes_))};
}

std::vector<Reading> EditorLegend::readings() const {
  std::vector<Reading> all;
  all.reserve(readings_.size());
  for (const auto& [what, as] : readings_) all.push_back({what, as});
  return all;
}

std::vector<std::string> EditorLegend::ignored() const {
  std::vector<std::string> all;
  for (const std::string& layer : layers_) {
    if (!used_layers_.contains(layer)) all.push_back("layer " + printable(layer));
  }
  for (const std::string& name : ignored_classes_) all.push_back("class " + printable(name));
  for (const EditorRule& rule : rules_) {
    if (rule.used || rule.common) continue;
    all.push_back(fmt::format("legend entry {} (it matches nothing)", in_quotes(rule.key)));
  }
  return all;
}

}  // namespace leewave::io
