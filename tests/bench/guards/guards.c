/* The same guards in conatus and in Lua, with every position fed in every frame:
 *
 *     guards_benchmark FOLDER COUNT [FRAMES]
 *
 * A frame's time is that of feeding and thinking. Moving the bodies is the game's own work. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <math.h>
#include <string.h>

#include "measure.h"

enum { frame_milliseconds = 16, frames_between_looks = 15, frames_to_warm_up = 1500 };

/* Every malloc of the process comes here, and operator new uses it too. */
static size_t allocations;
/* NOLINTBEGIN(bugprone-reserved-identifier,readability-*): glibc fixes these names. */
void* __libc_malloc(size_t size);
void* __libc_realloc(void* block, size_t size);
__attribute__((visibility("default"))) void* malloc(size_t size) {
  ++allocations;
  return __libc_malloc(size);
}
__attribute__((visibility("default"))) void* realloc(void* block, size_t size) {
  ++allocations;
  return __libc_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-*) */

static struct {
  size_t count;
  size_t side; /* The posts are a square grid, 10 m apart. */
  conatus_point* at;
  conatus_point* target;
  conatus_point player;
  size_t orders;
} game;

static conatus_point post_of(size_t guard) {
  const size_t row = guard / game.side;
  return (conatus_point){10.0 * (double)(guard % game.side), 10.0 * (double)row};
}
/* It looks in another frame, so the order within a frame does not matter. */
static size_t partner_of(size_t guard) { return guard ^ 1U; }
static size_t phase_of(size_t guard) { return 1 + (guard % frames_between_looks); }

static void order(size_t guard, double x, double y) {
  game.target[guard] = (conatus_point){x, y};
  ++game.orders;
}

/* The player runs in circles. All the guards are nearly always walking. */
static void move_bodies(int frame) {
  const double stride = 0.03;
  const double radius = 3.0 * (double)game.side;
  const double angle = 0.1 * frame / radius;
  game.player = (conatus_point){radius * (1.6 + cos(angle)), radius * (1.6 + sin(angle))};
  for (size_t guard = 0; guard < game.count; ++guard) {
    conatus_point* at = &game.at[guard];
    const conatus_point way = {game.target[guard].x - at->x, game.target[guard].y - at->y};
    const double share = stride / sqrt((way.x * way.x) + (way.y * way.y));
    *at = share >= 1 ? game.target[guard]
                     : (conatus_point){at->x + (way.x * share), at->y + (way.y * share)};
  }
}

static struct {
  conatus_system* system;
  conatus_prepared* position;
  conatus_agent* ids;
} agents;

static int tell_player(void* user, conatus_call* call) {
  (void)user;
  return conatus_call_unify_number(call, 0, game.player.x) > 0 &&
         conatus_call_unify_number(call, 1, game.player.y) > 0;
}

static int take_order(void* user, conatus_call* call) {
  (void)user;
  double x = 0;
  double y = 0;
  if (conatus_call_number(call, 0, &x) < 0 || conatus_call_number(call, 1, &y) < 0) return 0;
  order(conatus_call_agent_id(call) - agents.ids[0], x, y);
  return 1;
}

static void start_conatus(const char* folder) {
  conatus_system* system = agents.system = conatus_create(CONATUS_GAME_CLOCK, 1, 1);
  check(system, conatus_add_action(system, "game.player(-X, -Y)", "", tell_player, NULL));
  check(system, conatus_add_action(system, "game.go(+X, +Y)", "", take_order, NULL));
  agents.position = conatus_prepare(system, "pos(X, Y)");
  agents.ids = calloc(game.count, sizeof *agents.ids);
  char file[4096];
  (void)snprintf(file, sizeof file, "%s/guard.asl", folder);
  for (size_t guard = 0; guard < game.count; ++guard) {
    char name[32];
    (void)snprintf(name, sizeof name, "guard%zu", guard);
    check(system, conatus_add_agent(system, name, file));
    const conatus_agent id = agents.ids[guard] = conatus_agent_id(system, name);
    (void)snprintf(name, sizeof name, "guard%zu", partner_of(guard));
    conatus_builder* terms = conatus_builder_of(system);
    const conatus_term post[] = {conatus_make_number(terms, post_of(guard).x),
                                 conatus_make_number(terms, post_of(guard).y)};
    const conatus_term partner = conatus_make_literal(terms, name, 0, NULL);
    const conatus_term delay =
        conatus_make_number(terms, (double)(frame_milliseconds * phase_of(guard)));
    const conatus_change changes[] = {
        {id, conatus_make_literal(terms, "post", 2, post), CONATUS_ADD_BELIEF},
        {id, conatus_make_literal(terms, "target", 2, post), CONATUS_ADD_BELIEF},
        {id, conatus_make_literal(terms, "partner", 1, &partner), CONATUS_ADD_BELIEF},
        {id, conatus_make_literal(terms, "start", 1, &delay), CONATUS_ADD_GOAL}};
    check(system, conatus_update(system, changes, 4));
  }
  check(system, conatus_step(system, 0, 0));
}

