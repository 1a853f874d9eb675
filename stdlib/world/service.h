// The rules for orders, from the machine that makes a product to the hands that consume it.
#pragma once

#include <cstddef>
#include <map>
#include <set>

#include "stdlib/world/activities.h"

namespace conatus::world {

class Service : public Rules {
 public:
  Service(const Rules& rules, Activities& activities) : Rules(rules), activities_(&activities) {}

  // resources.cpp
  void queue(const Attempt& attempt);
  void occupy(const Attempt& attempt);
  void reserve_slot(const Attempt& attempt);
  void load(const Attempt& attempt);
  void release(const Attempt& attempt);
  void quit_resource(Actor& actor);
  void show(const Resource& resource);
  bool call_queues();

  // orders.cpp
  void place_order(const Attempt& attempt);
  void claim(const Attempt& attempt);
  void attend(const Attempt& attempt);
  void drop_orders_of(Actor& actor);
  bool grant_claims();

  // products.cpp
  void pick(const Attempt& attempt);
  void put(const Attempt& attempt);
  void give(const Attempt& attempt);
  void consume(const Attempt& attempt);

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
  // Null takes it out of the world.
  void move(Thing& item, Thing* container);

  Activities* activities_;
  std::multimap<std::size_t, Attempt> claimants_;  // By the actor's place in the file.
  std::set<std::size_t> unclaimed_;
  std::size_t last_order_ = 0;
};

}  // namespace conatus::world
