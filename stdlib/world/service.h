// The rules for orders, from the machine that makes a product to the hands that consume it.
#pragma once

#include <cstddef>
#include <set>

#include "stdlib/world/activities.h"
#include "stdlib/world/claims.h"

namespace conatus::world {

class Service : public Rules {
 public:
  Service(const Rules& rules, Activities& activities, Claims& claims)
      : Rules(rules), activities_(&activities), claims_(&claims) {}

  // resources.cpp
  void queue(const Attempt& attempt);
  void occupy(const Attempt& attempt);
  void reserve_slot(const Attempt& attempt);
  void load(const Attempt& attempt);
  void release(const Attempt& attempt);
  void quit_resource(Actor& actor);
  void show(const Resource& resource);
  bool call_queues();
  std::function<void(const Resource&)> on_resource_change;

  // orders.cpp
  void place_order(const Attempt& attempt);
  void attend(const Attempt& attempt);
  void drop_orders_of(Actor& actor);
  bool grant_claims();

  // products.cpp
  void pick(const Attempt& attempt);
  void put(const Attempt& attempt);
  void put_down(const Attempt& attempt);
  void give(const Attempt& attempt);
  void consume(const Attempt& attempt);
  // With null, it lies where it is.
  void move(Thing& item, Thing* container);
  // Out of the hands that hold it, on to the floor.
  void drop(Thing& item);
  // For a product that is no order's.
  void use_up(Thing& item);

 private:
  [[nodiscard]] Resource& resource_named(const Value& term) const;
  void fill_slot(const Attempt& attempt);
  void empty_slot(Order& order);
  void finish_product(std::size_t order_number);
  void record_making(const Order& order, bool holds);
  void release_if_done(Resource& resource);

  [[nodiscard]] Order& order_named(const Value& term) const;
  void set_stage(Order& order, Order::Stage stage);
  void set_owner(Order& order, Actor* owner);
  void serve(Order& order);
  void forget(Order& order);

  [[nodiscard]] Thing& held(const Attempt& attempt) const;

  Activities* activities_;
  Claims* claims_;
  std::set<std::size_t> queued_for_;  // The numbers of the resources that have a queue.
  std::set<std::size_t> unclaimed_;
  std::size_t last_order_ = 0;
};

}  // namespace conatus::world
