/* What the two programs here share. Their times are this thread's CPU time, so that other work on
 * the machine shows less. */
#pragma once

#include <conatus/conatus_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline double cpu_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return ((double)now.tv_sec * 1e3) + ((double)now.tv_nsec / 1e6);
}

static inline void require(int holds, const char* cause) {
  if (holds) return;
  (void)fprintf(stderr, "%s\n", cause);
  _Exit(1);
}

static inline void check(conatus_system* system, int result) {
  require(result >= 0, conatus_error(system));
}

static inline int compare_times(const void* left, const void* right) {
  return (*(const double*)left > *(const double*)right) -
         (*(const double*)left < *(const double*)right);
}
