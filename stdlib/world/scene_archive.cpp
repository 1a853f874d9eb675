#include "stdlib/world/scene_archive.h"

#include <algorithm>

namespace conatus::world {
namespace {

// Null if there is none. Restoring makes a new one.
template <typename Part>
Part* owned_part(Archive& state, std::unique_ptr<Part>& part) {
  const bool is_there = state.pass(part != nullptr);
  if (state.is_restoring()) part = is_there ? std::make_unique<Part>() : nullptr;
  return part.get();
}

}  // namespace

SceneArchive::SceneArchive(Archive& state, Scene& scene) : state_(&state), scene_(&scene) {
  scene.routes->archive(state);
  identify_things();
  identify_roles();
  identify_orders();
  for (Thing& thing : scene.things) contents(thing);
  for (Actor& actor : scene.actors) contents(actor);
  for (Resource& resource : scene.resources) contents(resource);
  for (auto& [number, order] : scene.orders) contents(order);
  (*this)(scene.removed, scene.hand_overs, scene.walkers);
  require(std::ranges::all_of(scene.removed, [](const Thing* each) {
    return each->order == nullptr && each->kind->is_a("product");
  }));
}

void SceneArchive::identify_things() {
  Scene& scene = *scene_;
  require(pass(scene.declared) == scene.declared);
  plain()(scene.last_serial, scene.overridden);
  const std::size_t count = state_->count(scene.things.size());
  require(count >= scene.declared);
  std::vector<Thing*> listed;
  for (std::size_t number = 0; number < count; ++number) {
    if (!is_thing(number)) scene.things.push_back({.number = number});
    Thing& thing = scene.things[number];
    identify(thing);
    if (pass(scene.named(thing.name) == &thing)) listed.push_back(&thing);
  }
  if (!is_restoring()) return;
  scene.by_name.clear();
  scene.by_class.clear();
  std::ranges::sort(listed, {}, &Thing::serial);
  for (Thing* thing : listed) scene.list(*thing);
  require(scene.by_name.size() == listed.size());
}

// A property that only the file has set is left to the file, so that a branch can change it.
void SceneArchive::identify(Thing& thing) {
  field(thing.serial);
  if (!scene_->is_declared(thing)) {
    (*this)(thing.name, thing.kind, thing.own);
    if (is_restoring()) thing.term = Atom{thing.name};
    return;
  }
  require(thing.serial == thing.number + 1);
  const auto keys = scene_->overridden.find(thing.number);
  if (keys == scene_->overridden.end()) return;
  for (const std::string& key : keys->second) field(thing.own.try_emplace(key, 0).first->second);
}

void SceneArchive::identify_roles() {
  if (is_restoring()) {
    for (Thing& thing : scene_->things) {
      thing.actor = nullptr;
      thing.resource = nullptr;
    }
  }
  each(scene_->actors, [&](Actor& actor) {
    field(actor.body);
    actor.body->actor = &actor;
  });
  each(scene_->resources, [&](Resource& resource) {
    field(resource.thing);
    resource.thing->resource = &resource;
  });
  for (const Thing& thing : scene_->things) {
    require(thing.kind->is_a("actor") == (thing.actor != nullptr) &&
            thing.kind->is_a("resource") == (thing.resource != nullptr));
  }
}

void SceneArchive::identify_orders() {
  each_entry(scene_->orders, [&](Order& order) {
    (*this)(order.product.term, order.product.kind, order.product.own);
  });
  if (!is_restoring()) return;
  for (auto& [number, order] : scene_->orders) {
    require(order.term().is("order", 3));
    order.number = number;
    order.product.order = &order;
    order.product.name = order.term().to_string();
    require(scene_->by_name.emplace(order.product.name, &order.product).second);
  }
}

// What points to a job or a step is restored with the jobs.
void SceneArchive::contents(Thing& thing) {
  (*this)(thing.position, thing.contents, thing.parts);
  nullable(thing.container, thing.holder);
  // So that nothing is in itself.
  require(thing.container == nullptr ||
          (thing.kind->is_a("product") && !thing.container->kind->is_a("product")));
  if (Footprint* footprint = owned_part(plain(), thing.footprint)) {
    field(*footprint);
    require(!footprint->shape.corners.empty());
    require(footprint->barrier == 0 ? thing.kind->is_a("door")
                                    : scene_->plan().barriers().contains(footprint->barrier));
  }
}

void SceneArchive::contents(Actor& actor) {
  (*this)(actor.is_present, actor.has_position, actor.has_agent, actor.has_had_agent,
          actor.is_off_shift, actor.leg, actor.seconds_present, actor.came_in, actor.timer,
          actor.chat_ends, actor.held, actor.is_seated, actor.resource_since, actor.time_spent);
  nullable(actor.room, actor.chat_partner, actor.place, actor.resource);
  if (Activity* activity = owned_part(plain(), actor.activity)) contents(*activity);
}

// Its steering is restored with the walks.
void SceneArchive::contents(Activity& activity) {
  if (activity.on_end_for_host) {
    throw Error(
        "a function given to SemanticLayer::spend() is still to be called; give it an effect");
  }
  (*this)(activity.name, activity.done, activity.lasts, activity.begins, activity.ends,
          activity.on_end, activity.on_abandon, activity.is_work, activity.is_shared,
          activity.route, activity.destination);
  require(activity.route.empty() || !activity.destination.shape.corners.empty());
}

void SceneArchive::contents(Resource& resource) {
  nullable(resource.user, resource.step_leader);
  each(resource.queue, [&](Resource::Queuer& queuer) { (*this)(queuer.actor, queuer.done); });
  (*this)(resource.slots, resource.releasing);
  require(!resource.releasing || resource.user != nullptr);
}

void SceneArchive::contents(Order& order) {
  contents(order.product);
  (*this)(order.client, order.stage, order.ready_at);
  nullable(order.owner, order.resource, order.tender);
  require(order.stage <= Order::Stage::served);
  require(order.resource != nullptr || order.stage <= Order::Stage::taken ||
          order.stage == Order::Stage::served);
}

void SceneArchive::field(const Class*& kind) {
  kind = scene_->taxonomy.find(pass(is_restoring() ? "" : kind->name));
  require(kind != nullptr);
}

void SceneArchive::field(const Room*& room) {
  const std::deque<Room>& rooms = scene_->rooms;
  const auto found = std::ranges::find(rooms, room, [](const Room& each) { return &each; });
  const auto index = pass(static_cast<std::size_t>(found - rooms.begin()));
  require(index < rooms.size());
  room = &rooms[index];
}

void SceneArchive::field(Thing*& thing) {
  Order* order = is_restoring() ? nullptr : thing->order;
  nullable(order);
  if (order != nullptr) return void(thing = &order->product);
  const std::size_t number = pass(is_restoring() ? 0 : thing->number);
  require(is_thing(number));
  thing = &scene_->things[number];
}

void SceneArchive::field(Actor*& actor) {
  const std::size_t number = pass(is_restoring() ? 0 : actor->body->number);
  require(is_actor(number));
  actor = scene_->things[number].actor;
}

void SceneArchive::field(Resource*& resource) {
  resource = pass(is_restoring() ? nullptr : resource->thing)->resource;
  require(resource != nullptr);
}

void SceneArchive::field(Order*& order) {
  const auto found = scene_->orders.find(pass(is_restoring() ? 0 : order->number));
  require(found != scene_->orders.end());
  order = &found->second;
}

void SceneArchive::field(const Thing*& thing) {
  thing = pass(const_cast<Thing*>(thing));  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

void SceneArchive::field(const Actor*& actor) {
  actor = pass(is_restoring() ? nullptr : actor->body->actor);
}

}  // namespace conatus::world
