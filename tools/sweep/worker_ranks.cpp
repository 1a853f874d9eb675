#include "tools/sweep/worker_ranks.h"

#include <thread>

#include "stdlib/codec/message_pack.h"
#include "tools/command/signals.h"

namespace conatus::engine::sweeps {
namespace {

void send_number(cluster::Job& job, int rank, std::size_t number) {
  codec::Writer out;
  out.whole(number);
  job.send(rank, out.bytes());
}

void send_outcome(cluster::Job& job, std::size_t run, const Outcome& outcome) {
  codec::Writer out;
  out.whole(run);
  write_outcome(out, outcome);
  job.send(0, out.bytes());
  for (std::string batch; outcome.failure.empty() && outcome.rows->read_bytes(batch);)
    job.send(0, batch);
  job.send(0, "");
}

// They follow the outcome, up to an empty message.
std::unique_ptr<Spool> receive_rows(cluster::Job& job, int rank) {
  std::unique_ptr<Spool> rows;
  for (std::string batch; !(batch = job.receive(rank)).empty();) {
    if (!rows) rows = std::make_unique<Spool>();
    rows->write_bytes(batch);
  }
  return rows;
}

}  // namespace

WorkerRanks::WorkerRanks(cluster::Job* job) : job_(job), room_(1) {
  for (int rank = 1; job != nullptr && rank < job->size(); ++rank)
    room_.push_back(codec::Reader(job->receive(rank)).whole());
}

void WorkerRanks::hand_out(std::deque<std::size_t>& pending) {
  for (std::size_t rank = 1; rank < room_.size(); ++rank) {
    for (; room_[rank] > 0 && !pending.empty(); pending.pop_front()) {
      send_number(*job_, static_cast<int>(rank), pending.front());
      --room_[rank];
      ++busy_;
    }
  }
}

void WorkerRanks::collect(Outcomes& ended) {
  for (std::size_t rank = 1; rank < room_.size(); ++rank) {
    while (const std::optional<std::string> bytes = job_->try_receive(static_cast<int>(rank))) {
      codec::Reader in(*bytes);
      const std::size_t run = in.whole();
      ended.emplace_back(run, read_outcome(in));
      ended.back().second.rows = receive_rows(*job_, static_cast<int>(rank));
      ++room_[rank];
      --busy_;
    }
  }
}

void WorkerRanks::dismiss() {
  for (std::size_t rank = 1; rank < room_.size(); ++rank) job_->send(static_cast<int>(rank), "");
}

void work_for_rank_zero(cluster::Job& job, std::size_t at_once,
                        absl::FunctionRef<Outcome(std::size_t run, Spool& rows)> perform) {
  send_number(job, 0, at_once);
  for (Workers workers; !cli::is_cut_short();) {
    while (const std::optional<std::string> order = job.try_receive(0)) {
      if (order->empty()) return;
      const std::size_t run = codec::Reader(*order).whole();
      workers.start(run, [&](Spool& rows) { return perform(run, rows); });
    }
    const Outcomes ended =
        workers.size() < at_once ? workers.collect(rank_poll_interval) : workers.collect();
    for (const auto& [run, outcome] : ended) {
      if (!cli::is_cut_short()) send_outcome(job, run, outcome);
    }
  }
  // Ctrl-C reaches every rank. Once one has gone the launcher kills rank 0, which has rows to save.
  std::this_thread::sleep_for(std::chrono::seconds(2));
  cli::exit_now(0);
}

}  // namespace conatus::engine::sweeps
