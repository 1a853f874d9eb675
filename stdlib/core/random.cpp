#include "runtime/native/call.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

Term random_function(Call& call) {
  return Term(call.caller().random().fraction() * (call.size() == 1 ? call.number(0) : 1));
}

Answers random(Call& call) {
  const bool from_list = call[0].is_list();
  call.require(from_list ? call.size() > 1 : call.size() < 3, 0,
               from_list ? "a variable" : "a list");
  const std::size_t result = from_list ? 1 : 0;
  const std::int64_t count = call.size() > result + 1 ? call.integer(result + 1) : 1;
  const pool::Vector<Term> items = held(from_list ? call.items(0) : std::vector<Term>());
  if (from_list && items.empty()) co_return;
  Random& stream = call.caller().random();
  for (std::int64_t drawn = 0; count == 0 || drawn < count; ++drawn) {
    const bool fits = from_list ? call.unify(1, items[stream.below(items.size())])
                                : call.unify(0, stream.fraction());
    co_yield fits;
  }
}

bool set_seed(Call& call) {
  call.caller().random() = Random(static_cast<std::uint64_t>(call.integer(0)));
  return true;
}

}  // namespace

void install_random(Library& library) {
  library.function("math.random[(+Limit)]", random_function, R"(
      A random number from 0 up to Limit, or 1.
      > Die = 1 + math.floor(math.random(6)); .print(Die)
      1)",
                   {.has_effects = true});
  library.action(".random(?NumberOrList[, ?CountOrItem[, +Count]])", Touches::local, random, R"(
      Draws a number from 0 up to 1, or an item of a list; Count times on backtracking, or for ever
      if 0.
      > .random([heads, tails], Side); .print(Side)
      heads)");
  library.action(".set_random_seed(+Seed)", Touches::local, set_seed, R"(
      Restarts this agent's random numbers.
      > .set_random_seed(7); .random(A); .set_random_seed(7); .random(B); .print(A - B)
      0)");
}

}  // namespace conatus::engine::core
