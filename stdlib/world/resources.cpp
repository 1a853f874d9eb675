#include "stdlib/world/resources.h"

#include <algorithm>

#include "stdlib/world/reasons.h"
#include "stdlib/world/scene_archive.h"

namespace conatus::world {

Resources::Resources(const Rules& rules, Activities& activities, Orders& orders, Products& products)
    : Rules(rules), activities_(&activities), orders_(&orders), products_(&products) {
  events_->declare("queue_cancelled", this, &Resources::on_queue_cancelled);
  events_->declare("product_made", this, &Resources::on_product_made);
}

Resource& Resources::resource_named(const Value& term) const {
  Resource* found = object(term).resource;
  require(found != nullptr, "not_a_resource", term);
  return *found;
}

// It ends when the actor's turn has come. The actor keeps its place until it occupies or walks off.
void Resources::queue(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  Resource& resource = resource_named(attempt[0]);
  activities_->require_free(actor);
  require_reach(actor, *resource.thing);
  if (resource.user == &actor) return attempt.done.succeed();
  quit_resource(actor);
  actor.resource = &resource;
  actor.resource_since = scene_->now();
  resource.queue.push_back({&actor, attempt.done});
  world_->wake_on_cancel(attempt.done,
                         literal("queue_cancelled", actor.term(), resource.thing->term));
  show(resource);
}

// queue_cancelled(Actor, Resource)
void Resources::on_queue_cancelled(const Value& event) {
  Actor& actor = scene_->actor(event[0]);
  if (actor.resource == nullptr || actor.resource->thing->term != event[1]) return;
  const std::deque<Resource::Queuer>& queuers = actor.resource->queue;
  const auto own = std::ranges::find(queuers, &actor, &Resource::Queuer::actor);
  if (own == queuers.end()) return;
  const std::optional<Completion>& done = own->done;
  if (!done || done->is_cancelled()) quit_resource(actor);
}

bool Resources::call_queues() {
  bool has_called = false;
  for (const std::size_t number : queued_for_) {
    Resource& resource = *scene_->things[number].resource;
    if (resource.user != nullptr || resource.thing->step != nullptr || resource.free_slots() == 0)
      continue;
    Resource::Queuer& first = resource.queue.front();
    if (!first.done || first.actor->chat_partner != nullptr) continue;
    first.done->succeed();
    first.done.reset();
    has_called = true;
  }
  return has_called;
}

void Resources::occupy(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  Resource& resource = resource_named(attempt[0]);
  if (resource.user == &actor) return attempt.done.succeed();
  activities_->require_free(actor);
  require_reach(actor, *resource.thing);
  require(resource.user == nullptr && resource.thing->step == nullptr, "taken", attempt[0]);
  require(resource.queue.empty() || resource.queue.front().actor == &actor, "not_first",
          attempt[0]);
  quit_resource(actor);
  actor.resource = &resource;
  actor.resource_since = scene_->now();
  resource.user = &actor;
  show(resource);
  attempt.done.succeed();
}

// The action is reserve(Resource, Order) or load(Resource, Order).
void Resources::fill_slot(const Attempt& attempt) {
  Resource& resource = resource_named(attempt[0]);
  Order& order = orders_->order_named(attempt[1]);
  require(resource.user == attempt.actor, "not_the_user", attempt[0]);
  if (order.stage == Order::Stage::reserved && order.tender == attempt.actor) return;
  require(order.stage == Order::Stage::taken, "stale", order.term());
  require(resource.supplies(*order.product.kind), "not_supplied", Atom{order.product.kind->name});
  require(resource.free_slots() > 0, "full", attempt[0]);
  resource.slots.push_back(&order);
  order.resource = &resource;
  order.tender = attempt.actor;
  senses_->show_to(order.tender->name(), "tending " + order.product.name,
                   literal("tending", order.term(), attempt[0]));
  show(resource);
}

void Resources::reserve_slot(const Attempt& attempt) {
  fill_slot(attempt);
  orders_->set_stage(orders_->order_named(attempt[1]), Order::Stage::reserved);
  attempt.done.succeed();
}

void Resources::load(const Attempt& attempt) {
  fill_slot(attempt);
  Order& order = orders_->order_named(attempt[1]);
  const double seconds = in_steps(order.resource->thing->amount("use_time"));
  order.ready_at = scene_->now() + seconds;
  orders_->set_stage(order, Order::Stage::running);
  record_making(order, true);
  after(seconds, literal("product_made", order.term()));
  attempt.done.succeed();
}

// product_made(Order)
void Resources::on_product_made(const Value& event) {
  const Thing* product = scene_->find(event[0]);
  if (product == nullptr) return;
  Order& order = *product->order;
  record_making(order, false);
  products_->move(order.product, order.resource->thing);
  orders_->set_stage(order, Order::Stage::shelved);
  empty_slot(order);
}

void Resources::cancel(Order& order) {
  record_making(order, false);
  orders_->close(order);
  empty_slot(order);
  products_->use_up(order.product);
}

void Resources::record_making(const Order& order, bool holds) {
  if (order.stage != Order::Stage::running || !world_->is_traced()) return;
  const Thing& machine = *order.resource->thing;
  senses_->record(
      literal("making", machine.term, order.term(), in_steps(machine.amount("use_time"))), holds);
}

void Resources::empty_slot(Order& order) {
  if (order.resource == nullptr || std::erase(order.resource->slots, &order) == 0) return;
  if (const Actor* tender = std::exchange(order.tender, nullptr))
    senses_->hide_from(tender->name(), "tending " + order.product.name);
  show(*order.resource);
  release_if_done(*order.resource);
}

// It waits until none of the user's slots is running or reserved.
void Resources::release(const Attempt& attempt) {
  Resource& resource = resource_named(attempt[0]);
  require(resource.user == attempt.actor, "not_the_user", attempt[0]);
  require(!resource.releasing || resource.releasing->is_cancelled(), "busy", Atom{"release"});
  resource.releasing = attempt.done;
  release_if_done(resource);
}

// A release whose intention was dropped still happens, so that nobody is left waiting.
void Resources::release_if_done(Resource& resource) {
  if (resource.releasing && std::ranges::count(resource.slots, resource.user, &Order::tender) == 0)
    quit_resource(*resource.user);
}

// Slots that are running go on, and their products reach the shelf.
void Resources::quit_resource(Actor& actor) {
  Resource* resource = std::exchange(actor.resource, nullptr);
  if (resource == nullptr) return;
  actor.time_spent[resource->user == &actor ? "use" : "queue"] +=
      scene_->now() - actor.resource_since;
  std::erase_if(resource->queue, [&](const Resource::Queuer& each) {
    if (each.actor == &actor && each.done) fail_action(*each.done, Atom{"interrupted"});
    return each.actor == &actor;
  });
  if (resource->user == &actor) {
    resource->user = nullptr;
    if (const std::optional<Completion> done = std::exchange(resource->releasing, std::nullopt))
      done->succeed();
  }
  for (Order* order : std::vector(resource->slots)) {
    if (order->tender != &actor) continue;
    if (order->stage == Order::Stage::reserved) {
      std::erase(resource->slots, order);
      orders_->set_stage(*order, Order::Stage::taken);
    }
    order->tender = nullptr;
    senses_->hide_from(actor.name(), "tending " + order->product.name);
  }
  show(*resource);
}

void Resources::show(const Resource& resource) {
  const Thing& thing = *resource.thing;
  if (resource.queue.empty()) {
    queued_for_.erase(thing.number);
  } else {
    queued_for_.insert(thing.number);
  }
  if (on_change) on_change(resource);
  std::vector<Value> queuers;
  queuers.reserve(resource.queue.size());
  for (const Resource::Queuer& each : resource.queue) queuers.push_back(each.actor->term());
  if (const Actor* user = resource.user != nullptr ? resource.user : resource.step_leader) {
    senses_->show(Percept::user, thing.name, literal("user", thing.term, user->term()));
  } else {
    senses_->hide(Percept::user, thing.name);
  }
  senses_->show(Percept::queue, thing.name, literal("queue", thing.term, queuers));
  senses_->show(Percept::free_slots, thing.name,
                literal("free_slots", thing.term, resource.free_slots()));
}

void Resources::archive(SceneArchive& state) {
  if (!state.is_restoring()) return;
  for (const Resource& resource : scene_->resources) {
    if (!resource.queue.empty()) queued_for_.insert(resource.thing->number);
  }
}

}  // namespace conatus::world
