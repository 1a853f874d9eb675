// The actions that make, read and change a grid's layers.
#include <fmt/format.h>

#include <numeric>

#include "stdlib/data/arguments.h"
#include "stdlib/data/sheet.h"
#include "stdlib/space/grid_actions.h"

namespace conatus::space {
namespace {

using LayerChange = Layers::Request::Kind;
using OptionalInt = std::optional<int>;

constexpr double largest_amount = 1e300;

double amount_in(const char* field, double amount, double least = -largest_amount,
                 double most = largest_amount) {
  return data::number_in(field, amount, least, most);
}

// The caller's own, unless both are given.
Cell cell_meant(Model& model, const Context& caller, OptionalInt x, OptionalInt y) {
  const Grid& grid = model.spaces().the_grid();
  if (x && !y) throw Error("give both X and Y, or neither for this agent's own cell");
  return x && y ? grid.shape().at(*x, *y) : grid.place_of(model.slot_of(caller));
}

std::uint32_t layer_named(Model& model, const Atom& layer) {
  static_cast<void>(model.spaces().the_grid());
  return model.spaces().layers.index_of(layer.name);
}

const std::vector<double>& values_of(Model& model, const Atom& layer) {
  return model.spaces().layers.all()[layer_named(model, layer)].values;
}

void add_layer(Model& model, const Atom& name, double value) {
  Spaces& spaces = model.spaces_to_extend();
  const GridShape& shape = spaces.the_grid().shape();
  spaces.layers.add(name.name, shape, amount_in("Number", value));
}

void load_layer(Model& model, Context& caller, const Atom& name, const std::string& file) {
  Spaces& spaces = model.spaces_to_extend();
  const GridShape& shape = spaces.the_grid().shape();
  const std::string text = caller.read_file(file);
  std::vector<double> values(shape.cells());
  std::vector<bool> is_given(shape.cells());
  for (data::Sheet sheet(file, text, {{"x", true}, {"y", true}, {name.name, true}});
       sheet.next();) {
    const double x = sheet.number(0, GridShape::longest_side);
    const double y = sheet.number(1, GridShape::longest_side);
    if (x != std::floor(x) || y != std::floor(y) || x < 0 || y < 0 || x >= shape.width ||
        y >= shape.height) {
      sheet.refuse(sheet.line(), fmt::format("({}, {}) is no cell; they go from (0, 0) to ({}, {})",
                                             x, y, shape.width - 1, shape.height - 1));
    }
    const Cell cell = shape.at(static_cast<int>(x), static_cast<int>(y));
    if (is_given[cell]) sheet.refuse(sheet.line(), fmt::format("({}, {}) is given twice", x, y));
    is_given[cell] = true;
    values[cell] = sheet.number(2, largest_amount);
  }
  spaces.layers.add(name.name, shape, 0).values = std::move(values);
}

double value_in_cell(Model& model, const Context& caller, const Atom& layer, OptionalInt x,
                     OptionalInt y) {
  const std::vector<double>& values = values_of(model, layer);
  return values[cell_meant(model, caller, x, y)];
}

double total_in_layer(Model& model, const Context& caller, const Atom& layer) {
  constexpr std::size_t cells_per_step = 16;
  const std::vector<double>& values = values_of(model, layer);
  caller.count_steps(values.size() / cells_per_step);
  return std::accumulate(values.begin(), values.end(), 0.0);
}

std::optional<std::pair<int, int>> best_cell(Model& model, Context& caller, const Atom& layer,
                                             View where) {
  const std::vector<double>& values = values_of(model, layer);
  const Grid& grid = model.spaces().the_grid();
  const Cell own = grid.occupancy().cell_of(model.slot_of(caller));
  std::vector<Cell> best;
  for (const Cell cell : selected_cells(model, caller, where)) {
    if (cell != own && !grid.has_room(cell)) continue;
    if (!best.empty() && values[cell] > values[best.front()]) best.clear();
    if (best.empty() || values[cell] == values[best.front()]) best.push_back(cell);
  }
  if (best.empty()) return std::nullopt;
  const Cell chosen =
      best[static_cast<std::size_t>(caller.random() * static_cast<double>(best.size()))];
  return std::pair(grid.shape().x_of(chosen), grid.shape().y_of(chosen));
}

template <LayerChange Kind>
void change_cell(Model& model, const Context& caller, const Atom& layer, double amount,
                 OptionalInt x, OptionalInt y) {
  model.spaces().layers.request(
      {model.slot_of(caller), Kind, layer_named(model, layer), cell_meant(model, caller, x, y),
       amount_in("Number", amount, Kind == LayerChange::take ? 0 : -largest_amount)});
}

void change_layer(Model& model, const Context& caller, const Atom& layer, Layers::Request request) {
  request.slot = model.slot_of(caller);
  request.layer = layer_named(model, layer);
  caller.count_steps(model.spaces().the_grid().shape().cells() / 4);
  model.spaces().layers.request(request);
}

void grow_layer(Model& model, const Context& caller, const Atom& layer, double amount,
                double most) {
  change_layer(model, caller, layer,
               {.kind = LayerChange::grow,
                .amount = amount_in("Number", amount, 0),
                .most = amount_in("Most", most)});
}

void scale_layer(Model& model, const Context& caller, const Atom& layer, double factor) {
  change_layer(model, caller, layer,
               {.kind = LayerChange::scale, .amount = amount_in("Factor", factor)});
}

void diffuse_layer(Model& model, const Context& caller, const Atom& layer, double share) {
  change_layer(model, caller, layer,
               {.kind = LayerChange::diffuse, .amount = amount_in("Share", share, 0, 1)});
}

void install_layer_changes(Library& library, ModelHandle model) {
  library.action("grid.set(+Layer, +Number[, +X, +Y])", with(model, change_cell<LayerChange::set>),
                 R"(
      Sets a cell's value in Layer to Number, once all agents wait. With no X and Y, it is this
      agent's cell.
      > grid.create(3, 3); grid.layer(sugar, 0); grid.set(sugar, 4, 1, 1); .wait(1);
      > .print(grid.value(sugar, 1, 1))
      4)",
                 Touches::reads);
  library.action("grid.add(+Layer, +Number[, +X, +Y])", with(model, change_cell<LayerChange::add>),
                 R"(
      Adds Number to a cell's value in Layer, once all agents wait. Unlike with grid.set, every
      agent's Number counts. With no X and Y, it is this agent's cell.
      > grid.create(3, 3); grid.layer(scent, 1); grid.add(scent, 2, 0, 0); .wait(1);
      > .print(grid.value(scent, 0, 0))
      3)",
                 Touches::reads);
  library.action("grid.take(+Layer, +Number[, +X, +Y])",
                 with(model, change_cell<LayerChange::take>), R"(
      Takes up to Number from a cell's value in Layer, once all agents wait. With no X and Y, it is
      this agent's cell.
      - If several agents ask, they are served in random order. Each gets the event +taken(Layer,
        Amount).
      > !eat.
      > +!eat <- grid.create(1, 1); grid.layer(sugar, 3); grid.take(sugar, 5, 0, 0).
      > +taken(sugar, Amount) <- .print("ate ", Amount).
      ate 3)",
                 Touches::reads);
  library.action("grid.grow(+Layer, +Number, +Most)", with(model, grow_layer), R"(
      Adds Number to every cell of Layer, once all agents wait. No cell grows beyond Most.
      > grid.create(2, 2); grid.layer(grass, 1); grid.grow(grass, 5, 3); .wait(1);
      > .print(grid.total(grass))
      12)",
                 Touches::reads);
  library.action("grid.scale(+Layer, +Factor)", with(model, scale_layer), R"(
      Multiplies every cell of Layer by Factor, once all agents wait. Use it to make a scent fade,
      for example.
      > grid.create(2, 2); grid.layer(scent, 8); grid.scale(scent, 0.5); .wait(1);
      > .print(grid.total(scent))
      16)",
                 Touches::reads);
  library.action("grid.diffuse(+Layer, +Share)", with(model, diffuse_layer), R"(
      Makes every cell spread that Share of its value evenly among its neighbours, once all agents
      wait. The layer's total stays the same.
      > grid.create(3, 3); grid.layer(heat, 0); grid.set(heat, 16, 1, 1); grid.diffuse(heat, 0.5);
      > .wait(1); .print(grid.value(heat, 1, 1), " and ", grid.value(heat, 0, 0))
      8 and 1)",
                 Touches::reads);
}

}  // namespace

