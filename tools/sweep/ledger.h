// Keeps a sweep's finished rows on disk, so that it can be interrupted and resumed.
//
// The CSV file is replaced whole, and so is never half written. While a sweep is unfinished, a
// small file beside it says which sweep that is.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "api/session.h"
#include "tools/sweep/request.h"
#include "tools/sweep/results.h"

namespace conatus::engine::sweeps {

// All that could make a run give another row: sources, the environment's file, settings and limits.
[[nodiscard]] std::string identity_of(const cli::SweepRequest& request, Session& session);

// It throws Error.
class Ledger {
 public:
  // Fills `results` with the rows that are to be kept.
  Ledger(const cli::SweepRequest& request, Session& session, Results& results);

  void note_change() { has_changed_ = true; }
  // Does nothing if it saved only a moment ago.
  void save_soon();
  void close(bool is_finished);

 private:
  using Clock = std::chrono::steady_clock;
  void save();

  const Results* results_;
  std::filesystem::path out_;
  std::filesystem::path marker_;
  std::string identity_;
  Clock::time_point next_save_;
  bool has_changed_ = false;
};

}  // namespace conatus::engine::sweeps
