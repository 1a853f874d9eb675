#include "stdlib/world/products.h"

#include "stdlib/world/description.h"

namespace conatus::world {
namespace {

bool is_unserved(const Thing& item) {
  return item.order != nullptr && item.order->stage != Order::Stage::served;
}

void require_room(const Thing& container) {
  require(container.contents.size() < container.capacity(), "full", container.term);
}

}  // namespace

Products::Products(const Rules& rules, Activities& activities, Orders& orders)
    : Rules(rules), activities_(&activities), orders_(&orders) {
  events_->declare("given", this, &Products::on_given);
  events_->declare("consumed", this, &Products::on_consumed);
}

void Products::move(Thing& item, Thing* container) {
  item.position = scene_->position(item);
  if (Thing* old = std::exchange(item.container, container)) {
    std::erase(old->contents, &item);
    if (old->actor != nullptr) senses_->hide_from(old->actor->name(), "holding " + item.name);
    senses_->record(literal("in", item.term, old->term), false);
    senses_->show_contents(*old);
  }
  if (container == nullptr) return;
  container->contents.push_back(&item);
  if (container->actor != nullptr)
    senses_->show_to(container->actor->name(), "holding " + item.name,
                     literal("holding", item.term));
  senses_->record(literal("in", item.term, container->term));
  senses_->show_contents(*container);
}

Thing& Products::held(const Actor& actor, const Value& term) const {
  Thing& item = object(term);
  require(item.container == actor.body, "not_held", item.term);
  return item;
}

Thing& Products::held_for_no_job(const Actor& actor, const Value& term) const {
  Thing& item = held(actor, term);
  require(item.step == nullptr && item.job == nullptr, "taken", item.term);
  return item;
}

void Products::pick(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  Thing& item = object(attempt[0]);
  require(item.kind->is_a("product"), "not_a_product", item.term);
  require(!is_unserved(item) || item.order->stage == Order::Stage::shelved, "stale", item.term);
  require(item.container == nullptr || item.container->actor == nullptr, "taken", item.term);
  require(item.step != nullptr ? item.step == actor.assignment : item.job == nullptr, "taken",
          item.term);
  activities_->require_free(actor);
  require_reach(actor, item.container != nullptr ? *item.container : item);
  require_room(*actor.body);
  move(item, actor.body);
  if (is_unserved(item)) orders_->set_stage(*item.order, Order::Stage::carried);
  attempt.done.succeed();
}

// put(Item, Container). An order that is not yet served can only go back on its shelf.
void Products::put(const Attempt& attempt) {
  Thing& item = held(*attempt.actor, attempt[0]);
  Thing& container = object(attempt[1]);
  require(container.actor == nullptr && container.capacity() > 0, "not_a_container",
          container.term);
  require(!is_unserved(item) || container.resource == item.order->resource, "not_its_shelf",
          container.term);
  activities_->require_free(*attempt.actor);
  require_reach(*attempt.actor, container);
  require_room(container);
  move(item, &container);
  if (is_unserved(item)) orders_->set_stage(*item.order, Order::Stage::shelved);
  attempt.done.succeed();
}

// put(Item) leaves it where the actor stands.
void Products::put_down(const Attempt& attempt) {
  Thing& item = held(*attempt.actor, attempt[0]);
  require(item.order == nullptr, "not_its_shelf", item.term);
  drop(item);
  attempt.done.succeed();
}

void Products::drop(Thing& item) {
  move(item, nullptr);
  introduce(item);
}

void Products::use_up(Thing& item) {
  if (item.order != nullptr) {
    move(item, nullptr);
    return orders_->forget(*item.order);
  }
  if (world_->is_traced()) senses_->record(describe(*scene_, item).front(), false);
  senses_->hide(Percept::object, item.name);
  move(item, nullptr);
  scene_->remove(item);
}

Thing& Products::item_to_give(const Actor& giver, const Value& term, const Value& to) const {
  Thing& item = held_for_no_job(giver, term);
  const Actor& receiver = present_actor(to);
  require(&receiver != &giver, "oneself");
  require(!is_unserved(item) || item.order->client == &receiver, "not_the_client", receiver.term());
  require_reach(giver, *receiver.body);
  require_room(*receiver.body);
  return item;
}

// give(Item, Receiver)
void Products::give(const Attempt& attempt) {
  Actor& giver = *attempt.actor;
  const Thing& item = item_to_give(giver, attempt[0], attempt[1]);
  activities_->begin(giver, {.name = "give",
                             .done = attempt.done,
                             .lasts = giver.body->amount("give_time"),
                             .on_end = literal("given", giver.term(), item.term, attempt[1])});
}

// given(Giver, Item, Receiver). Giving an order to its client serves it.
void Products::on_given(const Value& event) {
  Thing& item = item_to_give(scene_->actor(event[0]), event[1], event[2]);
  move(item, &object(event[2]));
  if (is_unserved(item)) orders_->serve(*item.order);
}

void Products::consume(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  const Thing& item = held_for_no_job(actor, attempt[0]);
  require(!is_unserved(item), "not_served", item.term);
  activities_->begin(actor, {.name = "consume",
                             .done = attempt.done,
                             .lasts = item.amount("consume_time"),
                             .on_end = literal("consumed", actor.term(), item.term)});
}

// consumed(Actor, Item)
void Products::on_consumed(const Value& event) {
  use_up(held_for_no_job(scene_->actor(event[0]), event[1]));
}

}  // namespace conatus::world
