// The conversation between rank 0 and one other rank.
//
// Notices pile up, and go in one batch with the next question or answer. While a rank waits for an
// answer it serves the other's notices and questions, so calls may nest in both directions.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <functional>
#include <string>

#include "stdlib/codec/message_pack.h"
#include "tools/cluster/job.h"

namespace conatus::engine::cluster {

enum class Topic : std::uint8_t {
  answer,
  exception,

  // Rank 0's notices.
  moment,
  birth,
  death,
  message,
  held_message,  // Delivers one that never left its rank.
  signal,
  percept,
  observation,
  offer,    // Of a kind of percept.
  outcome,  // Of a slow action, or one of the environment's.
  listing,
  problem,
  source_written,
  fullness,
  // Another rank's.
  lease_returned,

  // Rank 0's questions.
  round,
  serial_turn,
  share_load,
  blocked,
  busy_place,
  dismissal,
  callback,
  // Another rank's.
  core_action,
  clone,
  load,
  save,
  number,
  act,
  subscription,
  native,
  next_answer,
};

class Channel {
 public:
  using Fill = absl::FunctionRef<void(Writer&)>;
  // What it throws for a question is thrown on the rank that asked.
  using Server = std::function<void(Topic topic, Reader& in, Writer& answer)>;

  Channel(Job& job, int rank, Server server)
      : job_(&job), rank_(rank), server_(std::move(server)) {}

  void tell(Topic topic, Fill fill);
  [[nodiscard]] std::string ask(Topic topic, Fill fill) {
    tell(topic, fill);
    flush();
    return await();
  }
  void flush();
  // Gives the answer to the question that was flushed last.
  [[nodiscard]] std::string await();
  // Serves one batch, with no question open.
  void listen();
  [[nodiscard]] std::size_t backlog() const { return batch_.size(); }

 private:
  void serve(Topic topic, std::string_view request);

  Job* job_;
  int rank_;
  Server server_;
  Writer batch_;
  Writer item_;
};

}  // namespace conatus::engine::cluster
