// A floor of cells, some dirty, as an environment in a plugin.
#include <conatus/conatus.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace {

using conatus::Archive;
using conatus::Atom;
using conatus::Completion;
using conatus::literal;
using conatus::Value;
using conatus::World;
using Cell = std::pair<int, int>;

class Grid final : public conatus::Environment {
 public:
  Grid(World& world, int width, int height) : world_(&world), width_(width), height_(height) {
    const double wanted = world.parameter("dirt").number();
    if (width < 1 || height < 1 || wanted > width * height)
      throw conatus::Error("the grid is too small");
    while (static_cast<double>(dirt_.size()) < wanted) {
      const Cell cell = {static_cast<int>(world.random() * width),
                         static_cast<int>(world.random() * height)};
      if (dirt_.insert(cell).second) world.add_percept(literal("dirty", cell.first, cell.second));
    }
    draw_all();
  }

  void joined(const std::string& robot) override {
    for (int index = 0; index < width_ * height_; ++index) {
      const Cell cell = {index % width_, index / width_};
      if (!is_taken(cell)) return place(robot, cell);
    }
    throw conatus::Error("there is no room for " + robot);
  }

  void left(const std::string& robot) override { robots_.erase(robot); }

  void act(const std::string& robot, const Value& action, Completion done) override {
    if (action.is("move", 1)) {
      moves_.push_back({robot, neighbour(robots_.at(robot), action[0].text()), std::move(done)});
    } else if (action.is("clean", 0)) {
      begin(500, {std::move(done), robots_.at(robot)});
    } else {
      done.fail("a robot can only move(Way) and clean");
    }
  }

  void woken(const Value& token) override {
    const Task task = std::move(tasks_.extract(static_cast<int>(token.number())).mapped());
    task.to_clean ? clean(*task.to_clean, task.done) : task.done.succeed();
  }

  // Moves asked for in one instant are decided together, in an order drawn by lot.
  void settled() override {
    while (!moves_.empty()) {
      const auto drawn =
          moves_.begin() + static_cast<int>(world_->random() * static_cast<double>(moves_.size()));
      const Move move = std::move(*drawn);
      moves_.erase(drawn);
      if (move.done.is_cancelled()) continue;
      const auto [x, y] = move.target;
      if (x < 0 || x >= width_ || y < 0 || y >= height_) {
        move.done.fail(Atom{"wall"});
      } else if (is_taken(move.target)) {
        move.done.fail(Atom{"taken"});
      } else {
        place(move.robot, move.target);
        begin(200, {move.done, std::nullopt});
      }
    }
  }

  void archive(Archive& state) override {
    state(dirt_, robots_, moves_, tasks_, last_task_);
    if (state.is_restoring()) draw_all();
  }

 private:
  struct Move {
    std::string robot;
    Cell target;
    Completion done;

    void archive(Archive& state) { state(robot, target, done); }
  };

  // A move or a cleaning that is under way.
  struct Task {
    Completion done;
    std::optional<Cell> to_clean;

    void archive(Archive& state) { state(done, to_clean); }
  };

  void begin(double milliseconds, Task task) {
    tasks_.emplace(++last_task_, std::move(task));
    world_->wake_after(milliseconds, last_task_);
  }

  // The viewer draws a grid from these trace records. docs/scene.md describes them.
  template <typename... Fields>
  void draw(const char* kind, const Fields&... fields) {
    if (world_->is_traced()) world_->trace(literal(kind, fields...));
  }

  void draw_all() {
    draw("grid", literal("width", width_), literal("height", height_));
    for (const auto& [x, y] : dirt_)
      draw("grid_cell", literal("x", x), literal("y", y), literal("label", "dirt"));
    for (const auto& [robot, cell] : robots_) draw_robot(robot, cell);
  }

  void draw_robot(const std::string& robot, Cell cell) {
    draw("grid_piece", literal("name", robot), literal("x", cell.first), literal("y", cell.second));
  }

  static Cell neighbour(Cell cell, const std::string& way) {
    static const std::map<std::string, Cell> steps = {
        {"north", {0, -1}}, {"south", {0, 1}}, {"east", {1, 0}}, {"west", {-1, 0}}};
    if (!steps.contains(way)) throw conatus::Error("there is no way called " + way);
    return {cell.first + steps.at(way).first, cell.second + steps.at(way).second};
  }

  [[nodiscard]] bool is_taken(Cell cell) const {
    return std::ranges::any_of(robots_, [&](const auto& robot) { return robot.second == cell; });
  }

  void place(const std::string& robot, Cell cell) {
    robots_[robot] = cell;
    world_->remove_percept(robot, "at(_, _)");
    world_->add_percept(robot, literal("at", cell.first, cell.second));
    draw_robot(robot, cell);
  }

  void clean(Cell cell, const Completion& done) {
    if (done.is_cancelled()) return;
    if (dirt_.erase(cell) == 0) return done.fail(Atom{"already_clean"});
    world_->remove_percept(literal("dirty", cell.first, cell.second));
    draw("grid_cell", literal("x", cell.first), literal("y", cell.second));
    world_->metric("dirt_left", static_cast<double>(dirt_.size()));
    done.succeed();
  }

  World* world_;
  int width_;
  int height_;
  std::set<Cell> dirt_;
  std::map<std::string, Cell> robots_;
  std::vector<Move> moves_;
  std::map<int, Task> tasks_;  // By the tokens of their timers.
  int last_task_ = 0;
};

}  // namespace

CONATUS_PLUGIN(library) {
  library.environment(
      "grid(+Width, +Height)",
      [](World& world, int width, int height) {
        return std::make_unique<Grid>(world, width, height);
      },
      "A floor with as many dirty cells as the parameter dirt says.");
}
