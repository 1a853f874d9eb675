// Lines to and from a peer.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace conatus::outside {

using Deadline = std::chrono::steady_clock::time_point;

// How long to wait for the peer, and whether to give up sooner.
struct Patience {
  std::chrono::milliseconds limit;
  std::function<bool()> is_interrupted;

  [[nodiscard]] Deadline deadline() const { return std::chrono::steady_clock::now() + limit; }
};

// Everything here throws Error. One thread may read while others write.
class Link {
 public:
  explicit Link(Patience patience) : patience_(std::move(patience)) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  [[nodiscard]] const Patience& patience() const { return patience_; }
  virtual void write(std::string line, Deadline deadline) = 0;
  // Nothing if the deadline passes first.
  [[nodiscard]] virtual std::optional<std::string> read(Deadline deadline) = 0;
  // Makes a read on another thread end.
  virtual void stop_reading() const = 0;
  // After the last line, and with no other thread reading. It waits for a peer that is our child.
  virtual void finish(std::chrono::milliseconds /*limit*/) {}

 private:
  Patience patience_;
};

}  // namespace conatus::outside
