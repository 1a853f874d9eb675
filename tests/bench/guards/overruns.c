/* How far a runaway agent takes a step past its budget of 1 ms, on the game clock. */
#include "measure.h"

enum { frames = 300 };

static const char* const runaways[][2] = {
    {"a loop", "+!run <- !count(0). +!count(N) <- !count(N + 1)."},
    {"a poll", "+!run : not open <- !run."},
    {"goal recursion", "+!run <- !down(0). +!down(N) <- !down(N + 1); .print(N)."},
    {"left recursion", "up(X, Z) :- up(X, Y) & up(Y, Z). +!run : up(a, _)."},
    {"rule recursion", "more(N) :- more(N + 1) | N < 0. +!run : more(0)."},
    {"a long search", "+!run : .range(X, 1, 1e9) & X < 0."},
    {"open choices", "t(N) :- N > 0 & t(N - 1) & t(N - 1) | true. +!run : t(40) & false."},
    {"a long .findall", "+!run <- .findall(f(X), .range(X, 1, 1e9), _)."},
    {"a nested query", "+!run <- _ = .count(.range(_, 1, 1e9))."},
    {"a wait's condition", "+!run <- .wait(.range(X, 1, 1e9) & X < 0)."},
    {"a doubling list", "+!run <- !grow([a]). +!grow(L) <- .concat(L, L, M); !grow(M)."},
    {"a doubling string", "+!run <- !grow(\"a\"). +!grow(S) <- .concat(S, S, T); !grow(T)."},
    {"a doubling term", "+!run <- !grow(a). +!grow(T) <- .term2string(T, _); !grow(f(T, T))."},
    {"a growing sort",
     "+!run <- !grow([1]). +!grow(L) <- .sort(L, _); .concat(L, L, M); .shuffle(M, N); !grow(N)."},
    {"a dropped list",
     "+!run <- !grow(0, []); .fail. +!grow(100000, _). +!grow(N, L) <- !grow(N + 1, [f(N) | L])."},
    {"a regular expression",
     "+!run <- .replace(\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\", \"(a+)+\\\\1b\", \"\", _)."},
    {"a flood of mail", "+!run <- .send(self, achieve, echo); !run. +!echo."},
    {"a flood of goals", "+!run <- !!sleep; !run. +!sleep <- .wait(100)."},
    {"a flood of beliefs", "+!run <- !add(0). +!add(N) <- +seen(N); !add(N + 1)."},
    {"beliefs abolished",
     "+!run <- !fill(1). +!fill(N) <- for (.range(X, 1, N)) { +seen(X) }; .abolish(seen(_));"
     "!fill(2 * N)."},
    {"mutual last calls", "+!run <- !look. +!look <- !run."},
    {"unhandled failures", "+!run <- !!missing; .wait(0); !run."},
};

static void ignore(void* user, const conatus_problem* problem) {
  (void)user;
  (void)problem;
}

int main(void) {
  printf("ms over the budget     median      99%%    worst\n");
  for (size_t index = 0; index < sizeof runaways / sizeof *runaways; ++index) {
    conatus_system* system = conatus_create(CONATUS_GAME_CLOCK, 1, 1);
    char source[1024];
    /* Each starts again when it fails, so that the failure is measured many times. */
    (void)snprintf(source, sizeof source, "!run. %s -!run <- !!run.", runaways[index][1]);
    check(system, conatus_on_problem(system, ignore, NULL));
    check(system, conatus_add_source(system, "runaway.asl", source));
    check(system, conatus_add_agent(system, "runaway", "runaway.asl"));
    double over[frames];
    for (int frame = 0; frame < frames; ++frame) {
      const double began = cpu_milliseconds();
      check(system, conatus_step_within(system, 16, 1000));
      const double spent = cpu_milliseconds() - began;
      over[frame] = spent > 1 ? spent - 1 : 0;
    }
    qsort(over, frames, sizeof *over, compare_times);
    printf("%-20s %8.3f %8.3f %8.3f\n", runaways[index][0], over[frames / 2],
           over[frames * 99 / 100], over[frames - 1]);
    conatus_destroy(system);
  }
  return 0;
}
