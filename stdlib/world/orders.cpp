// An order has one client and at most one owner, and is served once.
#include <algorithm>

#include "stdlib/world/service.h"

namespace conatus::world {

Order& Service::order_named(const Value& term) const {
  Order* found = object(term).order;
  require(found != nullptr, "not_an_order", term);
  return *found;
}

// order(Product, Order)
void Service::place_order(const Attempt& attempt) {
  const Class* product = scene_->taxonomy.find(attempt[0].text());
  require(product != nullptr && std::ranges::any_of(scene_->instances("resource"),
                                                    [&](const Thing* each) {
                                                      return each->resource->supplies(*product);
                                                    }),
          "not_supplied", attempt[0]);
  attempt.require_open_answer();
  const std::size_t number = ++last_order_;
  const Value term = literal("order", number, attempt.actor->term(), Atom{product->name});
  Order& order =
      scene_->orders[number] = {number, {term.to_string(), term, product}, attempt.actor};
  order.product.order = &order;
  order.product.position = scene_->position(*attempt.actor->body);
  scene_->by_name[order.product.name] = &order.product;
  set_owner(order, nullptr);
  attempt.answer(term);
}

// Each claimant gets the earliest order that it would take.
bool Service::grant_claims() {
  bool has_granted = false;
  for (Actor* actor = claims_->next_after(nullptr); actor != nullptr && !unclaimed_.empty();
       actor = claims_->next_after(actor)) {
    if (actor->chat_partner != nullptr || actor->assignment != nullptr) continue;
    if (!actor->is_present) claims_->refuse(*actor, literal("absent", actor->term()));
    for (auto each = unclaimed_.begin(); each != unclaimed_.end() && claims_->has_any(*actor);) {
      Order& order = scene_->orders.at(*each++);
      if (!claims_->grant(*actor, order.term())) continue;
      set_owner(order, actor);
      has_granted = true;
    }
  }
  return has_granted;
}

void Service::attend(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  const auto check = [this, &actor, term = attempt[0]]() -> Order& {
    Order& order = order_named(term);
    require(order.owner == &actor, "not_the_owner", term);
    require(order.stage == Order::Stage::placed, "stale", term);
    require_reach(actor, *order.client->body);
    return order;
  };
  check();
  activities_->begin(actor, {.name = "attend",
                             .done = attempt.done,
                             .lasts = actor.body->amount("attend_time"),
                             .finish = [this, check] { set_stage(check(), Order::Stage::taken); }});
}

void Service::set_stage(Order& order, Order::Stage stage) {
  order.stage = stage;
  if (order.owner != nullptr)
    senses_->show_to(order.owner->name(), "owns " + order.product.name,
                     literal("owns", order.term(), order.stage_term()));
  senses_->record(literal("stage", order.term(), order.stage_term()));
}

void Service::set_owner(Order& order, Actor* owner) {
  const std::string& key = order.product.name;
  if (order.owner != nullptr) senses_->hide_from(order.owner->name(), "owns " + key);
  order.owner = owner;
  if (owner == nullptr && order.stage != Order::Stage::served) {
    unclaimed_.insert(order.number);
    return senses_->show(Percept::waiting, key, literal("waiting", order.term()));
  }
  unclaimed_.erase(order.number);
  senses_->hide(Percept::waiting, key);
  if (owner == nullptr) return;
  senses_->show_to(owner->name(), "owns " + key, literal("owns", order.term(), order.stage_term()));
  senses_->record(literal("owner", order.term(), owner->term()));
}

void Service::serve(Order& order) {
  order.stage = Order::Stage::served;
  set_owner(order, nullptr);
  set_stage(order, Order::Stage::served);
  scene_->hand_overs.push_back(scene_->now());
  senses_->show(Percept::served, "", literal("served", scene_->hand_overs.size()));
}

void Service::forget(Order& order) {
  record_making(order, false);
  if (order.stage != Order::Stage::served)
    senses_->record(literal("stage", order.term(), Atom{"cancelled"}));
  order.stage = Order::Stage::served;
  set_owner(order, nullptr);
  empty_slot(order);
  move(order.product, nullptr);
  scene_->by_name.erase(order.product.name);
  scene_->orders.erase(std::size_t{order.number});
}

// Its own orders end. Those that it owned wait for another, and what it carried goes back.
void Service::drop_orders_of(Actor& actor) {
  for (auto each = scene_->orders.begin(); each != scene_->orders.end();) {
    Order& order = (each++)->second;
    const bool is_held = order.product.container == actor.body;
    if (order.stage == Order::Stage::served ? is_held : order.client == &actor) {
      forget(order);
      continue;
    }
    if (order.owner == &actor) set_owner(order, nullptr);
    if (!is_held) continue;
    move(order.product, order.resource->thing);
    set_stage(order, Order::Stage::shelved);
  }
}

}  // namespace conatus::world
