#include "io/editors/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/base/text.hpp"
#include "io/editors/disjoint_sets.hpp"
#include "io/editors/properties.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// A switch, a plate or a gate.
struct FlagUser {
  Role* role;
  Kind part;
  /// May be empty.
  std::string name;
  /// The gates that it is wired to or, for a gate, the switches and plates.
  std::set<std::size_t> wired;

  bool is_gate() const { return part == Kind::gate; }
};

std::vector<FlagUser> list_flag_users(std::vector<LayerRoles>& layers) {
  std::vector<FlagUser> users;
  for_each_role(layers, [&](Role& role) {
    for (const Kind part : {Kind::lever, Kind::plate, Kind::gate}) {
      const std::string& name = flag_name(role.meaning, part);
      if (name.empty()) continue;
      const bool is_nameless = role.wires[part].is_nameless;
      users.push_back({&role, part, is_nameless ? "" : name});
    }
  });
  return users;
}

/// The objects that the wire reaches. One that is no item, such as a timer, relays a switch's wire
/// to all that it refers to.
std::vector<const EditorThing*> reach_of(const FlagUser& user, const Things& things,
                                         const std::set<const EditorObject*>& items) {
  const FlagWire& wire = user.role->wires[user.part];
  std::vector<const EditorThing*> reached = wire.targets;
  if (!wire.is_given || user.is_gate()) return reached;
  std::set<const EditorThing*> seen{reached.begin(), reached.end()};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const EditorThing& relay = *reached[next];
    if (items.contains(relay.object)) continue;
    for (const auto& [name, field] : relay.traits->properties) {
      std::ranges::copy_if(things.targets_of(relay, field), std::back_inserter(reached),
                           [&](const EditorThing* target) { return seen.insert(target).second; });
    }
  }
  return reached;
}

/// Throws Error if `user` refers to `other` by a field such as `closes`, but the one would open the
/// other.
void refuse_false_closing(const FlagUser& user, const FlagUser& other) {
  const Role& gate = *(user.is_gate() ? user : other).role;
  const FlagUser& setter = user.is_gate() ? other : user;
  const bool sets_off = setter.part == Kind::lever && setter.role->meaning.sets == Sets::off;
  if (sets_off == (gate.meaning.open_when == OpenWhen::on)) return;
  for (const auto& [name, field] : user.role->thing.traits->properties) {
    const std::string word = lower_case(name);
    if (!word.starts_with("close") && !word.starts_with("shut")) continue;
    if (std::ranges::count(field.targets, other.role->thing.object->id) == 0) continue;
    throw Error{printable(fmt::format(
        R"({} would open {}, though the field that joins them is called {}; give the gate the )"
        R"(property "open_when" with the value "{}", or rename the field)",
        setter.role->thing.label(), gate.thing.label(), in_quotes(name), sets_off ? "on" : "off"))};
  }
}

void follow_wires(std::vector<FlagUser>& users, const Things& things,
                  const std::set<const EditorObject*>& items) {
  std::map<const EditorObject*, std::vector<std::size_t>> of_object;
  for (std::size_t index = 0; index < users.size(); ++index) {
    of_object[users[index].role->thing.object].push_back(index);
  }
  for (std::size_t index = 0; index < users.size(); ++index) {
    FlagUser& user = users[index];
    const FlagWire& wire = user.role->wires[user.part];
    for (const EditorThing* target : reach_of(user, things, items)) {
      for (const std::size_t other : of_object[target->object]) {
        if (users[other].is_gate() == user.is_gate()) continue;
        if (!wire.is_given) refuse_false_closing(user, users[other]);
        user.wired.insert(other);
        users[other].wired.insert(index);
      }
    }
    // Both ends may refer to a third object, which stands for their circuit.
    if (wire.is_given && !wire.targets.empty() && user.wired.empty()) {
      const EditorThing& circuit = *wire.targets.front();
      user.name = as_utf8(circuit.traits->name.empty() ? circuit.label() : circuit.traits->name);
    }
  }
}

/// A gate with no wire shares those of the gates with its name, if these all have the same ones,
/// and no switch has that name. And so for a switch.
void share_wires(std::vector<FlagUser>& users, const std::vector<std::size_t>& alike) {
  const auto is_wired = [&](std::size_t index) { return !users[index].wired.empty(); };
  const auto first = std::ranges::find_if(alike, is_wired);
  if (first == alike.end()) return;
  const FlagUser& model = users[*first];
  const auto differs = [&](std::size_t index) {
    return users[index].is_gate() != model.is_gate() ||
           (is_wired(index) && users[index].wired != model.wired);
  };
  if (std::ranges::any_of(alike, differs)) return;
  for (const std::size_t index : alike) {
    if (is_wired(index)) continue;
    users[index].wired = model.wired;
    for (const std::size_t other : model.wired) users[other].wired.insert(index);
  }
}

