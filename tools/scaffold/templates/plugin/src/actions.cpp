// Actions in C++. To read their help: conatus doc shop.tip --plugin build/libactions.so
#include <conatus/conatus.h>

namespace {

// Parameters are the action's first arguments, and the result unifies with the last.
double tip(double bill, double percent) { return bill * percent / 100; }

// Gives one more answer each time that the query backtracks.
conatus::Answers<int> coin(int amount) {
  for (const int value : {10, 5, 2, 1}) {
    for (; amount >= value; amount -= value) co_yield value;
  }
}

}  // namespace

CONATUS_PLUGIN(library) {
  library.action("shop.tip(+Bill, +Percent, -Tip)", tip, R"(
      Tip is Percent of Bill.
      > shop.tip(40, 15, Tip); .print(Tip)
      6)");
  library.action("shop.coin(+Amount, ?Coin)", coin, R"(
      Coin is one of the fewest that make up Amount.
      > .findall(Coin, shop.coin(8, Coin), Coins); .print(Coins)
      [5,2,1])");
}
