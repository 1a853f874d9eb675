// The rules for products, in hands and in containers.
#pragma once

#include "stdlib/world/orders.h"

namespace conatus::world {

class Products : public Rules {
 public:
  Products(const Rules& rules, Activities& activities, Orders& orders);

  void pick(const Attempt& attempt);
  void put(const Attempt& attempt);
  void put_down(const Attempt& attempt);
  void give(const Attempt& attempt);
  void consume(const Attempt& attempt);

  // With null, it lies where it is.
  void move(Thing& item, Thing* container);
  // Out of the hands that hold it, on to the floor.
  void drop(Thing& item);
  // An order's product takes its order with it.
  void use_up(Thing& item);

 private:
  [[nodiscard]] Thing& held(const Actor& actor, const Value& term) const;
  // What a job needs can only be put down.
  [[nodiscard]] Thing& held_for_no_job(const Actor& actor, const Value& term) const;
  [[nodiscard]] Thing& item_to_give(const Actor& giver, const Value& term, const Value& to) const;
  void on_given(const Value& event);
  void on_consumed(const Value& event);

  Activities* activities_;
  Orders* orders_;
};

}  // namespace conatus::world
