// The actions that JavaScript has yet to end. It knows each by a number.
#pragma once

#include "conatus/context.h"

namespace conatus::web {

[[nodiscard]] int hand_over(const Completion& done);
// A cancelled one, if it has ended.
[[nodiscard]] Completion completion_of(int number);

}  // namespace conatus::web
