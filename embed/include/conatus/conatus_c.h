/* The C interface, for any language that can call C. docs/embedding.md explains it.
 *
 * Text is UTF-8, and terms are AgentSpeak source. A function that gives an int gives -1 on an
 * error, which conatus_error() then describes. Text handed to a callback lasts until it returns. */
#pragma once

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#include "conatus/library_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct conatus_system conatus_system;

enum { CONATUS_REAL_CLOCK = 0, CONATUS_SIMULATED_CLOCK = 1 };
/* What conatus_step() gives. */
enum {
  CONATUS_ON_TIME = 0,
  CONATUS_IDLE = 1,
  CONATUS_OUT_OF_BUDGET = 2,
  CONATUS_WAITING = 3,
  CONATUS_STOPPED = 4
};
/* The kinds of output. */
enum { CONATUS_PRINT = 0, CONATUS_PROBLEM = 1, CONATUS_TRACE = 2 };

/* `agent` may be empty. */
typedef void (*conatus_output)(void* user, int kind, const char* agent, const char* text);
typedef void (*conatus_answer)(void* user, size_t count, const char* const* names,
                               const char* const* values);

/* Gives null if an argument is out of range, or memory has run out. */
CONATUS_API conatus_system* conatus_create(int clock, uint64_t seed, size_t threads);
CONATUS_API void conatus_destroy(conatus_system* system);
/* Lasts until the next error. */
CONATUS_API const char* conatus_error(const conatus_system* system);
/* For one kind of output. A null callback stops listening; problems then go to standard error. */
CONATUS_API int conatus_on_output(conatus_system* system, int kind, conatus_output callback,
                                  void* user);

CONATUS_API int conatus_set_parameter(conatus_system* system, const char* name, const char* term);
CONATUS_API int conatus_set_limit(conatus_system* system, const char* name, double value);
CONATUS_API int conatus_set_think_time(conatus_system* system, double milliseconds);
CONATUS_API int conatus_set_encoding(conatus_system* system, const char* name);
CONATUS_API int conatus_load_plugin(conatus_system* system, const char* path);
CONATUS_API int conatus_load_project(conatus_system* system, const char* path);
CONATUS_API int conatus_add_source(conatus_system* system, const char* file, const char* text);
/* It is an error if the name is taken. */
CONATUS_API int conatus_add_agent(conatus_system* system, const char* name, const char* file);
CONATUS_API int conatus_set_environment(conatus_system* system, const char* call);

CONATUS_API int conatus_add_belief(conatus_system* system, const char* agent, const char* belief);
CONATUS_API int conatus_remove_belief(conatus_system* system, const char* agent,
                                      const char* pattern);
CONATUS_API int conatus_add_goal(conatus_system* system, const char* agent, const char* goal);
CONATUS_API int conatus_send(conatus_system* system, const char* sender, const char* receiver,
                             const char* performative, const char* content);
/* Gives the number of answers, which is at most `limit` unless that is 0. `callback` may be null.
 */
CONATUS_API int conatus_query(conatus_system* system, const char* agent, const char* formula,
                              size_t limit, conatus_answer callback, void* user);

/* A budget of 0 is none. */
CONATUS_API int conatus_step(conatus_system* system, double milliseconds, uint64_t budget);
/* Milliseconds since the start. */
CONATUS_API double conatus_now(const conatus_system* system);
/* Stops the system for good. Safe from any thread, and in a signal handler. */
CONATUS_API void conatus_interrupt(conatus_system* system);
/* Stops the system and ends its environment. It waits for a peer process. */
CONATUS_API int conatus_close(conatus_system* system);
/* The second argument of .stopMAS, or 1 if the run ended with an error. */
CONATUS_API int conatus_exit_status(const conatus_system* system);

/* Gives a snapshot, which lasts until the next one, and sets its size. Gives null on an error. */
CONATUS_API const void* conatus_save(conatus_system* system, size_t* size);
/* Replaces all that the system holds. */
CONATUS_API int conatus_restore(conatus_system* system, const void* snapshot, size_t size);
/* The same, but its random numbers take another course. */
CONATUS_API int conatus_restore_with_seed(conatus_system* system, const void* snapshot, size_t size,
                                          uint64_t seed);
/* Gives living agents their edited plans and rules. Gives how many agents that changed. */
CONATUS_API int conatus_reload(conatus_system* system);

/* For the declarations of library_c.h, whose errors conatus_error() then describes. */
CONATUS_API conatus_library* conatus_library_of(conatus_system* system);
/* Declares a serial action. */
CONATUS_API int conatus_add_action(conatus_system* system, const char* signature, const char* help,
                                   conatus_action action, void* user);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */
