// Keeps a sweep's finished rows on disk, so that it can be interrupted and resumed.
//
// The CSV file is replaced whole, and so is never half written. Its stamp is kept beside it.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "tools/sweep/results.h"
#include "tools/sweep/stamp.h"

namespace conatus::engine::sweeps {

// It throws Error.
class Ledger {
 public:
  // Fills `results` with the rows that are to be kept.
  Ledger(const cli::SweepRequest& request, Session& session, Results& results);

  // Whether the rows that were kept had no stamp.
  [[nodiscard]] bool is_trusting() const { return is_trusting_; }
  // Whether the file is this sweep's, so that the same command would go on with it.
  [[nodiscard]] bool can_resume() const { return !saved_stamp_.empty(); }

  void note_change() { has_changed_ = true; }
  // Does nothing if it saved only a moment ago.
  void save_soon();
  void close(bool is_finished);

 private:
  using Clock = std::chrono::steady_clock;
  void save();

  const Results* results_;
  std::filesystem::path out_;
  std::filesystem::path stamp_path_;  // Empty for a device or a pipe, which is written once.
  Stamp stamp_;
  std::string saved_stamp_;  // Empty until the file is this sweep's.
  Clock::time_point next_save_;
  bool has_changed_ = false;
  bool is_trusting_ = false;
};

}  // namespace conatus::engine::sweeps
