#pragma once

#include "bindings/web/native/bridge.h"
#include "bindings/web/native/completions.h"
#include "conatus/archive.h"

namespace conatus::web {

// Saves or restores what JavaScript keeps under that name, as text, with the Completions in it.
inline void pass_state(Archive& state, const std::string& name) {
  std::string text;
  std::vector<Completion> pending;
  if (!state.is_restoring()) {
    const Json saved = javascript("saveState", name);
    text = saved[0];
    for (const int number : saved[1]) pending.push_back(completion_of(number));
  }
  state.version(1);
  state(text, pending);
  if (!state.is_restoring()) return;
  Json numbers = Json::array();
  for (const Completion& each : pending) numbers.push_back(hand_over(each));
  javascript("restoreState", name, text, numbers);
}

}  // namespace conatus::web
