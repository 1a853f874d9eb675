#include "runtime/native/call.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/positions.h"

namespace conatus::engine::core {
namespace {

Term random_function(Call& call) {
  const double fraction = call.caller().random().fraction();
  return Term(fraction * (call.size() == 1 ? call.number(0) : 1));
}

// The cursor counts the draws.
bool random(Call& call) {
  const bool from_list = call[0].is_list();
  call.require(from_list ? call.size() > 1 : call.size() < 3, 0,
               from_list ? "a variable" : "a list");
  const std::size_t result = from_list ? 1 : 0;
  const std::int64_t count = call.size() > result + 1 ? call.integer(result + 1) : 1;
  const std::size_t length = from_list ? list_length(call, call[0]) : 1;
  if (length == 0 || count < 0) return false;
  const double drawn = call.cursor().is_empty() ? 1 : call.cursor().number() + 1;
  call.cursor() = drawn == static_cast<double>(count) ? Term() : Term(drawn);
  Random& stream = call.caller().random();
  if (!from_list) return call.unify(0, stream.fraction());
  return call.unify(1, Term(list_from(call, call[0], stream.below(length))[0].value()));
}

bool set_seed(Call& call) {
  call.caller().random() = Random(static_cast<std::uint64_t>(call.integer(0)));
  return true;
}

}  // namespace

void install_random(Library& library) {
  library.function("math.random[(+Limit)]", random_function, R"(
      A random number from 0 up to, but not including, Limit. The default Limit is 1.
      > Die = 1 + math.floor(math.random(6)); .print(Die)
      1)",
                   {.has_effects = true});
  library.search(".random(?NumberOrList[, ?CountOrItem[, +Count]])", Touches::local, random, R"(
      Draws a random number, or a random item of a list.
      - `.random(X)` draws a number from 0 up to, but not including, 1. `.random(List, X)` draws an
        item.
      - With a Count as the last argument, it gives that many answers on backtracking. A Count of 0
        means no end.
      > .random([heads, tails], Side); .print(Side)
      heads)");
  library.action(".set_random_seed(+Seed)", Touches::local, set_seed, R"(
      Restarts this agent's random numbers from Seed. The same Seed always gives the same numbers.
      > .set_random_seed(7); .random(A); .set_random_seed(7); .random(B); .print(A - B)
      0)");
}

}  // namespace conatus::engine::core
