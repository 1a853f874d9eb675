#include "stdlib/core/core.h"

#include "runtime/interface/translator.h"

namespace conatus::engine::core {

[[maybe_unused]] const auto installed_for_values = Translator::install_standard_functions = install;

void install(Library& library) {
  for (const auto group :
       {install_agents,       install_beliefs,    install_directory, install_files,
        install_goals,        install_lists,      install_maps,      install_math,
        install_messages,     install_namespaces, install_plans,     install_printing,
        install_queues,       install_random,     install_sets,      install_goal_control,
        install_strings,      install_sublists,   install_terms,     install_time,
        install_distributions}) {
    group(library);
  }
}

}  // namespace conatus::engine::core
