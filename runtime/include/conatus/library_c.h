/* Terms, actions, functions and environments in C, for hosts and for plugins. docs/c.md explains
 * them.
 *
 * On an error, a function gives -1 or null. An action then fails with that error, whatever its
 * callback gives. Terms and texts last until the callback returns. */
#pragma once

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#include "conatus/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct conatus_library conatus_library;
typedef struct conatus_call conatus_call;
typedef struct conatus_archive conatus_archive;
typedef struct conatus_completion conatus_completion;
typedef struct conatus_world conatus_world;
typedef const struct conatus_view* conatus_term;
/* Makes and owns terms. Every call is one. */
typedef struct conatus_call conatus_builder;
/* From 1. No other agent of the run ever has it, and a snapshot keeps it. */
typedef uint64_t conatus_agent;

enum {
  CONATUS_TOUCHES_NOTHING = 0,
  CONATUS_TOUCHES_TRACKED = 1,
  CONATUS_TOUCHES_LOCAL = 2,
  CONATUS_TOUCHES_READS = 3,
  CONATUS_TOUCHES_SERIAL = 4
};
enum {
  CONATUS_NUMBER = 0,
  CONATUS_STRING = 1,
  CONATUS_LITERAL = 2,
  CONATUS_LIST = 3,
  CONATUS_VARIABLE = 4,
  CONATUS_OBJECT = 5,
  CONATUS_CODE = 6
};
/* How a metric's values make one result. With the first, only one agent may report it. */
enum {
  CONATUS_ONLY = 0,
  CONATUS_SUM = 1,
  CONATUS_MEAN = 2,
  CONATUS_MIN = 3,
  CONATUS_MAX = 4,
  CONATUS_COUNT = 5,
  CONATUS_LAST = 6
};

/* Gives 1 to succeed and 0 to fail. */
typedef int (*conatus_action)(void* user, conatus_call* call);
/* The same for one answer. `cursor` is 0 at first. While the callback leaves another value there,
 * a failure undoes its bindings and calls it again. */
typedef int (*conatus_search)(void* user, conatus_call* call, size_t* cursor);
typedef conatus_term (*conatus_function)(void* user, conatus_call* call);
/* Saves or restores a library's own state. Gives 0, or -1 if it cannot. */
typedef int (*conatus_state)(void* user, conatus_archive* archive);
/* Its intention waits until `done` is ended, which the callee owns. */
typedef void (*conatus_slow_action)(void* user, conatus_call* call, conatus_completion* done);
typedef void (*conatus_callback)(void* user);

/* An environment's calls, as in <conatus/environment.h>. All but the first two may be null. */
typedef struct conatus_environment {
  size_t size; /* sizeof(conatus_environment), so that later versions can add to it. */
  /* `call` has the arguments. Gives the `self` for the other calls, or null if it cannot start. */
  void* (*create)(void* user, conatus_world* world, conatus_call* call);
  void (*act)(void* self, conatus_builder* terms, const char* agent, conatus_term action,
              conatus_completion* done);
  void (*woken)(void* self, conatus_builder* terms, conatus_term token);
  void (*joined)(void* self, conatus_builder* terms, const char* agent);
  void (*left)(void* self, conatus_builder* terms, const char* agent);
  void (*settled)(void* self, conatus_builder* terms);
  void (*stopped)(void* self, conatus_builder* terms);
  conatus_state archive;
  conatus_callback destroy;
} conatus_environment;

/* A plugin in C defines this. It gives 0, or -1 if it cannot start. */
CONATUS_EXPORT int conatus_c_plugin_install(conatus_library* library);

CONATUS_API int conatus_declare_action(conatus_library* library, const char* signature,
                                       const char* help, int touches, conatus_action action,
                                       void* user);
CONATUS_API int conatus_declare_search(conatus_library* library, const char* signature,
                                       const char* help, int touches, conatus_search search,
                                       void* user);
CONATUS_API int conatus_declare_function(conatus_library* library, const char* signature,
                                         const char* help, conatus_function function, void* user);
