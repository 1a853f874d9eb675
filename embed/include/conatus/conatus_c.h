/* The C interface, for any language that can call C. docs/c.md explains it.
 *
 * Text is UTF-8. A term that is given as text is read as AgentSpeak. On an error a function gives
 * -1 or null, and conatus_error() then describes it. What a callback is handed lasts until it
 * returns. */
#pragma once

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#include "conatus/library_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct conatus_system conatus_system;
typedef struct conatus_prepared conatus_prepared;

enum { CONATUS_REAL_CLOCK = 0, CONATUS_SIMULATED_CLOCK = 1, CONATUS_GAME_CLOCK = 2 };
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
/* The severities of a problem. */
enum { CONATUS_NOTE = 0, CONATUS_WARNING = 1, CONATUS_ERROR = 2 };
/* The kinds of change. Each does what the function of that name does. */
enum {
  CONATUS_ADD_BELIEF = 0,
  CONATUS_SET_BELIEF = 1,
  CONATUS_REMOVE_BELIEFS = 2,
  CONATUS_ADD_PERCEPT = 3,
  CONATUS_SET_PERCEPT = 4,
  CONATUS_REMOVE_PERCEPTS = 5,
  CONATUS_ADD_GOAL = 6,
  CONATUS_DROP_GOAL = 7
};

typedef struct conatus_change {
  conatus_agent agent;
  conatus_term term;
  int kind;
  uint32_t keys;
} conatus_change;

/* As conatus::Problem. What it does not have is 0 or empty, and never null. */
typedef struct conatus_problem {
  int severity;
  uint32_t line;
  uint32_t column;
  const char* kind;
  const char* agent;
  const char* file;
  const char* message;
  const char* text;
} conatus_problem;

/* In metres. */
typedef struct conatus_point {
  double x;
  double y;
} conatus_point;

/* `agent` may be empty. */
typedef void (*conatus_output)(void* user, int kind, const char* agent, const char* text);
typedef void (*conatus_answer)(void* user, size_t count, const char* const* names,
                               const char* const* values);
typedef void (*conatus_problem_listener)(void* user, const conatus_problem* problem);
typedef void (*conatus_event)(void* user, const char* agent, conatus_term term);
typedef void (*conatus_metric)(void* user, const char* name, double value);
/* Gives 1 and the file's bytes, which must last until its next call; 0 if it has no such file; or
 * -1 if it cannot read it. */
typedef int (*conatus_file_reader)(void* user, const char* path, const void** bytes, size_t* size);
/* Asks the host to walk the actor through these points, or with none to stop it. */
typedef void (*conatus_mover)(void* user, const char* actor, const conatus_point* route,
                              size_t count);
/* As malloc() and free(). */
typedef void* (*conatus_allocate)(void* user, size_t size);
typedef void (*conatus_free)(void* user, void* block, size_t size);

/* All agents' memory comes from these, which any thread may call until the process ends. Gives -1
 * if this library has been used already. */
CONATUS_API int conatus_set_allocator(conatus_allocate allocate, conatus_free release, void* user);

/* Gives null if an argument is out of range, or memory has run out. */
CONATUS_API conatus_system* conatus_create(int clock, uint64_t seed, size_t threads);
CONATUS_API void conatus_destroy(conatus_system* system);
/* Lasts until the next error. */
CONATUS_API const char* conatus_error(const conatus_system* system);
/* For one kind of output. A null callback stops listening; problems then go to standard error. */
CONATUS_API int conatus_on_output(conatus_system* system, int kind, conatus_output callback,
                                  void* user);
/* Problems as records, along with the errors that then make loading or reloading fail. */
CONATUS_API int conatus_on_problem(conatus_system* system, conatus_problem_listener callback,
                                   void* user);
