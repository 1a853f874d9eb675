// Jason's internal actions and functions.
#pragma once

#include "runtime/native/library.h"

namespace conatus::engine::core {

void install(Library& library);

void install_agents(Library& library);
void install_beliefs(Library& library);
void install_directory(Library& library);
void install_distributions(Library& library);
void install_files(Library& library);
void install_goals(Library& library);
void install_lists(Library& library);
void install_maps(Library& library);
void install_math(Library& library);
void install_messages(Library& library);
void install_namespaces(Library& library);
void install_plans(Library& library);
void install_printing(Library& library);
void install_queues(Library& library);
void install_random(Library& library);
void install_sets(Library& library);
void install_goal_control(Library& library);
void install_strings(Library& library);
void install_sublists(Library& library);
void install_terms(Library& library);
void install_time(Library& library);

}  // namespace conatus::engine::core