CONATUS_API int conatus_declare_state(conatus_library* library, const char* name,
                                      conatus_state state, void* user);
/* Its signature may end in one output, which unifies with the result. */
CONATUS_API int conatus_declare_slow_action(conatus_library* library, const char* signature,
                                            const char* help, conatus_slow_action action,
                                            void* user);
/* It copies `calls`. */
CONATUS_API int conatus_declare_environment(conatus_library* library, const char* signature,
                                            const char* help, const conatus_environment* calls,
                                            void* user);

CONATUS_API int conatus_archive_is_restoring(conatus_archive* archive);
/* These two save what their arguments point to, or else put there what was saved. */
CONATUS_API int conatus_archive_number(conatus_archive* archive, double* number);
CONATUS_API int conatus_archive_bytes(conatus_archive* archive, const void** bytes, size_t* size);
/* The same for one that may be null. The callee owns a restored one; what was there is not freed.
 */
CONATUS_API int conatus_archive_completion(conatus_archive* archive, conatus_completion** done);

/* Any thread may use these four. The first two end the action, unless it is cancelled, and free
 * `done` in any case. Their terms may be null. */
CONATUS_API int conatus_succeed(conatus_completion* done, conatus_term result);
CONATUS_API int conatus_fail(conatus_completion* done, conatus_term reason);
/* Its intention was dropped or failed, its agent was removed, or the run was ended or restored. */
CONATUS_API int conatus_is_cancelled(const conatus_completion* done);
/* `cancel` is called when that happens, on the system's thread, unless `done` has been freed. */
CONATUS_API int conatus_on_cancel(conatus_completion* done, conatus_callback cancel, void* user);

/* A world lasts until its environment is destroyed, and is for the system's thread. */
CONATUS_API const char* conatus_world_error(const conatus_world* world);
/* A null agent is everyone. */
CONATUS_API int conatus_world_add_percept(conatus_world* world, const char* agent,
                                          conatus_term percept);
CONATUS_API int conatus_world_remove_percepts(conatus_world* world, const char* agent,
                                              conatus_term pattern);
CONATUS_API int conatus_world_wake_after(conatus_world* world, double milliseconds,
                                         conatus_term token);
CONATUS_API int conatus_world_wake_on_cancel(conatus_world* world, const conatus_completion* done,
                                             conatus_term token);
CONATUS_API int conatus_world_keep_alive(conatus_world* world, int is_alive);
CONATUS_API double conatus_world_now(conatus_world* world);
CONATUS_API double conatus_world_random(conatus_world* world);
CONATUS_API conatus_term conatus_world_parameter(conatus_world* world, conatus_builder* terms,
                                                 const char* name);
CONATUS_API int conatus_world_metric(conatus_world* world, const char* name, double value);
CONATUS_API int conatus_world_trace(conatus_world* world, conatus_term event);
CONATUS_API int conatus_world_print(conatus_world* world, const char* line);
CONATUS_API int conatus_world_stop(conatus_world* world, int exit_status);

CONATUS_API int conatus_call_size(conatus_call* call);
CONATUS_API conatus_term conatus_call_argument(conatus_call* call, size_t index);
/* Milliseconds since the start. */
CONATUS_API double conatus_call_now(conatus_call* call);
/* In [0, 1), from the agent's own stream. */
CONATUS_API double conatus_call_random(conatus_call* call);
CONATUS_API const char* conatus_call_agent(conatus_call* call);
/* 0 on an error. */
CONATUS_API conatus_agent conatus_call_agent_id(conatus_call* call);
CONATUS_API conatus_term conatus_call_parameter(conatus_call* call, const char* name);
CONATUS_API int conatus_call_print(conatus_call* call, const char* line);
CONATUS_API int conatus_call_metric(conatus_call* call, const char* name, double value,
                                    int aggregate);
