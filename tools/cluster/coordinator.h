// Rank 0's side of a run: it hands out each round's turns, and commits their reports.
#pragma once

#include <chrono>
#include <deque>
#include <vector>

#include "tools/cluster/action_server.h"
#include "tools/cluster/channel.h"
#include "tools/cluster/codec.h"
#include "tools/cluster/membership.h"
#include "tools/cluster/rank_statistics.h"

namespace conatus::engine::cluster {

class Coordinator final : public Transport, public Membership {
 public:
  // After the session is prepared, and before it starts.
  Coordinator(Job& job, Session& session);

  // So that the real clock does not start before they have made their agents.
  void await_followers();
  // Closes the session's stage, lets the other ranks go, and gives every rank's statistics.
  std::vector<RankStatistics> dismiss();

  // For the scheduler. The other ranks get what they are told in order, before their next turns.
  void give_turns(std::span<Member* const> agents, Time now) override;
  void give_serial_turn(Member& member, Time now) override;
  [[nodiscard]] bool has_output(Member& member) const override;
  void commit_output(Member& member) override;
  void commit_mail(Member& member) override;
  [[nodiscard]] Time next_timer(Member& member, Time now) const override;
  void deliver(std::unique_ptr<Message> message) override;
  void signal(Member& member, const Term& literal) override;
  void perceive(Member& member, const Term& percept, bool is_there) override;
  void observe(Member& member, const Term& literal, Observation observation) override;
  void add_blocked(Blocked& blocked) override;
  void locate_work(syntax::Diagnostic& diagnostic, Member& member) override;

  // What every rank has to repeat.
  void joined(Member& member, std::string_view wanted_name, const Program& program) override;
  void left(Member& member) override;
  void forget(const Member& member) override;
  void loaded(const syntax::LoadRequest& request, const std::string& into_namespace) override;
  void wrote_source() override;
  void filled(const Member& member) override;
  void counted_problem(const syntax::Diagnostic& shown) override;
  void listed(const Directory::Service& service, const Term& agent, bool provides) override;

 private:
  struct Peer {
    Channel channel;
    std::optional<Moment> told;
    std::vector<Member*> running;
    std::string report;  // Of the last round.
  };

  // What is left to commit of an agent's turn.
  struct Turn {
    Time next_timer = never;
    std::string_view output;
    std::string_view mail;
  };

  [[nodiscard]] Peer& peer(int rank) { return peers_[static_cast<std::size_t>(rank - 1)]; }
  // The channel to a rank, which has been told the time.
  Channel& channel(int rank);
  void tell(const Member& member, Topic topic, Channel::Fill fill);
  void tell_all(Topic topic, Channel::Fill fill);
  void start_round(std::span<Member* const> running);
  void finish_round();
  // Ends the job if an agent elsewhere has read a file that is not the same here.
  void compare_inputs(Reader& report);
  void take_turn(Member& member, Reader& report);
  void watch_wait(int rank);

  Job* job_;
  Session* session_;
  System* system_;
  Codec codec_;
  std::deque<Peer> peers_;
  ActionServer server_;
  std::vector<Member*> running_here_;
  std::vector<Turn> turns_;
  std::string serial_report_;
  std::size_t shared_files_;
  std::size_t shared_programs_;
  std::chrono::steady_clock::time_point next_flush_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
};

}  // namespace conatus::engine::cluster
