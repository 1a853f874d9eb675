// What a page that joins late, or has fallen behind, needs of a run's past.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "embed/tracer.h"

namespace conatus::engine::viewer {

// Its size follows that of the world, and not the length of the run.
class RunSummary {
 public:
  // `text` is the record as JSON.
  void add(const tracing::Record& record, const std::string& text);
  // In their order of arrival.
  [[nodiscard]] std::vector<std::string> records() const;
  // Roughly.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Kept {
    std::uint64_t arrival;
    std::string text;
  };

  [[nodiscard]] std::vector<const Kept*> all_kept() const;
  void add_point(const std::string& series, Kept kept);
  void add_fact(const std::string& fact, bool holds, Kept kept);
  void add_about_agent(const tracing::Record& record, const std::string& kind, Kept kept);
  void add_about_artifact(const tracing::Record& record, const std::string& kind, Kept kept);
  void forget(const std::string& subject, const std::string& aspect);

  // The latest record for each subject, such as an agent, and each aspect of it.
  std::map<std::string, std::map<std::string, Kept>> latest_;
  // The last few of each kind that is news rather than state.
  std::map<std::string, std::deque<Kept>> recent_;
  std::uint64_t arrivals_ = 0;
};

}  // namespace conatus::engine::viewer
