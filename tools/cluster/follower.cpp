#include "tools/cluster/follower.h"

#include "runtime/agent/events.h"
#include "runtime/term/list.h"

namespace conatus::engine::cluster {

Follower::Follower(Job& job, Session& session)
    : membership_(job),
      session_(&session),
      system_(&session.system()),
      codec_(session),
      channel_(job, 0,
               [this](Topic topic, Reader& in, Writer& answer) { serve(topic, in, answer); }),
      client_(session, channel_),
      inputs_(session) {
  constexpr std::uint64_t objects_per_rank = 1'000'000'000;
  session.objects().number_after(static_cast<std::uint64_t>(job.rank()) * objects_per_rank);
  session.set_remote_calls(client_);
  system_->spread(membership_, this);
}

void Follower::follow() {
  const System::Scope scope(*system_);
  channel_.flush();  // An empty batch says that it is ready.
  while (!is_dismissed_) channel_.listen();
}

void Follower::serve(Topic topic, Reader& in, Writer& answer) {
  Transport& transport = system_->scheduler().transport();
  const Time now = system_->scheduler().moment().round_time;
  switch (topic) {
    case Topic::round:
      running_.clear();
      held_.clear();
      while (!in.done()) running_.push_back(&read_agent(in));
      return report(running_, [&] { transport.give_turns(running_, now); }, answer);
    case Topic::serial_turn: {
      Agent& agent = read_agent(in);
      const std::array<Member*, 1> alone = {&agent};
      return report(alone, [&] { transport.give_serial_turn(agent, now); }, answer);
    }
    case Topic::callback:
      return client_.serve_callback(in, answer);
    case Topic::share_load: {
      const std::size_t first = session_->files().size();
      const syntax::LoadRequest request = codec_.load_request(in);
      syntax::Diagnostics shown_by_rank_zero;
      system_->programs().load_current(request, in.string(), shown_by_rank_zero);
      static_cast<void>(inputs_.take());  // The answer stands for them.
      return answer.whole(codec_.hash_of_files(first));
    }
    case Topic::blocked: {
      Blocked blocked = {in.whole<bool>(), in.whole<std::size_t>()};
      transport.add_blocked(blocked);
      answer.whole(blocked.count);
      for (const auto& [agent, diagnostic] : blocked.first) {
        answer.whole(agent);
        codec_.write(answer, diagnostic);
      }
      return;
    }
    case Topic::busy_place: {
      auto& agent = static_cast<Agent&>(membership_.at(in.whole()));
      syntax::Diagnostic diagnostic = codec_.diagnostic(in);
      transport.locate_work(diagnostic, agent);
      return codec_.write(answer, diagnostic);
    }
    case Topic::dismissal:
      is_dismissed_ = true;
      return codec_.write(answer, statistics_of(*system_, membership_.count_here()));
    default:
      return take_notice(topic, in);
  }
}

void Follower::take_notice(Topic topic, Reader& in) {
  switch (topic) {
    case Topic::moment:
      return system_->scheduler().catch_up({in.time(), in.time(), in.whole()});
    case Topic::birth: {
      membership_.send_next_to(in.whole<int>());
      const std::string_view name = in.text();
      system_->create_member(name, *codec_.program(in), system_->programs().default_options());
      return;
    }
    case Topic::death:
      return system_->scheduler().kill(membership_.at(in.whole()), Time());
    case Topic::message: {
      Agent& agent = read_agent(in);
      return agent.mailbox().receive(codec_.message(in.text(), agent));
    }
    case Topic::held_message: {
      Agent& agent = read_agent(in);
      return agent.mailbox().receive(std::move(held_.at(in.whole() - 1)));
    }
    case Topic::signal: {
      Agent& agent = read_agent(in);
      return events::signal(agent, codec_.term(in));
    }
    case Topic::percept: {
      Agent& agent = read_agent(in);
      const bool is_there = in.whole<bool>();
      return system_->scheduler().transport().perceive(agent, codec_.term(in), is_there);
    }
    case Topic::observation: {
      Agent& agent = read_agent(in);
      const auto observation = static_cast<Transport::Observation>(in.whole());
      return system_->scheduler().transport().observe(agent, codec_.term(in), observation);
    }
    case Topic::offer:
      return session_->environment_host().offer_percepts(Value::parse(in.text()));
    case Topic::outcome:
      return client_.take_outcome(in);
    case Topic::listing: {
      const Directory::Service service = in.string();
      const Term agent = Term::atom(in.text());
      if (!in.whole<bool>()) return system_->directory().withdraw(service, agent);
      system_->directory().provide(service, agent);
      return;
    }
    case Topic::fullness: {
      Member& member = membership_.at(in.whole());
      member.is_full = in.whole<bool>();
      return;
    }
    case Topic::problem:
      return system_->reports().count_shown(codec_.diagnostic(in));
    case Topic::source_written:
      return system_->note_source_written();
    default:
      throw std::logic_error("it was sent what only rank 0 may be sent");
  }
}

// Reports.

void Follower::report(std::span<Member* const> agents, absl::FunctionRef<void()> give_turns,
                      Writer& out) {
  bool was_interrupted = false;
  try {
    give_turns();
  } catch (const Interrupted&) {
    was_interrupted = true;
  }
  out.whole(was_interrupted);
  const std::vector<cli::Input> inputs = inputs_.take();
  out.whole(inputs.size());
  for (const auto& [name, digest] : inputs) {
    out.text(name);
    out.text(digest);
  }
  for (Member* member : agents) {
    auto& agent = static_cast<Agent&>(*member);
    out.whole(agent.status);
    out.whole(agent.backlog);
    out.whole(agent.turn_work);
    out.time(agent.next_timer_after(system_->scheduler().moment().round_time));
    write_output(agent, out);
    write_mail(agent, out);
  }
  client_.return_leases();
}

void Follower::write_output(Agent& agent, Writer& out) {
  part_.clear();
  while (!agent.output().empty()) codec_.write(part_, *agent.output().pop());
  out.text(part_.bytes());
}

void Follower::write_mail(Agent& agent, Writer& out) {
  part_.clear();
  while (!agent.mailbox().outbox().empty()) {
    std::unique_ptr<Message> message = agent.mailbox().outbox().pop();
    const bool leaves = message->receiver->is_remote;
    const std::string bytes =
        leaves || system_->options().reports_messages ? Codec::bytes_of(*message) : "";
    part_.whole(message->receiver->number);
    if (!leaves) held_.push_back(std::move(message));
    part_.whole(leaves ? 0 : held_.size());
    part_.text(bytes);
  }
  out.text(part_.bytes());
}

// Serial actions.

bool Follower::run(Call& call) {
  const Agent& agent = agent_of(call);
  const std::string answer = client_.ask(Topic::core_action, [&](Writer& out) {
    out.text(call.signature().name());
    out.text(agent.name().text());
    codec_.write(out, syntax::Span{agent.program().file});
    codec::write_term(out, make_list(call.arguments()));
  });
  if (answer.empty()) return false;
  Reader in(answer);
  const std::vector<Term> results = Items(codec_.term(in)).to_vector();
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (!is_closed(call[index]) && !call.unify(index, results[index])) return false;
  }
  return true;
}

Agent& Follower::create_agent(std::string_view name, const Program& program) {
  const std::string answer = client_.ask(Topic::clone, [&](Writer& out) {
    out.text(name);
    codec_.write(out, &program);
  });
  Reader in(answer);
  return read_agent(in);
}

const Program* Follower::load(const syntax::LoadRequest& request,
                              const std::string& into_namespace) {
  const std::string answer = client_.ask(Topic::load, [&](Writer& out) {
    codec_.write(out, request);
    out.text(into_namespace);
  });
  Reader in(answer);
  return codec_.program(in);
}

void Follower::save_source(std::string_view file, std::string_view text) {
  client_.ask(Topic::save, [&](Writer& out) {
    out.text(file);
    out.text(text);
  });
}

std::uint64_t Follower::next_number() {
  return Reader(client_.ask(Topic::number, [](Writer& /*out*/) {})).whole();
}

}  // namespace conatus::engine::cluster
