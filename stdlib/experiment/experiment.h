// Parameters, metrics and trace events, for AgentSpeak.
#pragma once

#include "conatus/library.h"

namespace conatus::experiment {

void install(Library& library);

}  // namespace conatus::experiment