/* Trace events as terms. It takes the place of a listener for CONATUS_TRACE. */
CONATUS_API int conatus_on_trace(conatus_system* system, conatus_event callback, void* user);
/* The rows of conatus.record. */
CONATUS_API int conatus_on_row(conatus_system* system, conatus_event callback, void* user);
/* It is asked for each file before the disk is. */
CONATUS_API int conatus_set_file_reader(conatus_system* system, conatus_file_reader reader,
                                        void* user);
/* Its terms, and those that the functions here give, last until the next step or run returns. */
CONATUS_API conatus_builder* conatus_builder_of(conatus_system* system);

CONATUS_API int conatus_set_parameter(conatus_system* system, const char* name, const char* term);
CONATUS_API int conatus_set_parameter_term(conatus_system* system, const char* name,
                                           conatus_term term);
CONATUS_API conatus_term conatus_parameter(conatus_system* system, const char* name);
CONATUS_API int conatus_set_limit(conatus_system* system, const char* name, double value);
CONATUS_API int conatus_set_think_time(conatus_system* system, double milliseconds);
CONATUS_API int conatus_set_encoding(conatus_system* system, const char* name);
CONATUS_API int conatus_load_plugin(conatus_system* system, const char* path);
CONATUS_API int conatus_load_project(conatus_system* system, const char* path);
CONATUS_API int conatus_add_source(conatus_system* system, const char* file, const char* text);
/* It is an error if the name is taken. */
CONATUS_API int conatus_add_agent(conatus_system* system, const char* name, const char* file);
CONATUS_API int conatus_set_environment(conatus_system* system, const char* call);

CONATUS_API int conatus_remove_agent(conatus_system* system, const char* agent);
/* It does nothing until it is resumed. Its mail, its events and its timers wait for that. */
CONATUS_API int conatus_pause_agent(conatus_system* system, const char* agent);
CONATUS_API int conatus_resume_agent(conatus_system* system, const char* agent);
/* Gives 0 if there is no such agent. */
CONATUS_API conatus_agent conatus_agent_id(conatus_system* system, const char* agent);
/* Lasts until the next name or address is given. */
CONATUS_API const char* conatus_agent_name(conatus_system* system, conatus_agent agent);
/* Gives how many there are, and puts up to `capacity` of them in `agents`, oldest first. */
CONATUS_API int conatus_agents(conatus_system* system, conatus_agent* agents, size_t capacity);

CONATUS_API int conatus_add_belief(conatus_system* system, const char* agent, const char* belief);
/* A percept is a belief with source(percept). It needs no environment. */
CONATUS_API int conatus_add_percept(conatus_system* system, const char* agent, const char* percept);
/* These two replace those that have the same name, source and first `keys` arguments. They give 1
 * if that changed anything, and otherwise raise no event. */
CONATUS_API int conatus_set_belief(conatus_system* system, const char* agent, const char* belief,
                                   size_t keys);
CONATUS_API int conatus_set_percept(conatus_system* system, const char* agent, const char* percept,
                                    size_t keys);
/* These three take all that fit, and give how many. */
CONATUS_API int conatus_remove_beliefs(conatus_system* system, const char* agent,
                                       const char* pattern);
CONATUS_API int conatus_remove_percepts(conatus_system* system, const char* agent,
                                        const char* pattern);
CONATUS_API int conatus_drop_goal(conatus_system* system, const char* agent, const char* pattern);
/* The first that fits, as -Belief does. */
CONATUS_API int conatus_remove_belief(conatus_system* system, const char* agent,
                                      const char* pattern);
CONATUS_API int conatus_add_goal(conatus_system* system, const char* agent, const char* goal);
CONATUS_API int conatus_send(conatus_system* system, const char* sender, const char* receiver,
                             const char* performative, const char* content);
/* Gives the number of answers, which is at most `limit` unless that is 0. `callback` may be null.
 */
CONATUS_API int conatus_query(conatus_system* system, const char* agent, const char* formula,
                              size_t limit, conatus_answer callback, void* user);

/* These read no text. An update gives how many beliefs and goals it has
 * changed, and stops at an error. */
