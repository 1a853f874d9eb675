#include "tools/cluster/remote_call.h"

#include "stdlib/core/files.h"
#include "tools/cluster/action_server.h"

namespace conatus::engine::cluster {

Session& RemoteCall::session() const { return server_->session(); }

std::string RemoteCall::call_back(Callback callback, Channel::Fill fill) {
  return channel_->ask(Topic::callback, [&](Writer& out) {
    out.whole(callback);
    fill(out);
  });
}

// The agent's own meter is on its own rank.
void RemoteCall::count_steps(std::size_t steps) const {
  const System& system = session().system();
  if (system.clock().is_interrupted()) throw Interrupted();
  steps_ += std::min<std::size_t>(steps, INT32_MAX);
  if (steps_ > system.options().limits.steps)
    throw LimitError("this takes too many steps", system.options().limits, &Limits::steps);
}

void RemoteCall::pass(Callback callback, std::string_view text) {
  call_back(callback, [&](Writer& out) { out.text(text); });
}

void RemoteCall::pass_value(Callback callback, const Value& value) {
  call_back(callback, [&](Writer& out) { server_->write(out, value); });
}

View RemoteCall::argument(std::size_t index) {
  if (index < inputs_.size()) return inputs_[index];
  const std::string answer = call_back(Callback::argument, [&](Writer& out) { out.whole(index); });
  Reader in(answer);
  return builder().term(server_->value(in));
}

std::exception_ptr RemoteCall::refusal(std::size_t index, const std::string& expected) {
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

bool RemoteCall::unify(std::size_t index, View term) {
  const Value value = term.to_value();
  const std::string answer = call_back(Callback::unify, [&](Writer& out) {
    out.whole(index);
    server_->write(out, value);
  });
  return Reader(answer).whole<bool>();
}

Completion RemoteCall::completion() {
  const std::uint64_t lease = server_->next_lease();
  call_back(Callback::completion, [&](Writer& out) { out.whole(lease); });
  Completions::Start start = server_->start_pending(*agent_, lease, true);
  server_->keep_pending(*agent_, lease, std::move(start.pending));
  return start.completion;
}

double RemoteCall::random() {
  return Reader(call_back(Callback::random, [](Writer& /*out*/) {})).real();
}

std::vector<Answer> RemoteCall::query(const Value& formula, std::size_t limit) {
  const std::string answer = call_back(Callback::query, [&](Writer& out) {
    server_->write(out, formula);
    out.whole(limit);
  });
  std::vector<Answer> answers;
  for (Reader in(answer); !in.done();) {
    Answer& bindings = answers.emplace_back();
    for (std::size_t left = in.whole(); left > 0; --left) {
      const std::string name = in.string();
      bindings.emplace(name, server_->value(in));
    }
  }
  return answers;
}

std::vector<Value> RemoteCall::goals() {
  const std::string answer = call_back(Callback::goals, [](Writer& /*out*/) {});
  std::vector<Value> found;
  for (Reader in(answer); !in.done();) found.push_back(server_->value(in));
  return found;
}

void RemoteCall::measure(const Measurement& measurement) {
  call_back(Callback::metric, [&](Writer& out) { write_measurement(out, measurement); });
}

void RemoteCall::trace(const Value& event) {
  if (is_traced()) pass_value(Callback::trace, event);
}

void RemoteCall::write_file(const std::string& name, std::string_view text) const {
  core::write_file(session().system(), name, text);
}

std::string RemoteCall::read_file(const std::string& name) {
  return session().read_file(name, [&](const syntax::Diagnostic& each) {
    call_back(Callback::report, [&](Writer& out) { Codec(session()).write(out, each); });
  });
}

void* RemoteCall::find_state(bool is_shared, const std::type_info& type,
                             std::shared_ptr<void> (*create)()) {
  if (is_shared) return session().states().find(type, create);
  States& own = server_->states_of(*agent_);
  if (!own.has(type.name())) pass(Callback::state, type.name());
  return own.find(type, create);
}

}  // namespace conatus::engine::cluster
