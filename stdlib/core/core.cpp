#include "stdlib/core/core.h"

namespace conatus::engine::core {

void install(Library& library) {
  for (const auto group : {install_agents, install_beliefs, install_collections, install_files,
                           install_goals, install_lists, install_math, install_plans,
                           install_printing, install_strings, install_terms, install_time}) {
    group(library);
  }
}

}  // namespace conatus::engine::core
