// Why an action of a world fails, as a term for plans and as words for people.
#pragma once

#include "conatus/context.h"
#include "conatus/value.h"

namespace conatus::world {

// A failure plan gets env_failure_reason(Reason), and the reason in words as error_msg(Text).
void fail_action(const Completion& done, const Value& reason);

}  // namespace conatus::world
