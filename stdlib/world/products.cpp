// Products, in hands and in containers.
#include "stdlib/world/description.h"
#include "stdlib/world/service.h"

namespace conatus::world {
namespace {

bool is_unserved(const Thing& item) {
  return item.order != nullptr && item.order->stage != Order::Stage::served;
}

void require_room(const Thing& container) {
  require(container.contents.size() < container.capacity(), "full", container.term);
}

}  // namespace

void Service::move(Thing& item, Thing* container) {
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

Thing& Service::held(const Attempt& attempt) const {
  Thing& item = object(attempt[0]);
  require(item.container == attempt.actor->body, "not_held", item.term);
  // What a job needs can only be put down.
  require((item.step == nullptr && item.job == nullptr) || attempt.action.text() == "put", "taken",
          item.term);
  return item;
}

void Service::pick(const Attempt& attempt) {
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
  if (is_unserved(item)) set_stage(*item.order, Order::Stage::carried);
  attempt.done.succeed();
}

// put(Item, Container). An order that is not yet served can only go back on its shelf.
void Service::put(const Attempt& attempt) {
  Thing& item = held(attempt);
  Thing& container = object(attempt[1]);
  require(container.actor == nullptr && container.capacity() > 0, "not_a_container",
          container.term);
  require(!is_unserved(item) || container.resource == item.order->resource, "not_its_shelf",
          container.term);
  activities_->require_free(*attempt.actor);
  require_reach(*attempt.actor, container);
  require_room(container);
  move(item, &container);
  if (is_unserved(item)) set_stage(*item.order, Order::Stage::shelved);
  attempt.done.succeed();
}

// put(Item) leaves it where the actor stands.
void Service::put_down(const Attempt& attempt) {
  Thing& item = held(attempt);
  require(item.order == nullptr, "not_its_shelf", item.term);
  drop(item);
  attempt.done.succeed();
}

void Service::drop(Thing& item) {
  move(item, nullptr);
  introduce(item);
}

void Service::use_up(Thing& item) {
  if (world_->is_traced()) senses_->record(describe(*scene_, item).front(), false);
  senses_->hide(Percept::object, item.name);
  move(item, nullptr);
  scene_->remove(item);
}

// give(Item, Receiver). Giving an order to its client serves it.
void Service::give(const Attempt& attempt) {
  const auto check = [this, attempt]() -> Thing& {
    Thing& item = held(attempt);
    const Actor& receiver = present_actor(attempt[1]);
    require(&receiver != attempt.actor, "oneself");
    require(!is_unserved(item) || item.order->client == &receiver, "not_the_client",
            receiver.term());
    require_reach(*attempt.actor, *receiver.body);
    require_room(*receiver.body);
    return item;
  };
  check();
  activities_->begin(*attempt.actor, {.name = "give",
                                      .done = attempt.done,
                                      .lasts = attempt.actor->body->amount("give_time"),
                                      .finish = [this, check, receiver = &object(attempt[1])] {
                                        Thing& item = check();
                                        move(item, receiver);
                                        if (is_unserved(item)) serve(*item.order);
                                      }});
}

void Service::consume(const Attempt& attempt) {
  const Thing& wanted = held(attempt);
  require(!is_unserved(wanted), "not_served", wanted.term);
  activities_->begin(*attempt.actor, {.name = "consume",
                                      .done = attempt.done,
                                      .lasts = wanted.amount("consume_time"),
                                      .finish = [this, attempt] {
                                        Thing& item = held(attempt);
                                        item.order != nullptr ? forget(*item.order) : use_up(item);
                                      }});
}

}  // namespace conatus::world