static void think_in_conatus(int frame) {
  (void)frame;
  check(agents.system, conatus_update_each(agents.system, CONATUS_SET_PERCEPT, agents.position, 0,
                                           agents.ids, game.count, &game.at->x));
  check(agents.system, conatus_step(agents.system, frame_milliseconds, 0));
}

static lua_State* lua;

static int tell_lua_player(lua_State* state) {
  lua_pushnumber(state, game.player.x);
  lua_pushnumber(state, game.player.y);
  return 2;
}

static int take_lua_order(lua_State* state) {
  order((size_t)lua_tointeger(state, 1) - 1, lua_tonumber(state, 2), lua_tonumber(state, 3));
  return 0;
}

static void start_lua(const char* folder) {
  lua = luaL_newstate();
  luaL_openlibs(lua);
  lua_register(lua, "game_player", tell_lua_player);
  lua_register(lua, "game_go", take_lua_order);
  const char* file = lua_pushfstring(lua, "%s/guard.lua", folder);
  require(luaL_dofile(lua, file) == LUA_OK, "cannot run guard.lua");
  for (size_t guard = 0; guard < game.count; ++guard) {
    lua_getglobal(lua, "add_guard");
    lua_pushinteger(lua, (lua_Integer)guard + 1);
    lua_pushinteger(lua, (lua_Integer)partner_of(guard) + 1);
    lua_pushnumber(lua, post_of(guard).x);
    lua_pushnumber(lua, post_of(guard).y);
    lua_pushinteger(lua, (lua_Integer)(phase_of(guard) % frames_between_looks));
    lua_call(lua, 5, 0);
  }
  lua_settop(lua, 0);
  lua_getglobal(lua, "guards"); /* It stays at index 1. */
}

static void think_in_lua(int frame) {
  for (size_t guard = 0; guard < game.count; ++guard) {
    lua_rawgeti(lua, 1, (lua_Integer)guard + 1);
    lua_pushnumber(lua, game.at[guard].x);
    lua_setfield(lua, -2, "x");
    lua_pushnumber(lua, game.at[guard].y);
    lua_setfield(lua, -2, "y");
    lua_pop(lua, 1);
  }
  lua_getglobal(lua, "step");
  lua_pushinteger(lua, frame);
  lua_call(lua, 1, 0);
}

/* The last two columns show that both have played the same game. */
static void measure(const char* name, void (*start)(const char*), void (*think)(int),
                    const char* folder, int frames) {
  double* times = calloc((size_t)frames, sizeof *times);
  for (size_t guard = 0; guard < game.count; ++guard)
    game.at[guard] = game.target[guard] = post_of(guard);
  game.orders = 0;
  start(folder);
  double total = 0;
  for (int frame = 1; frame <= frames_to_warm_up + frames; ++frame) {
    move_bodies(frame);
    const double began = cpu_milliseconds();
    think(frame);
    if (frame <= frames_to_warm_up) allocations = 0;
    if (frame > frames_to_warm_up)
      total += times[frame - frames_to_warm_up - 1] = cpu_milliseconds() - began;
  }
  const size_t allocated = allocations;
  qsort(times, (size_t)frames, sizeof *times, compare_times);
  double checksum = 0;
  for (size_t guard = 0; guard < game.count; ++guard)
    checksum += (double)(guard % 7) * (game.at[guard].x + (3 * game.at[guard].y));
  printf("%-8s %7zu %8.3f %8.3f %8.3f %11zu %7zu %.6f\n", name, game.count, total / frames,
         times[frames / 2], times[frames * 99 / 100], allocated, game.orders, checksum);
  free(times);
}

int main(int count, char** arguments) {
  require(count == 3 || count == 4, "usage: guards_benchmark FOLDER COUNT [FRAMES]");
  game.count = strtoul(arguments[2], NULL, 10);
  const int frames = count == 4 ? (int)strtol(arguments[3], NULL, 10) : 3000;
  require(game.count > 0 && game.count % 2 == 0 && frames > 0,
          "it needs pairs of guards, and frames");
  game.side = (size_t)ceil(sqrt((double)game.count));
  game.at = calloc(game.count, sizeof *game.at);
  game.target = calloc(game.count, sizeof *game.target);
  printf("          guards  mean_ms   median      99%% allocations  orders checksum\n");
  measure("conatus", start_conatus, think_in_conatus, arguments[1], frames);
  measure("lua", start_lua, think_in_lua, arguments[1], frames);
  return 0;
}