class Circuits {
 public:
  explicit Circuits(std::vector<FlagUser> users)
      : users_{std::move(users)}, groups_{users_.size()} {
    std::map<std::string, std::vector<std::size_t>> by_name;
    for (std::size_t index = 0; index < users_.size(); ++index) {
      if (!users_[index].name.empty()) by_name[lower_case(users_[index].name)].push_back(index);
    }
    for (const auto& [name, alike] : by_name) share_wires(users_, alike);
    for (std::size_t index = 0; index < users_.size(); ++index) {
      for (const std::size_t other : users_[index].wired) groups_.join(index, other);
    }
    for (const auto& [name, alike] : by_name) join_by_name(alike);
    for (std::size_t index = 0; index < users_.size(); ++index) {
      members_[groups_.first_of(index)].push_back(index);
    }
  }

  void name_each() {
    // A name that is all that joins its things stays as it is.
    for (const bool with_wires : {false, true}) {
      for (const auto& [first, members] : members_) {
        const auto has_wire = [&](std::size_t index) { return !users_[index].wired.empty(); };
        const bool needs_name =
            users_[first].name.empty() || std::ranges::any_of(members, has_wire);
        if (needs_name != with_wires) continue;
        if (with_wires) require_alike(members);
        const std::string name = unused_name(members);
        for (const std::size_t index : members) {
          flag_name(users_[index].role->meaning, users_[index].part) = name;
        }
      }
    }
  }

  std::vector<std::string> idle_setters() const {
    std::vector<std::string> lines;
    const auto is_gate = [&](std::size_t index) { return users_[index].is_gate(); };
    for (const auto& [first, members] : members_) {
      if (std::ranges::any_of(members, is_gate)) continue;
      for (const std::size_t index : members) {
        const FlagUser& setter = users_[index];
        lines.push_back(printable(fmt::format("{} {} (it works no gate)", to_string(setter.part),
                                              setter.role->thing.label())));
      }
    }
    return lines;
  }

 private:
  void join_by_name(const std::vector<std::size_t>& alike) {
    std::map<bool, std::size_t> first_unwired;  // by whether it is a gate
    for (const std::size_t index : alike) {
      const FlagUser& user = users_[index];
      if (user.wired.empty()) first_unwired.try_emplace(user.is_gate(), index);
    }
    for (const std::size_t index : alike) {
      const FlagUser& user = users_[index];
      for (const auto& [is_gate, first] : first_unwired) {
        if (user.wired.empty() || user.is_gate() != is_gate) groups_.join(index, first);
      }
    }
  }

  bool works(const FlagUser& setter, std::size_t index) const {
    const FlagUser& gate = users_[index];
    return setter.wired.contains(index) ||
           (!gate.name.empty() && lower_case(gate.name) == lower_case(setter.name) &&
            (gate.wired.empty() || setter.wired.empty()));
  }

  void require_alike(const std::vector<std::size_t>& members) const {
    std::vector<std::size_t> gates;
    std::ranges::copy_if(members, std::back_inserter(gates),
                         [&](std::size_t index) { return users_[index].is_gate(); });
    for (const std::size_t index : members) {
      const FlagUser& setter = users_[index];
      if (setter.is_gate()) continue;
      const auto missed =
          std::ranges::find_if(gates, [&](std::size_t gate) { return !works(setter, gate); });
      if (missed == gates.end()) continue;
      throw Error{printable(fmt::format(
          "{} does not work {}, but shares a circuit with something that does; a gate follows one "
          "flag, so wire all that share a gate to the same gates",
          setter.role->thing.label(), users_[*missed].role->thing.label()))};
    }
  }

  /// That of a gate, or else of any member, or else the class of a switch with a number.
  std::string unused_name(const std::vector<std::size_t>& members) {
    const auto order = [&](std::size_t index) {
      const FlagUser& user = users_[index];
      return std::pair{user.name.empty(), user.name.empty() == user.is_gate()};
    };
    const FlagUser& best = users_[*std::ranges::min_element(members, {}, order)];
    if (!best.name.empty() && taken_.insert(best.name).second) return best.name;
    std::string stem = best.name.empty() ? as_utf8(class_of(*best.role->thing.traits)) : best.name;
    if (stem.empty()) stem = "flag";
    int& number = numbers_.try_emplace(stem, best.name.empty() ? 0 : 1).first->second;
    while (true) {
      std::string name = fmt::format("{} {}", stem, ++number);
      if (taken_.insert(name).second) return name;
    }
  }

  std::vector<FlagUser> users_;
  DisjointSets groups_;
  /// By the first of each group.
  std::map<std::size_t, std::vector<std::size_t>> members_;
  std::set<std::string> taken_;
  std::map<std::string, int> numbers_;
};

}  // namespace

std::vector<std::string> name_flags(std::vector<LayerRoles>& layers, const Things& things) {
  std::vector<FlagUser> users = list_flag_users(layers);
  if (users.empty()) return {};
  std::set<const EditorObject*> items;
  for_each_role(layers, [&](const Role& role) {
    if (role.is_item()) items.insert(role.thing.object);
  });
  follow_wires(users, things, items);
  Circuits circuits{std::move(users)};
  circuits.name_each();
  return circuits.idle_setters();
}

}  // namespace leewave::io
