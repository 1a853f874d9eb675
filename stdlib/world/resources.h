// The rules for machines: one user at a time, a queue, and slots that each make a product.
#pragma once

#include <cstddef>
#include <functional>
#include <set>

#include "stdlib/world/products.h"

namespace conatus::world {

class Resources : public Rules {
 public:
  Resources(const Rules& rules, Activities& activities, Orders& orders, Products& products);

  std::function<void(const Resource&)> on_change;

  void queue(const Attempt& attempt);
  void occupy(const Attempt& attempt);
  void reserve_slot(const Attempt& attempt);
  void load(const Attempt& attempt);
  void release(const Attempt& attempt);
  bool call_queues();

  void quit_resource(Actor& actor);
  // It ends with its product, wherever that has got to.
  void cancel(Order& order);
  void show(const Resource& resource);

  void archive(SceneArchive& state);

 private:
  [[nodiscard]] Resource& resource_named(const Value& term) const;
  void on_queue_cancelled(const Value& event);
  void on_product_made(const Value& event);
  void fill_slot(const Attempt& attempt);
  void empty_slot(Order& order);
  void record_making(const Order& order, bool holds);
  void release_if_done(Resource& resource);

  Activities* activities_;
  Orders* orders_;
  Products* products_;
  std::set<std::size_t> queued_for_;  // The numbers of the resources that have a queue.
};

}  // namespace conatus::world