CONATUS_API int conatus_update(conatus_system* system, const conatus_change* changes, size_t count);
/* Each agent in turn takes a number for each of the literal's variables. */
CONATUS_API int conatus_update_each(conatus_system* system, int kind,
                                    const conatus_prepared* literal, size_t keys,
                                    const conatus_agent* agents, size_t count,
                                    const double* numbers);
/* `inputs` are for the formula's first variables. Gives a list of at most `limit` answers, unless
 * that is 0. Each is a list with the values of the other variables. */
CONATUS_API conatus_term conatus_ask(conatus_system* system, conatus_agent agent,
                                     const conatus_prepared* formula, const conatus_term* inputs,
                                     size_t count, size_t limit);
CONATUS_API int conatus_send_term(conatus_system* system, const char* sender,
                                  conatus_agent receiver, const char* performative,
                                  conatus_term content);

/* Reads a literal or a formula once. It is for this system alone, but may outlast it. */
CONATUS_API conatus_prepared* conatus_prepare(conatus_system* system, const char* source);
CONATUS_API void conatus_prepared_destroy(conatus_prepared* prepared);
/* Its variables are in the order in which they first appear, without _. Null after the last. */
CONATUS_API const char* conatus_prepared_variable(const conatus_prepared* prepared, size_t index);

/* The budget is in cycles, and 0 is none. */
CONATUS_API int conatus_step(conatus_system* system, double milliseconds, uint64_t budget);
/* The same with a budget of the machine's time. */
CONATUS_API int conatus_step_within(conatus_system* system, double milliseconds,
                                    double microseconds);
/* Until nothing can happen any more, or the system stops. Not on the game clock. */
CONATUS_API int conatus_run(conatus_system* system);
/* Gives the milliseconds that the agents are behind, and sets how many wait. `agents` may be null.
 */
CONATUS_API double conatus_lag(const conatus_system* system, size_t* agents);
/* Calls `callback` for each, and gives how many there are. */
CONATUS_API int conatus_metrics(conatus_system* system, conatus_metric callback, void* user);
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

/* Serves the viewer on this machine, and gives its address, which lasts as a name does. Port 0 is
 * the first that is free. The page is answered during a step, and its breakpoints hold that call.
 */
CONATUS_API const char* conatus_open_viewer(conatus_system* system, int port);
CONATUS_API int conatus_close_viewer(conatus_system* system);

/* For `environment: world("file.toml")`, as in <conatus/semantic_layer.h>. Set the mover before
 * loading or restoring. It reports with the next two. */
CONATUS_API int conatus_scene_set_mover(conatus_system* system, conatus_mover mover, void* user);
CONATUS_API int conatus_scene_move(conatus_system* system, const char* actor, double x, double y);
CONATUS_API int conatus_scene_end_walk(conatus_system* system, const char* actor, int has_arrived);
CONATUS_API int conatus_scene_position(conatus_system* system, const char* object,
                                       conatus_point* position);
CONATUS_API int conatus_scene_add_object(conatus_system* system, const char* name,
                                         const char* class_name, double x, double y);
CONATUS_API int conatus_scene_move_object(conatus_system* system, const char* object, double x,
                                          double y);
CONATUS_API int conatus_scene_remove_object(conatus_system* system, const char* object);
CONATUS_API int conatus_scene_set_property(conatus_system* system, const char* object,
                                           const char* key, conatus_term value);
/* `options` is a list, or null. */
CONATUS_API conatus_term conatus_scene_post_job(conatus_system* system, const char* kind,
                                                conatus_term options);
CONATUS_API int conatus_scene_cancel_job(conatus_system* system, conatus_term job);

/* For the declarations of library_c.h, whose errors conatus_error() then describes. */
CONATUS_API conatus_library* conatus_library_of(conatus_system* system);
/* Declares a serial action. */
CONATUS_API int conatus_add_action(conatus_system* system, const char* signature, const char* help,
                                   conatus_action action, void* user);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */
