/* A plugin in C. */
#include <conatus/library_c.h>

static int face(void* user, conatus_call* call, size_t* cursor) {
  (void)user;
  double sides = 0;
  if (conatus_call_number(call, 0, &sides) < 0) return 0;
  const double shown = (double)*cursor + 1;
  *cursor = shown + 1 <= sides ? *cursor + 1 : 0;
  return shown <= sides && conatus_call_unify_number(call, 1, shown);
}

static conatus_term sum(void* user, conatus_call* call) {
  (void)user;
  size_t count = 0;
  const conatus_term* faces = conatus_term_items(conatus_call_argument(call, 0), &count);
  double total = 0;
  for (size_t index = 0; index < count; ++index) {
    double each = 0;
    conatus_term_number(faces[index], &each);
    total += each;
  }
  return conatus_make_number(call, total);
}

int conatus_c_plugin_install(conatus_library* library) {
  conatus_declare_search(library, "dice.face(+Sides, ?Face)", "Face is from 1 to Sides.",
                         CONATUS_TOUCHES_LOCAL, face, NULL);
  return conatus_declare_function(library, "dice.sum(+List)", "The sum of some faces.", sum, NULL);
}