void install_layers(Library& library, ModelHandle model) {
  library.action("grid.layer(+Layer, +Number)", with(model, add_layer), R"(
      Gives the grid a layer, which holds a number for each cell. Every cell starts with Number.
      > grid.create(4, 4); grid.layer(sugar, 2); .print(grid.total(sugar))
      32)");
  library.action("grid.load_layer(+Layer, +File)", with(model, load_layer), R"(
      Gives the grid a layer from a CSV file. The file has the columns x, y and the layer's name.
      Cells that it leaves out have 0.
      > grid.create(3, 3); grid.load_layer(sugar, "examples/data/sugar.csv");
      > .print(grid.value(sugar, 2, 1), " of ", grid.total(sugar))
      3 of 7)");
  library.function("grid.value(+Layer[, +X, +Y])", with(model, value_in_cell), R"(
      A cell's value in Layer. With no X and Y, it is this agent's cell.
      > grid.create(4, 4); grid.layer(sugar, 2); .print(grid.value(sugar, 3, 3))
      2)");
  library.function("grid.total(+Layer)", with(model, total_in_layer), R"(
      The sum of Layer's values in all cells.
      > grid.create(4, 4); grid.layer(sugar, 0.5); .print(grid.total(sugar))
      8)");
  library.action("grid.best(+Layer, +Where, ?X, ?Y)", with(model, best_cell), R"(
      Finds the cell with the highest value in Layer. It looks only at cells that have room for this
      agent. A tie is decided at random.
      - Where says which cells to look at, as for grid.cell.
      > grid.create(4, 4); grid.layer(sugar, 0); grid.set(sugar, 9, 2, 1); .wait(1);
      > grid.best(sugar, all, X, Y); .print([X, Y])
      [2,1])",
                 Touches::reads);
  install_layer_changes(library, model);
}

}  // namespace conatus::space
