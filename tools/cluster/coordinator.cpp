#include "tools/cluster/coordinator.h"

#include <fmt/format.h>

#include "tools/command/inputs.h"

namespace conatus::engine::cluster {

Coordinator::Coordinator(Job& job, Session& session)
    : Transport(session.system().scheduler()),
      Membership(job),
      job_(&job),
      session_(&session),
      system_(&session.system()),
      codec_(session),
      server_(session, *this, [this](int rank) -> Channel& { return channel(rank); }),
      shared_files_(session.files().size()),
      shared_programs_(system_->programs().attempts()) {
  for (int rank = 1; rank < job.size(); ++rank) {
    peers_.push_back({Channel(job, rank, [this, rank](Topic topic, Reader& in, Writer& answer) {
      server_.serve(rank, topic, in, answer);
    })});
  }
  job.watch_waits([this](int rank) { watch_wait(rank); });
  system_->spread(*this, nullptr);
}

void Coordinator::await_followers() {
  for (Peer& other : peers_) other.channel.listen();
  for (const auto& offer : session_->environment_host().offers())
    tell_all(Topic::offer, [&](Writer& out) { out.text(offer.first.to_source()); });
}

// When a rank dies, the launcher interrupts the others and kills them a second later.
void Coordinator::watch_wait(int rank) {
  constexpr std::chrono::milliseconds patience(500);
  session_->observer().flush();
  if (!system_->clock().is_interrupted()) return;
  const auto now = std::chrono::steady_clock::now();
  if (!deadline_) deadline_ = now + patience;
  if (now > *deadline_)
    Job::abandon(fmt::format("the run was ended, and rank {} does not answer", rank));
}

Channel& Coordinator::channel(int rank) {
  Peer& other = peer(rank);
  const Moment moment = system_->scheduler().moment();
  // The real clock runs by itself between rounds.
  const bool is_told = other.told && other.told->round == moment.round &&
                       other.told->round_time == moment.round_time &&
                       (other.told->now == moment.now || !system_->clock().is_simulated());
  if (is_told) return other.channel;
  other.told = moment;
  other.channel.tell(Topic::moment, [&](Writer& out) {
    // The real clock starts with the first round.
    out.time(moment.round == 0 && !system_->clock().is_simulated() ? Time() : moment.now);
    out.time(moment.round_time);
    out.whole(moment.round);
  });
  return other.channel;
}

void Coordinator::tell(const Member& member, Topic topic, Channel::Fill fill) {
  channel(as_remote(member).rank).tell(topic, [&](Writer& out) {
    out.whole(member.number);
    fill(out);
  });
}

void Coordinator::tell_all(Topic topic, Channel::Fill fill) {
  for (int rank = 1; rank < job_->size(); ++rank) channel(rank).tell(topic, fill);
}

// Births and deaths.

void Coordinator::joined(Member& member, std::string_view wanted_name, const Program& program) {
  Membership::joined(member, wanted_name, program);
  if (system_->scheduler().moment().round == 0)
    return;  // Each rank makes the project's agents by itself.
  tell_all(Topic::birth, [&](Writer& out) {
    out.whole(home_of(member));
    out.text(wanted_name);
    codec_.write(out, &program);
  });
}

void Coordinator::left(Member& member) {
  Membership::left(member);
  tell_all(Topic::death, [&](Writer& out) { out.whole(member.number); });
}

void Coordinator::forget(const Member& member) {
  server_.forget(member);
  Membership::forget(member);
}

// Rounds.

void Coordinator::give_turns(std::span<Member* const> agents, Time now) {
  start_round(agents);
  running_here_.clear();
  std::ranges::remove_copy_if(agents, std::back_inserter(running_here_), &Member::is_remote);
  try {
    Transport::give_turns(running_here_, now);
  } catch (const Interrupted&) {
    finish_round();
    throw;
  }
  finish_round();
}

// A rank with nobody awake is left in peace, unless much has piled up for it.
void Coordinator::start_round(std::span<Member* const> running) {
  constexpr std::size_t longest_backlog = 1U << 16U;
  turns_.clear();
  for (Peer& other : peers_) other.running.clear();
  for (Member* member : running) {
    if (!member->is_remote) continue;
    static_cast<RemoteAgent*>(member)->turn = static_cast<std::uint32_t>(turns_.size());
    turns_.emplace_back();
    peer(as_remote(*member).rank).running.push_back(member);
  }
  for (int rank = 1; rank < job_->size(); ++rank) {
    Peer& other = peer(rank);
    if (!other.running.empty()) {
      channel(rank).tell(Topic::round, [&](Writer& out) {
        for (const Member* member : other.running) out.whole(member->number);
      });
    }
    if (!other.running.empty() || other.channel.backlog() > longest_backlog) other.channel.flush();
  }
  // The system flushes by the work done here, which may be none.
  if (const auto now = std::chrono::steady_clock::now(); now > next_flush_) {
    next_flush_ = now + std::chrono::milliseconds(50);
    session_->observer().flush();
  }
}

void Coordinator::finish_round() {
  bool was_interrupted = false;
  for (Peer& other : peers_) {
    if (other.running.empty()) continue;
    other.report = other.channel.await();
    Reader report(other.report);
    was_interrupted |= report.whole<bool>();
    compare_inputs(report);
    for (Member* member : other.running) take_turn(*member, report);
  }
  if (was_interrupted) throw Interrupted();
}

void Coordinator::give_serial_turn(Member& member, Time now) {
  if (!member.is_remote) return Transport::give_serial_turn(member, now);
  serial_report_ = channel(as_remote(member).rank).ask(Topic::serial_turn, [&](Writer& out) {
    out.whole(member.number);
  });
  Reader report(serial_report_);
  const bool was_interrupted = report.whole<bool>();
  compare_inputs(report);
  take_turn(member, report);
  if (was_interrupted) throw Interrupted();
}

void Coordinator::compare_inputs(Reader& report) {
  for (std::uint64_t left = report.whole(); left > 0; --left) {
    const cli::Input input = {report.string(), report.string()};
    if (cli::is_same_here(input, *session_)) continue;
    session_->observer().flush();
    Job::abandon(fmt::format(
        "the ranks have different files: {} is not the same on rank 0 as where it was read",
        input.name));
  }
}

void Coordinator::take_turn(Member& member, Reader& report) {
  member.status = report.whole<Member::Status>();
  member.backlog = report.whole<std::uint32_t>();
  member.turn_work = report.whole<std::uint32_t>();
  turns_[as_remote(member).turn] = {report.time(), report.text(), report.text()};
}

bool Coordinator::has_output(Member& member) const {
  if (!member.is_remote) return Transport::has_output(member);
  return !turns_[as_remote(member).turn].output.empty();
}

Time Coordinator::next_timer(Member& member, Time now) const {
  if (!member.is_remote) return Transport::next_timer(member, now);
  return turns_[as_remote(member).turn].next_timer;
}

void Coordinator::commit_output(Member& member) {
  if (!member.is_remote) return Transport::commit_output(member);
  for (Reader in(std::exchange(turns_[as_remote(member).turn].output, {})); !in.done();)
    system_->scheduler().commit_output(member, codec_.output(in));
}

// A message between two other ranks is passed on unread. One within a rank stays there, and is only
// told when its turn to be delivered has come.
void Coordinator::commit_mail(Member& member) {
  if (!member.is_remote) return Transport::commit_mail(member);
  Turn& turn = turns_[as_remote(member).turn];
  for (Reader in(std::exchange(turn.mail, {})); !in.done();) {
    Member& receiver = at(in.whole());
    const std::uint64_t held = in.whole();
    const std::string_view bytes = in.text();
    std::unique_ptr<Message> message;
    if (!receiver.is_remote || system_->options().reports_messages)
      message = codec_.message(bytes, receiver);
    if (!receiver.is_remote) {
      Transport::deliver(std::move(message));
      continue;
    }
    tell(receiver, held != 0 ? Topic::held_message : Topic::message,
         [&](Writer& out) { held != 0 ? out.whole(held) : out.text(bytes); });
    system_->scheduler().note_delivery(receiver, message.get());
  }
}

// What reaches an agent between its turns.

void Coordinator::deliver(std::unique_ptr<Message> message) {
  Member& receiver = *message->receiver;
  if (!receiver.is_remote) return Transport::deliver(std::move(message));
  tell(receiver, Topic::message, [&](Writer& out) { out.text(Codec::bytes_of(*message)); });
  system_->scheduler().note_delivery(receiver, message.get());
}

void Coordinator::signal(Member& member, const Term& literal) {
  if (!member.is_remote) return Transport::signal(member, literal);
  tell(member, Topic::signal, [&](Writer& out) { codec::write_term(out, literal); });
}

void Coordinator::perceive(Member& member, const Term& percept, bool is_there) {
  if (!member.is_remote) return Transport::perceive(member, percept, is_there);
  check_travel(percept, member);
  system_->scheduler().wake(member);
  tell(member, Topic::percept, [&](Writer& out) {
    out.whole(is_there);
    codec::write_term(out, percept);
  });
}

void Coordinator::observe(Member& member, const Term& literal, Observation observation) {
  if (!member.is_remote) return Transport::observe(member, literal, observation);
  check_travel(literal, member);
  system_->scheduler().wake(member);
  tell(member, Topic::observation, [&](Writer& out) {
    out.whole(static_cast<std::uint8_t>(observation));
    codec::write_term(out, literal);
  });
}

// What every rank has to know.

// The others load it at once, since an agent may write the file again.
void Coordinator::loaded(const syntax::LoadRequest& request, const std::string& into_namespace) {
  const std::size_t first = std::exchange(shared_files_, session_->files().size());
  const std::size_t programs = std::exchange(shared_programs_, system_->programs().attempts());
  if (first == shared_files_ && programs == shared_programs_) return;
  tell_all(Topic::share_load, [&](Writer& out) {
    codec_.write(out, request);
    out.text(into_namespace);
  });
  for (Peer& other : peers_) other.channel.flush();
  for (int rank = 1; rank < job_->size(); ++rank) {
    if (Reader(peer(rank).channel.await()).whole() == codec_.hash_of_files(first)) continue;
    session_->observer().flush();
    Job::abandon(fmt::format("ranks 0 and {} loaded different sources: {} is not the same", rank,
                             request.name));
  }
}

void Coordinator::wrote_source() {
  tell_all(Topic::source_written, [](Writer& /*out*/) {});
}

void Coordinator::filled(const Member& member) {
  tell_all(Topic::fullness, [&](Writer& out) {
    out.whole(member.number);
    out.whole(member.is_full);
  });
}

void Coordinator::counted_problem(const syntax::Diagnostic& shown) {
  tell_all(Topic::problem, [&](Writer& out) { codec_.write(out, shown); });
}

void Coordinator::listed(const Directory::Service& service, const Term& agent, bool provides) {
  tell_all(Topic::listing, [&](Writer& out) {
    out.text(service);
    out.text(agent.text());
    out.whole(provides);
  });
}

// The end.

void Coordinator::add_blocked(Blocked& blocked) {
  Transport::add_blocked(blocked);
  for (int rank = 1; rank < job_->size(); ++rank) {
    const std::string answer = channel(rank).ask(Topic::blocked, [&](Writer& out) {
      out.whole(blocked.only_stuck);
      out.whole(blocked.most_shown);
    });
    Reader in(answer);
    blocked.count += in.whole();
    while (!in.done()) {
      const std::uint64_t agent = in.whole();
      blocked.first.emplace_back(agent, codec_.diagnostic(in));
    }
  }
}

void Coordinator::locate_work(syntax::Diagnostic& diagnostic, Member& member) {
  if (!member.is_remote) return Transport::locate_work(diagnostic, member);
  const std::string answer =
      channel(as_remote(member).rank).ask(Topic::busy_place, [&](Writer& out) {
        out.whole(member.number);
        codec_.write(out, diagnostic);
      });
  Reader in(answer);
  diagnostic = codec_.diagnostic(in);
}

std::vector<RankStatistics> Coordinator::dismiss() {
  session_->environment_host().close();
  std::vector<RankStatistics> ranks = {statistics_of(*system_, count_here())};
  for (int rank = 1; rank < job_->size(); ++rank) {
    const std::string answer = channel(rank).ask(Topic::dismissal, [](Writer& /*out*/) {});
    Reader in(answer);
    ranks.push_back(codec_.statistics(in));
  }
  job_->watch_waits(nullptr);
  return ranks;
}

}  // namespace conatus::engine::cluster
