/* A thermostat inside a C program. */
#include <conatus/conatus_c.h>
#include <stdio.h>

static const char* const source =
    "+!keep(Goal) <- room.read(Now); !adjust(Now, Goal); .wait(1000); !keep(Goal).\n"
    "+!adjust(Now, Goal) : Now < Goal <- room.heat(Goal - Now); .print(\"heating from \", Now).\n"
    "+!adjust(Now, _) <- -+steady(Now).\n";

static int read_room(void* room, conatus_call* call) {
  return conatus_call_unify_number(call, 0, *(double*)room);
}

static int heat_room(void* room, conatus_call* call) {
  double degrees = 0;
  if (conatus_call_number(call, 0, &degrees) < 0) return 0;
  if (degrees < 0) return conatus_call_fail(call, "the heater cannot cool");
  *(double*)room += degrees > 2 ? 2 : degrees;
  return 1;
}

static int archive_room(void* room, conatus_archive* archive) {
  return conatus_archive_number(archive, room);
}

static void show_output(void* user, int kind, const char* agent, const char* text) {
  (void)user;
  (void)fprintf(kind == CONATUS_PRINT ? stdout : stderr, "%s: %s\n", agent, text);
}

static void show_answer(void* user, size_t count, const char* const* names,
                        const char* const* values) {
  (void)user;
  for (size_t index = 0; index < count; ++index) printf("%s = %s\n", names[index], values[index]);
}

static int run(conatus_system* system, double* room) {
  if (conatus_on_output(system, CONATUS_PRINT, show_output, NULL) < 0 ||
      conatus_on_output(system, CONATUS_PROBLEM, show_output, NULL) < 0 ||
      conatus_add_action(system, "room.read(-Degrees)", "The temperature.", read_room, room) < 0 ||
      conatus_add_action(system, "room.heat(+Degrees)", "Warms the room.", heat_room, room) < 0 ||
      conatus_declare_state(conatus_library_of(system), "room", archive_room, room) < 0 ||
      conatus_add_source(system, "thermostat.asl", source) < 0 ||
      conatus_add_agent(system, "thermostat", "thermostat.asl") < 0 ||
      conatus_add_goal(system, "thermostat", "keep(20)") < 0) {
    return -1;
  }
  while (conatus_now(system) < 5000) {
    if (conatus_step(system, 100, 0) < 0) return -1;
  }
  return conatus_query(system, "thermostat", "steady(Degrees)", 1, show_answer, NULL);
}

int main(void) {
  double room = 15;
  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 1, 1);
  const int answers = run(system, &room);
  if (answers < 0) (void)fprintf(stderr, "%s\n", conatus_error(system));
  conatus_destroy(system);
  return answers == 1 ? 0 : 1;
}
