// Oven.java in C++. With this plugin the project needs no Java, and a run can be saved.
#include <conatus/conatus.h>

namespace {

class Oven : public conatus::Artifact {
 public:
  void init(int shelves) {
    set("free_shelves", free_ = shelves);
    set("batches", batches_);
  }

  [[nodiscard]] bool has_room() const { return free_ > 0; }

  void bake(const conatus::Atom& dish, int minutes) {
    constexpr int longest = 60;
    if (minutes > longest) {
      throw conatus::OperationFailure("the timer does not go so far",
                                      conatus::literal("too_long", longest));
    }
    set("free_shelves", --free_);
    context().await_time(10.0 * minutes, conatus::literal("take_out", dish));
  }

  int take_out(const conatus::Atom& dish) {
    set("free_shelves", ++free_);
    set("batches", ++batches_);
    signal("ready", dish.name);
    return batches_;
  }

  void archive(conatus::Archive& state) override { state(free_, batches_); }

 private:
  int free_ = 0;
  int batches_ = 0;
};

}  // namespace

CONATUS_PLUGIN(library) {
  library.artifact("bakery.Oven(+Shelves)", &Oven::init, "Bakes a dish on each shelf.")
      .operation("bake(+Dish, +Minutes, -Batch)", &Oven::bake, "Waits for a shelf, and bakes.")
      .when(&Oven::has_room)
      .step("take_out(+Dish, -Batch)", &Oven::take_out);
}
