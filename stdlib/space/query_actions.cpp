// space.publish, and the questions that an agent asks about others.
#include <fmt/format.h>

#include "stdlib/space/model.h"

namespace conatus::space {
namespace {

using OptionalView = std::optional<View>;

void publish(Model& model, const Context& caller, View key, View value) {
  model.spaces().published.request(model.slot_of(caller), key, value);
}

void withdraw(Model& model, const Context& caller, View key) {
  model.spaces().published.request(model.slot_of(caller), key, std::nullopt);
}

std::optional<Value> published_value(Model& model, View agent, View key) {
  const Published& published = model.spaces().published;
  const Column* column = published.column(key);
  const Shown shown = column != nullptr ? column->at(model.slot_named(agent)) : Shown();
  return shown.label != Shown::nothing ? std::optional(published.value_of(shown)) : std::nullopt;
}

// Which agents have a key, and which of those a certain value.
class Filter {
 public:
  Filter(const Published& published, const OptionalView& key, const OptionalView& value)
      : needs_key_(key.has_value()), needs_value_(value.has_value()) {
    if (key) column_ = published.column(*key);
    if (column_ != nullptr) values_ = column_->values();
    if (value) wanted_ = published.find(*value).value_or(Shown());
  }

  [[nodiscard]] bool has_key(Slot slot) const {
    return slot < values_.size() ? values_[slot].label != Shown::nothing : !needs_key_;
  }
  // For one that has the key.
  [[nodiscard]] bool has_value(Slot slot) const {
    if (!needs_value_) return true;
    // A branch on the result would be mispredicted half of the time.
    return wanted_.label == Shown::numeric ? values_[slot] == wanted_
                                           : values_[slot].label == wanted_.label;
  }

  // How many have the key, and how many the value, without a look at each.
  [[nodiscard]] std::pair<std::size_t, std::size_t> count_all(const Members& members) const {
    if (!needs_key_) return {members.present(), members.present()};
    if (column_ == nullptr) return {0, 0};
    return {column_->filled(), needs_value_ ? column_->count(wanted_) : column_->filled()};
  }

