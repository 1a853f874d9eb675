// A continuous rectangle, with an index of square cells that follows the number of agents.
#pragma once

#include <cmath>
#include <optional>

#include "stdlib/space/occupancy.h"
#include "stdlib/space/requests.h"

namespace conatus::space {

struct Point {
  double x = 0;
  double y = 0;

  // Unlike std::hypot, it is the same on every platform.
  [[nodiscard]] double length() const { return std::sqrt((x * x) + (y * y)); }
  bool operator==(const Point&) const = default;
  void archive(Archive& state) { state(x, y); }
};

class Plane {
 public:
  struct Move {
    Slot slot = 0;
    std::optional<Point> place;  // Nothing is off the plane.

    void archive(Archive& state) { state(slot, place); }
  };

  // Throws Error.
  Plane(Point size, bool is_wrapped);

  [[nodiscard]] Point size() const { return size_; }
  [[nodiscard]] bool is_wrapped() const { return is_wrapped_; }
  [[nodiscard]] std::optional<Point> find(Slot slot) const {
    return index_.cell_of(slot) != none ? std::optional(points_[slot]) : std::nullopt;
  }
  [[nodiscard]] bool contains(const Move& move) const;
  // Throws Error if the agent is not on the plane.
  [[nodiscard]] Point place_of(Slot slot) const;
  // By the shortest way, which may cross an edge.
  [[nodiscard]] Point offset(Point from, Point to) const {
    return {shortest(to.x - from.x, size_.x), shortest(to.y - from.y, size_.y)};
  }

  // Visits each agent that is at most that far away, with its distance.
  void for_each_within(Point centre, double radius, const auto& visit) const {
    const auto [top, bottom] = span_of(centre.y, radius, size_.y, rows_);
    const auto [left, right] = span_of(centre.x, radius, size_.x, columns_);
    for (int row = top; row <= bottom; ++row) {
      for (int column = left; column <= right; ++column) {
        index_.for_each(static_cast<Cell>(((row % rows_) * columns_) + (column % columns_)),
                        [&](Slot slot) {
                          const double distance = offset(centre, points_[slot]).length();
                          if (distance <= radius) visit(slot, distance);
                        });
      }
    }
  }
  // The older of two that are as near. `none` if the agent is alone.
  [[nodiscard]] Slot nearest_to(Slot slot) const;

  // Beyond an edge, it wraps round or else stops there. Throws Error unless it is finite.
  void request(Move move);
  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  // An agent's last request counts. Gives where each that moved came from.
  [[nodiscard]] std::vector<Move> commit(Members& members);
  void remove(Slot slot) { move({slot}); }

  void archive(Archive& state, const Members& members);

 private:
  [[nodiscard]] double shortest(double difference, double side) const {
    if (!is_wrapped_ || std::abs(difference) <= side / 2) return difference;
    return difference > 0 ? difference - side : difference + side;
  }
  // The first and last of `count` cells along one side. They are taken modulo `count`.
  [[nodiscard]] std::pair<int, int> span_of(double centre, double radius, double side,
                                            int count) const;
  [[nodiscard]] Cell cell_at(Point point) const;
  void move(const Move& move);
  void fit_index();

  Point size_;
  bool is_wrapped_;
  std::vector<Point> points_;  // By slot.
  std::size_t population_ = 0;
  std::size_t indexed_for_ = 1;  // The population that the index was made for.
  int columns_ = 1;
  int rows_ = 1;
  Occupancy index_{1};
  Requests<Move> requests_;
};

}  // namespace conatus::space
