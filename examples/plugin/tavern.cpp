// A plugin with each kind of action.
#include <conatus/conatus.h>

#include <chrono>
#include <future>
#include <map>
#include <thread>

namespace {

using conatus::Answers;
using conatus::Archive;
using conatus::Atom;
using conatus::Builder;
using conatus::Completion;
using conatus::Context;
using conatus::Touches;
using conatus::View;

struct Room {
  std::map<std::string, bool> is_taken = {{"corner", false}, {"door", false}, {"window", false}};

  void archive(Archive& state) { state(is_taken); }
};

struct Kitchen {
  std::vector<std::future<void>> cooks;  // Destroying one waits for its thread.

  // A save is refused while a dish is cooking, and a cook who has finished leaves nothing.
  static void archive(Archive& /*state*/) {}
};

struct Tab {
  double total = 0;

  void archive(Archive& state) { state(total); }
};

struct Mug {
  int sips_left = 2;

  void archive(Archive& state) { state(sips_left); }
};

double tip(double bill, double percent) { return bill * percent / 100; }

View refill(Builder& make, View order) {
  if (!order.is("order", 2)) throw std::invalid_argument("expected order(Drink, Count)");
  return make.literal("order", order[0], order[1].number() + 1);
}

// Pauses at each answer, so a satisfied query never visits the other stools.
Answers<Atom> free_stool(Context& context) {
  for (const auto& [name, is_taken] : context.system_state<Room>().is_taken) {
    const Atom stool = {name};
    if (!is_taken) co_yield stool;
  }
}

bool sit(Context& context, const Atom& stool) {
  return !std::exchange(context.system_state<Room>().is_taken.at(stool.name), true);
}

double charge(Context& context, double price) {
  if (price < 0) throw std::invalid_argument("a price cannot be negative");
  const double total = context.state<Tab>().total += price * context.parameter("markup").number();
  context.metric("tab_of_" + context.agent(), total);
  context.trace(conatus::literal("charged", price));
  return total;
}

// Only the intention that ordered waits.
void cook(Context& context, const Completion& done, const Atom& dish) {
  context.system_state<Kitchen>().cooks.push_back(std::async(std::launch::async, [done, dish] {
    for (int stir = 0; stir < 20 && !done.is_cancelled(); ++stir)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    dish.name == "stew" ? done.succeed(conatus::literal("hot", dish))
                        : done.fail("we only have stew");
  }));
}

}  // namespace

CONATUS_PLUGIN(library) {
  library.action("tavern.tip(+Bill, +Percent, -Tip)", tip, "Tip is Percent of Bill.",
                 Touches::local);
  library.action("tavern.refill(+Order, -Larger)", refill, "Larger has one more drink.",
                 Touches::local);
  library.function(
      "tavern.with_tax(+Price)", [](double price) { return price * 1.25; }, "Price with tax.");
  library.action("tavern.free_stool(?Stool)", free_stool, "Stool is empty.", Touches::reads);
  library.action("tavern.sit(+Stool)", sit, "Takes Stool, or fails if it is taken.");
  library.action("tavern.charge(+Price, -Total)", charge, "Adds to the agent's tab.",
                 Touches::local);
  library.action("tavern.cook(+Dish, -Plate)", cook, "Waits for the kitchen.");
  library.action("tavern.pour(-Mug)", [] { return std::make_shared<Mug>(); }, "Mug is a full mug.");
  library.action(
      "tavern.sip(+Mug)", [](const std::shared_ptr<Mug>& mug) { return mug->sips_left-- > 0; },
      "Fails once Mug is empty.");
  library.state<Room>("tavern.room");
  library.state<Kitchen>("tavern.kitchen");
  library.state<Tab>("tavern.tab");
  library.state<Mug>("tavern.mug");
}