 private:
  bool needs_key_;
  bool needs_value_;
  const Column* column_ = nullptr;
  std::span<const Shown> values_;
  Shown wanted_;
};

// Agents spend much of their time here, and its loop is fast only if all of it is inlined.
[[gnu::flatten]] std::pair<std::size_t, std::size_t> count_both(Model& model, const Context& caller,
                                                                View whom, const OptionalView& key,
                                                                const OptionalView& value) {
  const Spaces& spaces = model.spaces();
  const Selection selection = model.select(caller, whom);
  const Filter filter(spaces.published, key, value);
  if (selection.kind == Selection::Kind::all) return filter.count_all(spaces.members);
  std::size_t seen = 0;
  std::pair<std::size_t, std::size_t> counts;
  for_each_selected(selection, model.slot_of(caller), spaces, [&](Slot slot) {
    ++seen;
    if (!filter.has_key(slot)) return;
    ++counts.first;
    counts.second += filter.has_value(slot) ? 1U : 0U;
  });
  caller.count_steps(seen);
  return counts;
}

double count_agents(Model& model, const Context& caller, View whom, OptionalView key,
                    OptionalView value) {
  return static_cast<double>(count_both(model, caller, whom, key, value).second);
}

double share_of_agents(Model& model, const Context& caller, View whom, View key, View value) {
  const auto [with_key, with_value] = count_both(model, caller, whom, key, value);
  return with_key > 0 ? static_cast<double>(with_value) / static_cast<double>(with_key) : 0;
}

View names_of(const Model& model, const std::vector<Slot>& slots, Builder& make) {
  std::vector<View> names;
  names.reserve(slots.size());
  for (const Slot slot : slots) names.push_back(model.name_of(slot, make));
  return make.list(names);
}

View list_agents(Model& model, const Context& caller, Builder& make, View whom, OptionalView key,
                 OptionalView value) {
  const Filter filter(model.spaces().published, key, value);
  std::vector<Slot> slots = model.selected(caller, model.select(caller, whom));
  std::erase_if(slots, [&](Slot slot) { return !filter.has_key(slot) || !filter.has_value(slot); });
  return names_of(model, slots, make);
}

View sample_agents(Model& model, Context& caller, Builder& make, View whom, double chance) {
  const bool is_chance = chance >= 0 && chance <= 1;
  if (!is_chance) throw Error(fmt::format("Chance needs a number from 0 to 1, but got {}", chance));
  std::vector<Slot> drawn;
  for (const Slot slot : model.selected(caller, model.select(caller, whom))) {
    if (caller.random() < chance) drawn.push_back(slot);
  }
  return names_of(model, drawn, make);
}

Totals totals_of(Model& model, const Context& caller, View whom, View key) {
  const Selection selection = model.select(caller, whom);
  const Published& published = model.spaces().published;
  const Column* column = published.column(key);
  if (selection.kind == Selection::Kind::all && column != nullptr &&
      column->totals().count == static_cast<double>(column->filled()))
    return column->totals();
  Totals totals;
  for (const Slot slot : model.selected(caller, selection)) {
    const Shown shown = column != nullptr ? column->at(slot) : Shown();
    if (shown.label == Shown::numeric) totals.add(shown.number);
    if (shown.label >= Shown::numeric) continue;
    throw Error(fmt::format("{} needs numbers, but an agent has published {}", key.to_string(),
                            published.value_of(shown).to_string()));
  }
  return totals;
}

template <double Totals::* Field>
double total_of(Model& model, const Context& caller, View whom, View key) {
  return totals_of(model, caller, whom, key).*Field;
}

double mean_of(Model& model, const Context& caller, View whom, View key) {
  const Totals totals = totals_of(model, caller, whom, key);
  return totals.sum / totals.count;
}

void watch(Model& model, const Context& caller, View whom, OptionalView key) {
  using enum Selection::Kind;
  const Selection selection = model.select(caller, whom);
  const Selection::Kind kind = selection.kind;
  if (kind == all || kind == agent || kind == cell || (kind == linked && selection.reach > 1)) {
    throw Error(
        "Whom needs adjacent, adjacent(Radius), here, within(Distance) or linked, but got " +
        whom.to_string());
  }
  model.watches().request({model.slot_of(caller), kind,
                           key ? model.spaces().published.label_of_key(*key) : none,
                           selection.reach});
}

void unwatch(Model& model, const Context& caller) {
  model.watches().request({model.slot_of(caller)});
}

void install_totals(Library& library, ModelHandle model) {
  library.function("space.sum(+Whom, +Key)", with(model, total_of<&Totals::sum>), R"(
      The sum of the numbers that the agents in Whom have published under Key. Whom is as for
      space.count.
      > space.publish(wealth, 12); .wait(1); .print(space.sum(all, wealth))
      12)");
  library.function("space.mean(+Whom, +Key)", with(model, mean_of), R"(
      The mean of the numbers that the agents in Whom have published under Key. It is NaN if there
      are none. Whom is as for space.count.
      > space.publish(wealth, 12); .wait(1); .print(space.mean(all, wealth))
      12)");
  library.function("space.min(+Whom, +Key)", with(model, total_of<&Totals::least>), R"(
      The smallest of the numbers that the agents in Whom have published under Key. It is Infinity
      if there are none. Whom is as for space.count.
      > space.publish(wealth, 12); .wait(1); .print(space.min(all, wealth))
      12)");
  library.function("space.max(+Whom, +Key)", with(model, total_of<&Totals::most>), R"(
      The largest of the numbers that the agents in Whom have published under Key. It is -Infinity
      if there are none. Whom is as for space.count.
      > space.publish(wealth, 12); .wait(1); .print(space.max(all, wealth))
      12)");
}

}  // namespace

void install_queries(Library& library, ModelHandle model) {
  library.action("space.publish(+Key, +Value)", with(model, publish), R"(
      Shows Value to other agents under Key, which is an atom. Like every change to a space, it
      takes effect once all agents wait.
      > space.publish(mood, calm); .wait(1); space.published(bob, mood, Mood); .print(Mood)
      calm)",
                 Touches::reads);
  library.action("space.withdraw(+Key)", with(model, withdraw), R"(
      Takes back what this agent has published under Key.
      > space.publish(mood, calm); space.withdraw(mood); .wait(1); .print(space.count(all, mood))
      0)",
                 Touches::reads);
  library.action("space.published(+Agent, +Key, ?Value)", with(model, published_value), R"(
      Value is what Agent has published under Key. It fails if there is nothing.
      > space.publish(age, 34); .wait(1); space.published(bob, age, Age); .print(Age)
      34)",
                 Touches::reads);
  library.function("space.count(+Whom[, +Key[, +Value]])", with(model, count_agents), R"(
      How many agents there are in Whom. With Key, only those that have published it count. With
      Value too, only those that have published that value count. Whom is:
      - `adjacent` or `adjacent(Radius)`: on the grid, the agents in the cells around this agent's.
      - `here`: the others in this agent's cell.
      - `cell(X, Y)`: the agents in that cell.
      - `within(Distance)`: on the plane, the others that are at most that far away.
      - `linked` or `linked(Hops)`: in the network, the others at most that many links away.
      - `agent(Name)`: only that agent.
      - `all`: every agent that has published anything or taken a place.
      > space.publish(health, ill); .wait(1); .print(space.count(all, health, ill))
      1)");
  library.function("space.share(+Whom, +Key, +Value)", with(model, share_of_agents), R"(
      Among the agents in Whom that have published Key, the share whose value is Value. It is 0 if
      there are none. Whom is as for space.count.
      > space.publish(group, red); .wait(1); .print(space.share(all, group, red))
      1)");
  library.function("space.agents(+Whom[, +Key[, +Value]])", with(model, list_agents), R"(
      A list of the agents in Whom. The arguments are as for space.count.
      > space.publish(group, red); .wait(1); .print(space.agents(all, group, red))
      [bob])");
  library.function("space.sample(+Whom, +Chance)", with(model, sample_agents), R"(
      A random list of the agents in Whom. Each is included with that Chance. Whom is as for
      space.count.
      > space.publish(group, red); .wait(1); .print(space.sample(all, 1), space.sample(all, 0))
      [bob][])");
  install_totals(library, model);
  library.action("space.watch(+Whom[, +Key])", with(model, watch), R"(
      Gives this agent the event +neighbours_changed, now and after each change around it. It
      replaces any earlier watch.
      - A change is that an agent in Whom comes, goes, moves or publishes a new value, or that this
        agent moves. With Key, a new value counts only if it is under Key.
      - Whom is `adjacent`, `adjacent(Radius)`, `here`, `within(Distance)` or `linked`.
      > !settle.
      > +!settle <- grid.create(3, 3); grid.move_to(1, 1); space.watch(adjacent).
      > +neighbours_changed <- .print(space.count(adjacent), " neighbours").
      0 neighbours)",
                 Touches::reads);
  library.action("space.unwatch", with(model, unwatch), R"(
      Stops the events that space.watch asked for.
      > grid.create(3, 3); space.watch(here); space.unwatch; .print("not watching")
      not watching)",
                 Touches::reads);
}

}  // namespace conatus::space
