/* A host with an allocator of its own, which checks the size of every block that comes back. */
#include <conatus/conatus_c.h>
#include <stdio.h>
#include <stdlib.h>

static void* take(void* held, size_t size) {
  size_t* block = malloc(size + 16);
  *block = size;
  *(size_t*)held += size;
  return (char*)block + 16;
}

static void give_back(void* held, void* block, size_t size) {
  size_t* start = (size_t*)((char*)block - 16);
  if (*start != size) abort();
  *(size_t*)held -= size;
  free(start);
}

int main(void) {
  static size_t held;
  if (conatus_set_allocator(take, give_back, &held) < 0) return 1;
  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 1, 1);
  conatus_add_source(system, "a.asl", "!go. +!go <- for (.range(N, 1, 100000)) { +seen(N) }.");
  conatus_add_agent(system, "a", "a.asl");
  conatus_run(system);
  const size_t most = held;
  conatus_destroy(system);
  printf("%s, %s, %d\n", most > 5000000 ? "took" : "took little",
         held < 1000000 ? "gave back" : "kept", conatus_set_allocator(take, give_back, &held));
  return 0;
}
