#include "tools/cluster/far_call.h"

#include "stdlib/core/files.h"
#include "tools/cluster/services.h"

namespace conatus::engine::cluster {

Session& FarCall::session() const { return services_->session(); }

std::string FarCall::call_back(Callback callback, Line::Fill fill) {
  return line_->ask(Topic::callback, [&](Writer& out) {
    out.whole(callback);
    fill(out);
  });
}

// The agent's own meter is on its own rank.
void FarCall::count_steps(std::size_t steps) const {
  const System& system = session().system();
  if (system.clock().is_interrupted()) throw Interrupted();
  steps_ += std::min<std::size_t>(steps, INT32_MAX);
  if (steps_ > system.options().limits.steps)
    throw LimitError("this takes too many steps", system.options().limits, &Limits::steps);
}

void FarCall::pass(Callback callback, std::string_view text) {
  call_back(callback, [&](Writer& out) { out.text(text); });
}

void FarCall::pass_value(Callback callback, const Value& value) {
  call_back(callback, [&](Writer& out) { services_->write(out, value); });
}

Value FarCall::argument(std::size_t index) {
  if (index < inputs_.size()) return inputs_[index];
  const std::string answer = call_back(Callback::argument, [&](Writer& out) { out.whole(index); });
  Reader in(answer);
  return services_->value(in);
}

std::exception_ptr FarCall::refusal(std::size_t index, const std::string& expected) {
  try {
    call_back(Callback::refusal, [&](Writer& out) {
      out.whole(index);
      out.text(expected);
    });
  } catch (const ActionError&) {
    return std::current_exception();
  }
  throw Error("expected " + expected);
}

bool FarCall::unify(std::size_t index, const Value& value) {
  const std::string answer = call_back(Callback::unify, [&](Writer& out) {
    out.whole(index);
    services_->write(out, value);
  });
  return Reader(answer).whole<bool>();
}

Completion FarCall::completion() {
  const std::uint64_t loan = services_->next_loan();
  call_back(Callback::completion, [&](Writer& out) { out.whole(loan); });
  Errands::Start start = services_->start_errand(*agent_, loan, true);
  services_->keep_errand(*agent_, loan, std::move(start.errand));
  return start.completion;
}

double FarCall::random() {
  return Reader(call_back(Callback::random, [](Writer& /*out*/) {})).real();
}

std::vector<Answer> FarCall::query(const Value& formula, std::size_t limit) {
  const std::string answer = call_back(Callback::query, [&](Writer& out) {
    services_->write(out, formula);
    out.whole(limit);
  });
  std::vector<Answer> answers;
  for (Reader in(answer); !in.done();) {
    Answer& bindings = answers.emplace_back();
    for (std::size_t left = in.whole(); left > 0; --left) {
      const std::string name = in.string();
      bindings.emplace(name, services_->value(in));
    }
  }
  return answers;
}

std::vector<Value> FarCall::goals() {
  const std::string answer = call_back(Callback::goals, [](Writer& /*out*/) {});
  std::vector<Value> found;
  for (Reader in(answer); !in.done();) found.push_back(services_->value(in));
  return found;
}

void FarCall::measure(const Measurement& measurement) {
  call_back(Callback::metric, [&](Writer& out) { write_measurement(out, measurement); });
}

void FarCall::trace(const Value& event) {
  if (is_traced()) pass_value(Callback::trace, event);
}

void FarCall::write_file(const std::string& name, std::string_view text) const {
  core::write_file(session().system(), name, text);
}

std::string FarCall::read_file(const std::string& name) {
  return session().read_file(name, [&](const syntax::Diagnostic& each) {
    call_back(Callback::report, [&](Writer& out) { Codec(session()).write(out, each); });
  });
}

void* FarCall::find_state(bool is_shared, const std::type_info& type,
                          std::shared_ptr<void> (*create)()) {
  if (is_shared) return session().natives().states().find(type, create);
  States& own = services_->states_of(*agent_);
  if (!own.has(type.name())) pass(Callback::state, type.name());
  return own.find(type, create);
}

}  // namespace conatus::engine::cluster
