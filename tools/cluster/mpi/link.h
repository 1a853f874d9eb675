// All that the command uses of MPI. It is a module of its own, loaded only under a launcher.
#pragma once

#include <string>
#include <string_view>

namespace conatus::engine::cluster {

// One thread at a time may use it. Any fault in MPI ends the whole job.
class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  // Those on this machine, this one included.
  [[nodiscard]] virtual int local_size() const = 0;

  // `bytes` must stay until has_sent(), and nothing else may be sent meanwhile.
  virtual void start_sending(int to, std::string_view bytes) = 0;
  [[nodiscard]] virtual bool has_sent() = 0;
  // Gives whether a message had come.
  [[nodiscard]] virtual bool try_receive(int from, std::string& bytes) = 0;
  // Waits for every rank to do the same. A rank that exits without this ends the job.
  virtual void leave() = 0;
};

// The module's "conatus_join_ranks". It waits for every rank; the caller owns the result.
using JoinRanks = Link* (*)();

}  // namespace conatus::engine::cluster
