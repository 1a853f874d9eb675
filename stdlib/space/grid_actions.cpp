// grid.create, and the actions that move agents and list cells.
#include "stdlib/space/grid_actions.h"
#include "stdlib/data/arguments.h"

namespace conatus::space {
namespace {

using Coordinates = std::pair<int, int>;

void create_grid(Model& model, int width, int height,
                 const std::optional<std::vector<Value>>& options) {
  using enum GridShape::Neighbours;
  GridShape shape = {width, height};
  std::uint32_t capacity = UINT32_MAX;
  for (const Value& option : options.value_or(std::vector<Value>())) {
    if (option.is("wrapped", 0)) {
      shape.is_wrapped = true;
    } else if (option.is("capacity", 1)) {
      capacity = static_cast<std::uint32_t>(data::whole_in("capacity", option[0], 1, UINT32_MAX));
    } else if (!option.is("hexagonal", 0) && !option.is("four_neighbours", 0)) {
      data::refuse_field("each option", "wrapped, hexagonal, four_neighbours or capacity(Count)",
                         option);
    } else if (shape.neighbours != eight) {
      throw Error("a grid may have only one of hexagonal and four_neighbours");
    } else {
      shape.neighbours = option.is("hexagonal", 0) ? six : four;
    }
  }
  if (model.spaces().grid) throw Error("there is already a grid; only one agent should make it");
  model.spaces_to_extend().grid = std::make_unique<Grid>(shape, capacity);
}

Coordinates grid_size(Model& model) {
  const GridShape& shape = model.spaces().the_grid().shape();
  return {shape.width, shape.height};
}

std::optional<Coordinates> coordinates_of(Model& model, Slot slot) {
  const Grid& grid = model.spaces().the_grid();
  const Cell cell = grid.occupancy().cell_of(slot);
  if (cell == none) return std::nullopt;
  return Coordinates(grid.shape().x_of(cell), grid.shape().y_of(cell));
}

std::optional<Coordinates> own_cell(Model& model, const Context& caller) {
  return coordinates_of(model, model.slot_of(caller));
}

std::optional<Coordinates> cell_of_agent(Model& model, View agent) {
  return coordinates_of(model, model.slot_named(agent));
}

void move_to_cell(Model& model, const Context& caller, int x, int y) {
  Grid& grid = model.spaces().the_grid();
  grid.request({.slot = model.slot_of(caller), .target = grid.shape().at(x, y)});
}

void move_to_free(Model& model, const Context& caller, std::optional<View> where) {
  using Kind = Grid::Request::Kind;
  Grid& grid = model.spaces().the_grid();
  const Slot slot = model.slot_of(caller);
  const Selection selection = where ? model.select(caller, *where) : Selection();
  if (selection.kind == Selection::Kind::all) return grid.request({slot, Kind::to_free});
  if (selection.kind != Selection::Kind::adjacent)
    data::refuse_field("Where", "all, adjacent or adjacent(Radius)", where->to_value());
  static_cast<void>(grid.place_of(slot));
  grid.request({slot, Kind::to_free_near, static_cast<std::uint32_t>(selection.steps())});
}

void leave_grid(Model& model, const Context& caller) {
  model.spaces().the_grid().request({model.slot_of(caller)});
}

bool is_free(Model& model, int x, int y) {
  const Grid& grid = model.spaces().the_grid();
  const Cell cell = grid.shape().find(x, y);
  return cell != none && grid.has_room(cell);
}

AnswerList<Coordinates> list_cells(Model& model, const Context& caller, View where) {
  const GridShape& shape = model.spaces().the_grid().shape();
  AnswerList<Coordinates> answers;
  for (const Cell cell : selected_cells(model, caller, where))
    answers.emplace_back(shape.x_of(cell), shape.y_of(cell));
  return answers;
}

double steps_between(Model& model, const Context& /*caller*/, int x, int y, int other_x,
                     int other_y) {
  const GridShape& shape = model.spaces().the_grid().shape();
  const Cell from = shape.at(x, y);
  return shape.distance(from, shape.at(other_x, other_y));
}

}  // namespace

std::vector<Cell> selected_cells(Model& model, const Context& caller, View where) {
  using enum Selection::Kind;
  const Grid& grid = model.spaces().the_grid();
  const Selection selection = model.select(caller, where);
  std::vector<Cell> cells;
  if (selection.kind == all) {
    caller.count_steps(std::size_t{grid.shape().cells()} * 4);
    for (Cell each = 0; each < grid.shape().cells(); ++each) cells.push_back(each);
  } else if (selection.kind == adjacent) {
    grid.shape().for_each_near(grid.place_of(model.slot_of(caller)), selection.steps(),
                               [&](Cell each) { cells.push_back(each); });
  } else if (selection.kind == here) {
    cells.push_back(grid.place_of(model.slot_of(caller)));
  } else {
    data::refuse_field("Where", "all, here, adjacent or adjacent(Radius)", where.to_value());
  }
  return cells;
}

void install_grid(Library& library, ModelHandle model) {
  library.action("grid.create(+Width, +Height[, +Options])", with(model, create_grid), R"(
      Makes the grid. The cell (0, 0) is at the top left. By default, a cell has eight neighbours,
      and room for any number of agents. Options is a list of:
      - `wrapped`: each edge is joined to the opposite one.
      - `hexagonal`: a cell has six neighbours. The odd rows lie half a cell to the right.
      - `four_neighbours`: cells that touch only at a corner are not neighbours.
      - `capacity(Count)`: a cell has room for that many agents.
      > grid.create(20, 10, [wrapped, capacity(1)]); grid.size(W, H); .print(W * H)
      200)");
  library.action("grid.size(?Width, ?Height)", with(model, grid_size), R"(
      The grid has that many columns and rows.
      > grid.create(20, 10); grid.size(W, H); .print(W, " by ", H)
      20 by 10)",
                 Touches::reads);
  library.action("grid.move_to(+X, +Y)", with(model, move_to_cell), R"(
      Moves this agent to that cell, once all agents wait.
      - If the cell has no room for all who ask, the winners are chosen at random. Each of the
        others stays where it was, and gets the event +move_refused.
      > grid.create(5, 5); grid.move_to(2, 3); .wait(1); grid.position(X, Y); .print([X, Y])
      [2,3])",
                 Touches::reads);
  library.action("grid.move_to_free[(+Where)]", with(model, move_to_free), R"(
      Moves this agent to a random cell that has room, once all agents wait. If there is none, the
      agent gets the event +move_refused.
      - Where is `adjacent` or `adjacent(Radius)`. With no Where, the cell may be anywhere.
      > grid.create(1, 1); grid.move_to_free; .wait(1); grid.position(X, Y); .print([X, Y])
      [0,0])",
                 Touches::reads);
  library.action("grid.leave", with(model, leave_grid), R"(
      Takes this agent off the grid, once all agents wait.
      > grid.create(1, 1); grid.move_to(0, 0); .wait(1); grid.leave; .wait(1);
      > .print(space.count(cell(0, 0)))
      0)",
                 Touches::reads);
  library.action("grid.position(?X, ?Y)", with(model, own_cell), R"(
      This agent is in the cell X, Y. It fails if the agent is not on the grid.
      > grid.create(5, 5, [wrapped]); grid.move_to(6, -1); .wait(1);
      > grid.position(X, Y); .print([X, Y])
      [1,4])",
                 Touches::reads);
  library.action("grid.position_of(+Agent, ?X, ?Y)", with(model, cell_of_agent), R"(
      Agent is in the cell X, Y. It fails if Agent is not on the grid.
      > grid.create(5, 5); grid.move_to(2, 3); .wait(1); grid.position_of(bob, X, _); .print(X)
      2)",
                 Touches::reads);
  library.action("grid.is_free(+X, +Y)", with(model, is_free), R"(
      True if that cell is on the grid, and has room for another agent.
      > grid.create(5, 5); if (not grid.is_free(5, 0)) { .print("beyond the edge") }
      beyond the edge)",
                 Touches::reads);
  library.action("grid.cell(+Where, ?X, ?Y)", with(model, list_cells), R"(
      Gives each cell in Where, on backtracking.
      - Where is `here` for this agent's cell, `adjacent` or `adjacent(Radius)` for the cells around
        it, or `all`.
      > grid.create(5, 5); grid.move_to(0, 0); .wait(1);
      > .findall([X, Y], grid.cell(adjacent, X, Y), Cells); .print(Cells)
      [[1,0],[0,1],[1,1]])",
                 Touches::reads);
  library.function("grid.distance(+X1, +Y1, +X2, +Y2)", with(model, steps_between), R"(
      The fewest steps from one cell to another, from neighbour to neighbour.
      > grid.create(10, 10, [wrapped]); .print(grid.distance(0, 0, 9, 2))
      2)");
}

}  // namespace conatus::space
