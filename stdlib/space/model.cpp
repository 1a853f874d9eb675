#include "stdlib/space/model.h"

#include "stdlib/space/space.h"

namespace conatus::space {

Selection Model::select(const Context& caller, View whom) const {
  const Selection selection = selection_of(whom, spaces_, *host_);
  if (selection.reach > 1) caller.count_steps(steps_to_search(selection, spaces_));
  return selection;
}

std::vector<Slot> Model::selected(const Context& caller, const Selection& selection) const {
  constexpr std::size_t usual_count = 16;
  std::vector<Slot> slots;
  slots.reserve(usual_count);
  for_each_selected(selection, slot_of(caller), spaces_, [&](Slot slot) { slots.push_back(slot); });
  caller.count_steps(slots.size());
  std::ranges::sort(slots);
  return slots;
}

void Model::left(std::uint64_t agent) {
  const Slot slot = spaces_.members.slot_of(agent);
  watches_.remove(slot);
  spaces_.remove(slot, changes_);
}

bool Model::settled() {
  if (spaces_.has_requests() || watches_.has_requests() || !changes_.gone.empty()) {
    commit();
    return true;
  }
  if (ticks_.advance(*host_)) return true;
  World& world = host_->world();
  if (world.is_traced()) {
    if (const std::optional<Value> frame = frames_.take(spaces_, *host_)) world.trace(*frame);
  }
  if (ticks_.has_finished()) world.stop();
  return ticks_.has_finished();
}

void Model::commit() {
  const data::RandomStream random = data::RandomStream(host_->seed()).branch(++commits_);
  Changes changes = std::exchange(changes_, {});
  const auto add = [](auto& all, auto more) {
    all.empty() ? void(all = std::move(more))
                : void(all.insert(all.end(), more.begin(), more.end()));
  };
  Members& members = spaces_.members;
  changes.values = spaces_.published.commit(members);
  std::vector<Slot> refused;
  if (Grid* grid = spaces_.grid.get()) {
    Grid::Moves moves = grid->commit(members, random.branch("moves"));
    add(changes.on_grid, std::move(moves.made));
    refused = std::move(moves.refused);
    changes.in_layers = spaces_.layers.commit(grid->shape(), members, random.branch("layers"));
  }
  if (spaces_.plane) add(changes.on_plane, spaces_.plane->commit(members));
  if (spaces_.network)
    add(changes.links, spaces_.network->commit(members, *host_, random.branch("links")));
  const std::vector<Slot> watchers = watches_.commit(changes, spaces_);
  members.recycle();
  if (host_->world().is_traced()) frames_.note(changes);

  signal(refused, Atom{"move_refused"});
  for (const Layers::Request& each : changes.in_layers) {
    if (each.kind != Layers::Request::Kind::take) continue;
    const Atom layer = {spaces_.layers.all()[each.layer].name};
    signal({each.slot}, literal("taken", layer, each.amount));
  }
  signal(watchers, Atom{"neighbours_changed"});
}

void Model::signal(const std::vector<Slot>& slots, const Value& event) {
  std::vector<std::uint64_t> agents;
  agents.reserve(slots.size());
  for (const Slot slot : slots) agents.push_back(spaces_.members.agent_at(slot));
  host_->signal(agents, event);
}

void Model::archive(Archive& state) {
  state.version(1);
  state(spaces_, ticks_, commits_);
  watches_.archive(state, spaces_.members);
  changes_.archive(state, spaces_);
  if (state.is_restoring()) frames_ = {};
}

void install(Library& library) {
  const ModelHandle model(library, "space");
  for (const auto group : {install_queries, install_grid, install_layers, install_plane,
                           install_network, install_ticks})
    group(library, model);
}

}  // namespace conatus::space
