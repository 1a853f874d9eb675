// The rules for orders. One has one client and at most one owner, and is served once.
#pragma once

#include <cstddef>
#include <set>

#include "stdlib/world/activities.h"
#include "stdlib/world/claims.h"

namespace conatus::world {

class Orders : public Rules {
 public:
  Orders(const Rules& rules, Activities& activities, Claims& claims);

  void place_order(const Attempt& attempt);
  void attend(const Attempt& attempt);
  bool grant_claims();

  [[nodiscard]] Order& order_named(const Value& term) const;
  // The earliest that has no owner, or null.
  [[nodiscard]] const Order* next_order() const;
  void set_stage(Order& order, Order::Stage stage);
  void set_owner(Order& order, Actor* owner);
  void serve(Order& order);
  // If it has not been served, it never will be.
  void close(Order& order);
  // Once it is closed, and its product is in nothing.
  void forget(const Order& order);

  void archive(SceneArchive& state);
  void record_present();

 private:
  [[nodiscard]] Order& order_to_attend(const Actor& actor, const Value& term) const;
  void on_attended(const Value& event);

  Activities* activities_;
  Claims* claims_;
  std::set<std::size_t> unclaimed_;
  std::size_t last_order_ = 0;
};

}  // namespace conatus::world