CONATUS_API int conatus_call_trace(conatus_call* call, conatus_term event);
CONATUS_API int conatus_call_record(conatus_call* call, conatus_term row);
/* These two change the calling agent. */
CONATUS_API int conatus_call_add_belief(conatus_call* call, conatus_term belief);
CONATUS_API int conatus_call_add_goal(conatus_call* call, conatus_term goal);
/* A long action calls this as it works, with a step for about every 20 ns, and gives up at -1. */
CONATUS_API int conatus_call_count_steps(conatus_call* call, size_t steps);
CONATUS_API int conatus_call_number(conatus_call* call, size_t index, double* number);
/* A string's characters, or any other term as source. */
CONATUS_API const char* conatus_call_text(conatus_call* call, size_t index);
/* These four give 1 if the argument unifies, and otherwise 0. */
CONATUS_API int conatus_call_unify(conatus_call* call, size_t index, conatus_term term);
CONATUS_API int conatus_call_unify_number(conatus_call* call, size_t index, double number);
CONATUS_API int conatus_call_unify_string(conatus_call* call, size_t index, const char* text);
CONATUS_API int conatus_call_unify_term(conatus_call* call, size_t index, const char* term);
/* Gives 0, for the callback to return. The failure plan sees `message` as error_msg. */
CONATUS_API int conatus_call_fail(conatus_call* call, const char* message);

CONATUS_API int conatus_term_kind(conatus_term term);
CONATUS_API int conatus_term_number(conatus_term term, double* number);
/* A string's characters, a literal's or a variable's name, or the source of code. */
CONATUS_API const char* conatus_term_text(conatus_term term);
/* A literal's arguments, or a list's items. */
CONATUS_API const conatus_term* conatus_term_items(conatus_term term, size_t* count);
/* The empty list, or the variable in which a list ends. */
CONATUS_API conatus_term conatus_term_tail(conatus_term term);
/* As a list. */
CONATUS_API conatus_term conatus_term_annotations(conatus_term term);
CONATUS_API int conatus_term_is_negated(conatus_term term);
CONATUS_API const char* conatus_term_space(conatus_term term);
/* Whether it is a literal with that name and arity. */
CONATUS_API int conatus_term_is(conatus_term term, const char* name, size_t arity);
CONATUS_API int conatus_term_id(conatus_term term, uint64_t* id);
CONATUS_API void* conatus_term_handle(conatus_term term);
/* As AgentSpeak, with its strings in quotes. */
CONATUS_API const char* conatus_term_source(conatus_term term);

/* A builder for any one thread. Its terms last until it is cleared or destroyed. */
CONATUS_API conatus_builder* conatus_builder_create(void);
CONATUS_API void conatus_builder_destroy(conatus_builder* terms);
/* Not for the one that a callback is given. */
CONATUS_API int conatus_builder_clear(conatus_builder* terms);
/* Its first error since then, or null. */
CONATUS_API const char* conatus_builder_error(conatus_builder* terms);

CONATUS_API conatus_term conatus_make_number(conatus_call* call, double number);
CONATUS_API conatus_term conatus_make_string(conatus_call* call, const char* text);
CONATUS_API conatus_term conatus_make_variable(conatus_call* call);
/* With no arguments, it is an atom. */
CONATUS_API conatus_term conatus_make_literal(conatus_call* call, const char* name, size_t count,
                                              const conatus_term* arguments);
CONATUS_API conatus_term conatus_make_list(conatus_call* call, size_t count,
                                           const conatus_term* items);
/* id(High, Low), which stays exact where a number above 2^53 would not. */
CONATUS_API conatus_term conatus_make_id(conatus_builder* terms, uint64_t id);
/* The host's pointer, which agents can only hold, compare and pass on. `release` may be null, and
 * is called with it once for each that is made. A snapshot cannot hold one. */
CONATUS_API conatus_term conatus_make_handle(conatus_builder* terms, void* pointer,
                                             conatus_callback release);
/* A literal with annotations, a sign and a namespace. The list and the name may be null. */
CONATUS_API conatus_term conatus_make_decorated(conatus_builder* terms, conatus_term literal,
                                                conatus_term annotations, int is_negated,
                                                const char* space);
/* Reads AgentSpeak. */
CONATUS_API conatus_term conatus_make_parsed(conatus_builder* terms, const char* source);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */
