// The interface's records as terms, as Records.java reads and writes them.
#pragma once

#include <span>

#include "conatus/binding.h"

namespace conatus::java {

[[nodiscard]] Value term_of(const binding::Message& message);
[[nodiscard]] Value term_of(const binding::Event& event);
[[nodiscard]] Value term_of(const binding::PlanInstance& instance);
[[nodiscard]] Value term_of(const binding::AgentDescription& agent);

template <typename Record>
[[nodiscard]] Value terms_of(std::span<const Record> records) {
  std::vector<Value> terms;
  terms.reserve(records.size());
  for (const Record& each : records) terms.push_back(term_of(each));
  return Value::list(std::move(terms));
}

[[nodiscard]] binding::Message message_in(const Value& term);
[[nodiscard]] binding::AgentDescription agent_in(const Value& term);
[[nodiscard]] binding::Selection selection_in(const Value& term);

[[nodiscard]] inline bool is_true(const Value& term) { return term.is("true", 0); }

template <typename Whole>
[[nodiscard]] Whole whole_in(const Value& term) {
  return static_cast<Whole>(term.number());
}

}  // namespace conatus::java
