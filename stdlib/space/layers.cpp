#include "stdlib/space/layers.h"

#include <fmt/format.h>

#include <tuple>

namespace conatus::space {
namespace {

// Each cell gives an equal part of that share to each neighbour. At an edge it keeps the parts of
// those that are missing, so the total stays.
void spread_out(std::vector<double>& values, const GridShape& shape, double share) {
  using enum GridShape::Neighbours;
  const double sides = shape.neighbours == six ? 6 : 8;
  const double part = share / (shape.neighbours == four ? 4 : sides);
  const std::vector<double> old = values;
  for (Cell cell = 0; cell < shape.cells(); ++cell)
    shape.for_each_near(cell, 1,
                        [&](Cell other) { values[cell] += part * (old[other] - old[cell]); });
}

void carry_out(Layers::Request& request, std::vector<double>& values, const GridShape& shape) {
  using enum Layers::Request::Kind;
  switch (request.kind) {
    case set:
      values[request.cell] = request.amount;
      return;
    case add:
      values[request.cell] += request.amount;
      return;
    case take:
      request.amount = std::max(0.0, std::min(request.amount, values[request.cell]));
      values[request.cell] -= request.amount;
      return;
    case grow:
      for (double& value : values)
        value = std::min(value + request.amount, std::max(value, request.most));
      return;
    case scale:
      for (double& value : values) value *= request.amount;
      return;
    case diffuse:
      return spread_out(values, shape, request.amount);
  }
}

}  // namespace

Layers::Layer& Layers::add(const std::string& name, const GridShape& shape, double value) {
  if (std::ranges::count(layers_, name, &Layer::name) > 0)
    throw Error("the grid already has a layer named " + name);
  memory_.add((shape.cells() * sizeof(double)) + sizeof(Layer) + name.size());
  return layers_.emplace_back(Layer{name, std::vector(shape.cells(), value)});
}

std::uint32_t Layers::index_of(std::string_view name) const {
  const auto found = std::ranges::find(layers_, name, &Layer::name);
  if (found != layers_.end()) return static_cast<std::uint32_t>(found - layers_.begin());
  std::string names;
  for (const Layer& each : layers_) names += (names.empty() ? "it has " : ", ") + each.name;
  throw Error(fmt::format("the grid has no layer named {}; {}", name,
                          names.empty() ? "grid.layer makes one" : names));
}

std::vector<Layers::Request> Layers::commit(const GridShape& shape, const Members& members,
                                            const data::RandomStream& lots) {
  std::vector<Request> requests = requests_.take_unordered(members);
  std::ranges::stable_sort(requests, {}, [&](const Request& each) {
    return std::tuple(each.is_for_every_cell(), lots.branch(each.slot).draw(), each.slot);
  });
  for (Request& each : requests) carry_out(each, layers_[each.layer].values, shape);
  return requests;
}

void Layers::archive(Archive& state, const GridShape& shape, const Members& members) {
  state(layers_);
  for (const Layer& each : layers_) state.require(each.values.size() == shape.cells());
  requests_.archive(state, members, [&](const Request& each) {
    return each.kind <= Request::Kind::diffuse && each.layer < layers_.size() &&
           each.cell < shape.cells();
  });
}

}  // namespace conatus::space
