/* Actions and functions in C, for hosts and for plugins. docs/extending.md explains them.
 *
 * On an error, a function gives -1 or null. An action then fails with that error, whatever its
 * callback gives. Terms and texts last until the callback returns. */
#pragma once

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>

#include "conatus/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct conatus_library conatus_library;
typedef struct conatus_call conatus_call;
typedef struct conatus_archive conatus_archive;
typedef const struct conatus_view* conatus_term;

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

/* Gives 1 to succeed and 0 to fail. */
typedef int (*conatus_action)(void* user, conatus_call* call);
/* The same for one answer. `cursor` is 0 at first. While the callback leaves another value there,
 * a failure undoes its bindings and calls it again. */
typedef int (*conatus_search)(void* user, conatus_call* call, size_t* cursor);
typedef conatus_term (*conatus_function)(void* user, conatus_call* call);
/* Saves or restores a library's own state. Gives 0, or -1 if it cannot. */
typedef int (*conatus_state)(void* user, conatus_archive* archive);

/* A plugin in C defines this. It gives 0, or -1 if it cannot start. */
CONATUS_API int conatus_c_plugin_install(conatus_library* library);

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

CONATUS_API int conatus_archive_is_restoring(conatus_archive* archive);
/* These two save what their arguments point to, or else put there what was saved. */
CONATUS_API int conatus_archive_number(conatus_archive* archive, double* number);
CONATUS_API int conatus_archive_bytes(conatus_archive* archive, const void** bytes, size_t* size);

CONATUS_API int conatus_call_size(conatus_call* call);
CONATUS_API conatus_term conatus_call_argument(conatus_call* call, size_t index);
/* Milliseconds since the start. */
CONATUS_API double conatus_call_now(conatus_call* call);
/* In [0, 1), from the agent's own stream. */
CONATUS_API double conatus_call_random(conatus_call* call);
CONATUS_API const char* conatus_call_agent(conatus_call* call);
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

CONATUS_API conatus_term conatus_make_number(conatus_call* call, double number);
CONATUS_API conatus_term conatus_make_string(conatus_call* call, const char* text);
CONATUS_API conatus_term conatus_make_variable(conatus_call* call);
/* With no arguments, it is an atom. */
CONATUS_API conatus_term conatus_make_literal(conatus_call* call, const char* name, size_t count,
                                              const conatus_term* arguments);
CONATUS_API conatus_term conatus_make_list(conatus_call* call, size_t count,
                                           const conatus_term* items);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */
