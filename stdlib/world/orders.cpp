#include "stdlib/world/orders.h"

#include <algorithm>

#include "stdlib/world/scene_archive.h"

namespace conatus::world {

Orders::Orders(const Rules& rules, Activities& activities, Claims& claims)
    : Rules(rules), activities_(&activities), claims_(&claims) {
  events_->declare("attended", this, &Orders::on_attended);
}

Order& Orders::order_named(const Value& term) const {
  Order* found = object(term).order;
  require(found != nullptr, "not_an_order", term);
  return *found;
}

const Order* Orders::next_order() const {
  return unclaimed_.empty() ? nullptr : &scene_->orders.at(*unclaimed_.begin());
}

// order(Product, Order)
void Orders::place_order(const Attempt& attempt) {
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
bool Orders::grant_claims() {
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

Order& Orders::order_to_attend(const Actor& actor, const Value& term) const {
  Order& order = order_named(term);
  require(order.owner == &actor, "not_the_owner", term);
  require(order.stage == Order::Stage::placed, "stale", term);
  require_reach(actor, *order.client->body);
  return order;
}

void Orders::attend(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  const Order& order = order_to_attend(actor, attempt[0]);
  activities_->begin(actor, {.name = "attend",
                             .done = attempt.done,
                             .lasts = actor.body->amount("attend_time"),
                             .on_end = literal("attended", actor.term(), order.term())});
}

// attended(Actor, Order)
void Orders::on_attended(const Value& event) {
  set_stage(order_to_attend(scene_->actor(event[0]), event[1]), Order::Stage::taken);
}

void Orders::set_stage(Order& order, Order::Stage stage) {
  order.stage = stage;
  if (order.owner != nullptr)
    senses_->show_to(order.owner->name(), "owns " + order.product.name,
                     literal("owns", order.term(), order.stage_term()));
  senses_->record(literal("stage", order.term(), order.stage_term()));
}

void Orders::set_owner(Order& order, Actor* owner) {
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

void Orders::serve(Order& order) {
  order.stage = Order::Stage::served;
  set_owner(order, nullptr);
  set_stage(order, Order::Stage::served);
  scene_->hand_overs.push_back(scene_->now());
  senses_->show(Percept::served, "", literal("served", scene_->hand_overs.size()));
}

void Orders::close(Order& order) {
  if (order.stage != Order::Stage::served)
    senses_->record(literal("stage", order.term(), Atom{"cancelled"}));
  order.stage = Order::Stage::served;
  set_owner(order, nullptr);
}

void Orders::forget(const Order& order) {
  scene_->by_name.erase(order.product.name);
  scene_->orders.erase(std::size_t{order.number});
}

void Orders::archive(SceneArchive& state) {
  state(unclaimed_, last_order_);
  state.require(scene_->orders.empty() || scene_->orders.rbegin()->first <= last_order_);
}

void Orders::record_present() {
  for (const auto& [number, order] : scene_->orders) {
    if (order.owner != nullptr)
      senses_->record(literal("owner", order.term(), order.owner->term()));
    if (order.stage != Order::Stage::placed)
      senses_->record(literal("stage", order.term(), order.stage_term()));
    if (const Thing* container = order.product.container)
      senses_->record(literal("in", order.term(), container->term));
    if (order.stage == Order::Stage::running) {
      senses_->record(literal("making", order.resource->thing->term, order.term(),
                              order.ready_at - scene_->now()));
    }
  }
}

}  // namespace conatus::world
