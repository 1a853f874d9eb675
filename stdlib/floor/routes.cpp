#include "stdlib/floor/routes.h"

#include "stdlib/floor/turns.h"

namespace conatus::world {

std::size_t Routes::add(Barrier barrier) {
  if (area_ && barrier.stops_walking)
    changed_.push_back(barrier.shape.bounds().grown(plan_.body_radius()));
  return plan_.add(std::move(barrier));
}

void Routes::remove(std::size_t barrier) {
  const Barrier removed = plan_.remove(barrier);
  if (area_ && removed.stops_walking)
    changed_.push_back(removed.shape.bounds().grown(plan_.body_radius()));
}

NavigationMesh& Routes::mesh() const {
  constexpr double way_round = 0.5;
  const auto is_covered = [&](const Box& box) {
    const Box inside = mesh_->bounds().grown(-way_round);
    return inside.holds(box.least) && inside.holds(box.most);
  };
  if (area_ && !mesh_) mesh_ = std::make_unique<NavigationMesh>(plan_, *area_);
  if (!area_ || !std::ranges::all_of(changed_, is_covered)) {
    area_ = plan_.bounds().value_or(Box()).grown(plan_.body_radius() + (2 * way_round));
    mesh_ = std::make_unique<NavigationMesh>(plan_, *area_);
  } else if (!changed_.empty()) {
    mesh_->update(changed_);
  }
  changed_.clear();
  return *mesh_;
}

std::optional<MeshPoint> Routes::on_mesh(Point point) const {
  const NavigationMesh& floor = mesh();
  const auto [least, most] = floor.bounds();
  const Point inside = {std::clamp(point.x, least.x, most.x), std::clamp(point.y, least.y, most.y)};
  for (const double cells : {1, 8, 32, 256}) {
    for (const MeshPoint& each : floor.points_near(inside, cells * floor.cell())) {
      if (plan_.is_clear(point, each.point)) return each;
    }
  }
  return std::nullopt;
}

std::optional<MeshPoint> Routes::on_mesh(const Destination& place, const MeshPoint& start) const {
  if (is_open(place)) {
    const std::optional<MeshPoint> end = on_mesh(place.middle);
    if (end && end->island == start.island) return end;
  }
  std::vector<MeshPoint> ends = points_at(place);
  std::erase_if(ends, [&](const MeshPoint& each) { return each.island != start.island; });
  if (ends.empty()) return std::nullopt;
  // It is worth a longer walk to get as close as is wanted.
  return std::ranges::min(ends, {}, [&](const MeshPoint& each) {
    return distance(start.point, each.point) +
           (10 * std::max(distance(place.shape, each.point), place.wanted));
  });
}

std::vector<MeshPoint> Routes::points_at(const Destination& place) const {
  const Box box = place.shape.bounds();
  std::vector<MeshPoint> points =
      mesh().points_near(place.middle, distance(box.least, box.most) + place.enough);
  std::erase_if(points,
                [&](const MeshPoint& each) { return !is_within(each.point, place, place.enough); });
  return points;
}

std::function<bool(const Destination&)> Routes::within_walk(const Destination& origin,
                                                            double metres) const {
  const std::scoped_lock lock(mutex_);
  const std::vector<MeshPoint> starts =
      plan_.is_empty() ? std::vector<MeshPoint>() : points_at(origin);
  if (starts.empty()) return [](const Destination& /*place*/) { return true; };
  const Box box = origin.shape.bounds().grown(origin.enough);
  std::vector<std::uint32_t> polygons =
      mesh().polygons_round(starts.front(), metres + distance(box.least, box.most));
  return [this, polygons = std::move(polygons)](const Destination& place) {
    const std::scoped_lock own_lock(mutex_);
    const std::vector<MeshPoint> ends = points_at(place);
    return ends.empty() || std::ranges::any_of(ends, [&](const MeshPoint& each) {
             return std::ranges::binary_search(polygons, each.polygon);
           });
  };
}

bool Routes::is_open(const Destination& place) const { return plan_.is_open(place.middle); }

bool Routes::is_within(Point point, const Destination& place, double metres) const {
  return distance(place.shape, point) <= metres + slack && plan_.is_in_sight(point, place.middle) &&
         (!place.is_seat || plan_.is_clear(place.middle, point));
}

std::optional<Path> Routes::find(Point from, Point to) const {
  if (!plan_.is_open(to)) return std::nullopt;
  if (plan_.is_clear(from, to)) return Path{from, to};
  const std::scoped_lock lock(mutex_);
  const std::optional<MeshPoint> start = on_mesh(from);
  const std::optional<MeshPoint> end = on_mesh(to);
  std::optional<Path> path = start && end ? mesh().find(*start, *end) : std::nullopt;
  if (!path) return std::nullopt;
  path->insert(path->begin(), from);
  path->push_back(to);
  return plan_.body_radius() > 0
             ? straightened(*path, plan_)
             : round_corners(straightened(*path, plan_), plan_, clearance_, 6 * mesh().cell());
}

std::optional<Path> Routes::find(Point from, const Destination& to) const {
  if (std::optional<Path> straight = straight_to(from, to)) return straight;
  const std::scoped_lock lock(mutex_);
  const std::optional<MeshPoint> start = on_mesh(from);
  const std::optional<MeshPoint> end = start ? on_mesh(to, *start) : std::nullopt;
  std::optional<Path> path = start && end ? mesh().find(*start, *end) : std::nullopt;
  if (!path) return std::nullopt;
  path->insert(path->begin(), from);
  if (is_open(to) && plan_.is_clear(path->back(), to.middle)) path->push_back(to.middle);
  return cut_at(straightened(*path, plan_), to);
}

bool Routes::connects(Point from, const Destination& to) const {
  if ((plan_.is_empty() && !plan_.room()) || straight_to(from, to)) return true;
  const std::scoped_lock lock(mutex_);
  const std::optional<MeshPoint> start = on_mesh(from);
  return start && on_mesh(to, *start);
}

std::optional<Path> Routes::straight_to(Point from, const Destination& to) const {
  if (is_within(from, to, to.wanted)) return Path{from};
  Path path = cut_at({from, to.middle}, to);
  if (!plan_.is_open(path.back()) || !plan_.is_clear(from, path.back())) return std::nullopt;
  return path;
}

// Up to the first point that is close enough.
Path Routes::cut_at(const Path& path, const Destination& place) const {
  constexpr double least_stride = 0.02;
  const double whole = length(path);
  for (double metres = 0; metres < whole;) {
    const Point point = point_after(path, metres);
    if (is_within(point, place, place.wanted)) return first_metres(path, metres);
    metres +=
        std::max({distance(place.shape, point) - place.wanted, least_stride, place.wanted / 100});
  }
  return path;
}

// A mesh that was built to check the world's file is kept, if it is still right.
void Routes::archive(Archive& state) {
  const bool has_changed = plan_.archive(state);
  const std::optional<Box> area = state.pass(area_);
  const std::vector<Box> changed = state.pass(changed_);
  if (!state.is_restoring()) return;
  if (has_changed || !area || !area_ || area->coordinates() != area_->coordinates()) {
    mesh_.reset();
    changed_.clear();
  }
  area_ = area;
  changed_.insert(changed_.end(), changed.begin(), changed.end());
}

}  // namespace conatus::world
