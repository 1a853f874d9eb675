// An artifact that uses each thing that one can do.
#pragma once

#include <conatus/conatus.h>

#include <string>
#include <tuple>

namespace conatus::test {

class Tank : public Artifact {
 public:
  static void declare(Library& library) {
    library.artifact("tank(+Litres)", &Tank::init, "Holds water.")
        .operation("fill(+Litres, -Level)", &Tank::fill, "")
        .operation("draw(+Litres, -Level, -Who)", &Tank::draw, "")
        .when(&Tank::has)
        .operation("is_empty", &Tank::is_empty, "")
        .operation("spill(+Litres)", &Tank::spill, "")
        .operation("trickle(+Litres, -Level)", &Tank::trickle, "")
        .operation("scrub(-Level)", &Tank::scrub, "")
        .operation("rain(+Litres)", &Tank::rain, "")
        .operation("await_level(+Litres, -Level)", &Tank::await_level, "")
        .operation("pour(+Litres, -Level)", &Tank::pour, "")
        .operation("whisper(+Agent)", &Tank::whisper, "")
        .operation("label(+Text)", &Tank::label, "")
        .step("level(-Level)", &Tank::level)
        .step("reached(+Litres, -Level)", &Tank::reached)
        .when(&Tank::has)
        .step("poured(+Level, -Level)", &Tank::poured);
  }

  void archive(Archive& state) override { state(litres_); }

 private:
  void init(int litres) { fill(litres); }
  int fill(int litres) {
    set("level", litres_ += litres);
    return litres_;
  }
  [[nodiscard]] int level() const { return litres_; }
  [[nodiscard]] int reached(int /*litres*/) const { return litres_; }
  [[nodiscard]] bool has(int litres) const { return litres_ >= litres; }
  [[nodiscard]] bool is_empty() const { return litres_ == 0; }
  std::tuple<int, Atom> draw(int litres) { return {fill(-litres), Atom{context().caller()}}; }
  void spill(int litres) {
    unset("level");
    set("puddle", litres);
    throw OperationFailure("it is nailed down", literal("too_heavy", litres));
  }
  // One litre in each 100 ms.
  void trickle(int litres) {
    fill(1);
    context().await_time(100, litres > 1 ? literal("trickle", litres - 1) : literal("level"));
  }
  void scrub() { context().occupy(500, literal("level")); }
  void rain(int litres) { context().start(literal("trickle", litres)); }
  void await_level(int litres) { context().await(literal("reached", litres)); }
  void pour(int litres) {
    fill(-litres);
    context().call(context().linked("drain").at(0), literal("fill", litres, Value::variable()),
                   literal("poured"), std::nullopt);
  }
  int poured(int level_there) {
    signal("splash", level_there);
    return level_there;
  }
  void whisper(const Atom& agent) { context().signal(literal("psst"), agent.name); }
  void label(const std::string& text) { context().define(literal("label", text)); }

  int litres_ = 0;
};

}  // namespace conatus::test
