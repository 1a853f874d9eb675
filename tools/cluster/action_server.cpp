#include "tools/cluster/action_server.h"

#include "runtime/term/list.h"
#include "stdlib/core/files.h"

namespace conatus::engine::cluster {

void ActionServer::serve(int rank, Topic topic, Reader& in, Writer& answer) {
  System& system = session_->system();
  switch (topic) {
    case Topic::lease_returned:
      return take_back(in);
    case Topic::core_action:
      return run_core_action(in, answer);
    case Topic::clone: {
      const std::string_view name = in.text();
      membership_->send_next_to(rank);
      return answer.whole(
          system.create_member(name, *codec_.program(in), system.programs().default_options())
              .number);
    }
    case Topic::load: {
      const syntax::LoadRequest request = codec_.load_request(in);
      return codec_.write(answer, system.load(request, in.string()));
    }
    case Topic::save: {
      const std::string_view file = in.text();
      return core::save_source(system, file, in.text());
    }
    case Topic::number:
      return answer.whole(system.next_number());
    case Topic::act:
      return act(in, answer);
    case Topic::subscription: {
      const Member& agent = membership_->at(in.whole());
      return write(answer, session_->environment_host().percepts_of(agent, in.whole(), true));
    }
    case Topic::native:
      return run_native(rank, in, answer);
    case Topic::next_answer:
      if (const std::optional<bool> fits = searches_.at(in.whole()).next()) answer.whole(*fits);
      return;
    default:
      throw std::logic_error("rank 0 was sent what only it may send");
  }
}

void ActionServer::run_core_action(Reader& in, Writer& answer) {
  System& system = session_->system();
  const Action& action = *system.library().find_action(in.text());
  const Term name = Term::atom(in.text());
  Program origin;
  origin.file = codec_.span(in).file;
  const Term given = codec_.term(in);
  std::vector<Term> arguments = Items(given).to_vector();
  Agent proxy(system, name, origin, system.programs().default_options(), 0);
  Unifier unifier;
  worker_.visit(proxy, [&] {
    Call call(action.signature, arguments, unifier, proxy);
    if (action.run(call)) codec::write_term(answer, given);
  });
}

void ActionServer::run_native(int rank, Reader& in, Writer& answer) {
  const detail::Native& native = session_->library().declarations().at(in.whole()).native;
  Member& agent = membership_->at(in.whole());
  auto call = std::make_unique<RemoteCall>(*this, channels_(rank), agent, in.whole());
  while (!in.done()) call->add_input(value(in));
  if (native.function) return write(answer, native.function(*call).to_value());
  if (native.answer_list) return write(answer, native.answer_list(*call).to_value());
  if (native.action) return answer.whole(native.action(*call));
  detail::NextAnswer next = native.answers(*call);
  const std::uint64_t lease = next_lease();
  searches_.emplace(lease, Search{std::move(call), std::move(next)});
  answer.whole(lease);
}

void ActionServer::act(Reader& in, Writer& answer) {
  Member& agent = membership_->at(in.whole());
  const std::uint64_t intention = in.whole();
  const std::uint64_t lease = next_lease();
  const auto start = [&] { return start_pending(agent, lease, false); };
  const auto action = [&] { return in.whole<bool>() ? value(in) : throw Error(in.string()); };
  keep_pending(agent, lease, session_->environment_host().perform(agent, intention, start, action));
  answer.whole(lease);
}

Completions::Start ActionServer::start_pending(Member& agent, std::uint64_t lease, bool is_slow) {
  const auto finish = [this, &agent, lease](bool has_failed, const std::optional<Value>& outcome,
                                            const std::optional<Value>& annotations) {
    channels_(as_remote(agent).rank).tell(Topic::outcome, [&](Writer& out) {
      out.whole(lease);
      out.whole(has_failed);
      if (outcome) write(out, *outcome);
      if (annotations) write(out, *annotations);  // Only a failure, with its reason, has them.
    });
    session_->system().scheduler().wake(agent);
  };
  return session_->environment_host().completions().start_elsewhere(finish, is_slow);
}

void ActionServer::keep_pending(const Member& agent, std::uint64_t lease,
                                std::unique_ptr<PendingAction> pending) {
  pending_.emplace(std::pair(agent.number, lease), std::move(pending));
}

// Destroying a pending action cancels it, unless it has ended.
void ActionServer::take_back(Reader& in) {
  const std::uint64_t agent = in.whole();
  const std::uint64_t lease = in.whole();
  pending_.erase({agent, lease});
  searches_.erase(lease);
  objects_.erase(lease);
}

void ActionServer::forget(const Member& agent) {
  pending_.erase(pending_.lower_bound({agent.number, 0}),
                 pending_.lower_bound({agent.number + 1, 0}));
  states_.erase(agent.number);
}

// Holding the object as a term keeps its number, by which it prints and compares.
void ActionServer::write(Writer& out, const Value& value) {
  write_value(out, value, [&](Writer& bytes, const Value& object) {
    const std::uint64_t lease = next_lease();
    const Term& held = objects_[lease] = session_->translator().term(object);
    bytes.whole(held.object().content().number());
    bytes.whole(lease);
  });
}

Value ActionServer::value(Reader& in) const {
  return read_value(in,
                    [&](Reader& bytes) { return *Objects::unwrap(objects_.at(bytes.whole())); });
}

}  // namespace conatus::engine::cluster
