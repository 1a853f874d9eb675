#include "tools/cluster/coordinator.h"

#include <fmt/format.h>

#include "tools/command/inputs.h"

namespace conatus::engine::cluster {

Coordinator::Coordinator(Job& job, Session& session)
    : WithMembership(job),
      job_(&job),
      session_(&session),
      system_(&session.system()),
      codec_(session),
      server_(session, membership(), [this](int rank) -> Channel& { return channel(rank); }),
      shared_files_(session.files().size()),
      shared_programs_(system_->programs().attempts()) {
  for (int rank = 1; rank < job.size(); ++rank) {
    peers_.push_back({Channel(job, rank, [this, rank](Topic topic, Reader& in, Writer& answer) {
      server_.serve(rank, topic, in, answer);
    })});
  }
  job.watch_waits([this](int rank) { watch_wait(rank); });
  system_->lead(*this);
}

void Coordinator::await_followers() {
  for (Peer& other : peers_) other.channel.listen();
}

// When a rank dies, the launcher interrupts the others and kills them a second later.
void Coordinator::watch_wait(int rank) {
  constexpr std::chrono::milliseconds patience(500);
  session_->listener().flush();
  if (!system_->clock().is_interrupted()) return;
  const auto now = std::chrono::steady_clock::now();
  if (!deadline_) deadline_ = now + patience;
  if (now > *deadline_)
    Job::abandon(fmt::format("the run was ended, and rank {} does not answer", rank));
}

Channel& Coordinator::channel(int rank) {
  Peer& other = peer(rank);
  const Moment moment = system_->moment();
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
  membership().add(member);
  if (system_->moment().round == 0) return;  // Each rank makes the project's agents by itself.
  tell_all(Topic::birth, [&](Writer& out) {
    out.whole(membership().home_of(member));
    out.text(wanted_name);
    codec_.write(out, &program);
  });
}

void Coordinator::left(Member& member) {
  membership().remove(member);
  tell_all(Topic::death, [&](Writer& out) { out.whole(member.number); });
}

void Coordinator::bury() {
  for (const Member* member : membership().dead()) server_.forget(*member);
  membership().bury();
}

// Rounds.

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
    session_->listener().flush();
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

void Coordinator::run_serially(Member& member) {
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
    session_->listener().flush();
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

void Coordinator::commit_output(Member& member) {
  for (Reader in(std::exchange(turns_[as_remote(member).turn].output, {})); !in.done();) {
    const auto kind = in.whole<OutputKind>();
    if (kind == OutputKind::output) {
      system_->commit_output(member, codec_.output(in));
    } else if (kind == OutputKind::event) {
      session_->listener().traced(member.name().text(), server_.value(in));
    } else {
      session_->measure(read_measurement(in), {std::string(member.name().text()), member.number});
    }
  }
}

// A message between two other ranks is passed on unread. One within a rank stays there, and is only
// told when its turn to be delivered has come.
Time Coordinator::commit_mail(Member& member) {
  Turn& turn = turns_[as_remote(member).turn];
  for (Reader in(std::exchange(turn.mail, {})); !in.done();) {
    Member& receiver = membership().at(in.whole());
    const std::uint64_t held = in.whole();
    const std::string_view bytes = in.text();
    std::unique_ptr<Message> message;
    if (Reader part(bytes); !receiver.is_remote || system_->options().reports_messages)
      message = codec_.message(part, receiver);
    if (!receiver.is_remote) {
      system_->deliver(std::move(message));
      continue;
    }
    tell(receiver, held != 0 ? Topic::held_message : Topic::message,
         [&](Writer& out) { held != 0 ? out.whole(held) : out.raw(bytes); });
    system_->note_delivery(receiver, message.get());
  }
  return turn.next_timer;
}

// What reaches an agent between its turns.

void Coordinator::send(const Message& message) {
  tell(*message.receiver, Topic::message, [&](Writer& out) { codec_.write(out, message); });
}

void Coordinator::signal(Member& member, const Term& literal) {
  tell(member, Topic::signal, [&](Writer& out) { codec_.write(out, literal); });
}

void Coordinator::perceive(Member& member, const Term& belief, bool is_there) {
  check_travel(belief, member);
  tell(member, Topic::percept, [&](Writer& out) {
    out.whole(is_there);
    codec_.write(out, belief);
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
    session_->listener().flush();
    Job::abandon(fmt::format("ranks 0 and {} loaded different sources: {} is not the same", rank,
                             request.name));
  }
}

void Coordinator::forgot_files() {
  tell_all(Topic::forget_files, [](Writer& /*out*/) {});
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

void Coordinator::add_blocked(Blocked& blocked, bool only_stuck) {
  for (int rank = 1; rank < job_->size(); ++rank) {
    const std::string answer =
        channel(rank).ask(Topic::blocked, [&](Writer& out) { out.whole(only_stuck); });
    Reader in(answer);
    blocked.count += in.whole();
    while (!in.done()) {
      const std::uint64_t agent = in.whole();
      blocked.first.emplace_back(agent, codec_.diagnostic(in));
    }
  }
}

void Coordinator::locate_work(syntax::Diagnostic& diagnostic, Member& member) {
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
  std::vector<RankStatistics> ranks = {statistics_of(*system_, membership().placement().count(0))};
  for (int rank = 1; rank < job_->size(); ++rank) {
    const std::string answer = channel(rank).ask(Topic::dismissal, [](Writer& /*out*/) {});
    Reader in(answer);
    ranks.push_back(codec_.statistics(in));
  }
  job_->watch_waits(nullptr);
  return ranks;
}

}  // namespace conatus::engine::cluster
