#include "tools/sweep/ledger.h"

#include <fmt/format.h>

#include "stdlib/data/files.h"

namespace conatus::engine::sweeps {

Ledger::Ledger(const cli::SweepRequest& request, Session& session, Results& results)
    : results_(&results), out_(request.out), stamp_(stamp_of(request, session)) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::is_directory(out_, ignored))
    throw Error(fmt::format("cannot write {}: it is a folder", out_.string()));
  if (data::is_stream(out_)) return;
  stamp_path_ = out_.string() + ".sweep";
  // Finds a bad path now, but spares the old rows until there are new ones.
  for (const fs::path& path : {out_, stamp_path_}) const data::Draft trial(path);
  if (!fs::exists(out_, ignored)) return;
  if (fs::exists(stamp_path_, ignored)) {
    const std::string text = read_quietly(session, fs::absolute(stamp_path_));
    const Stamp old = read_stamp(stamp_path_.string(), text);
    if (old.is_finished && !request.resumes) return;
    if (const std::string changes = differences(old, stamp_); !changes.empty()) {
      throw Error(fmt::format(
          "{0} holds {1} sweep with other sources or settings ({2}); remove it to start again, or "
          "remove {3} and give --resume to keep its rows anyway",
          out_.string(), old.is_finished ? "a" : "an unfinished", changes, stamp_path_.string()));
    }
    saved_stamp_ = text;
  } else if (request.resumes) {
    is_trusting_ = true;
  } else {
    return;
  }
  results.read(out_.string(), read_quietly(session, fs::absolute(out_)));
}

// Both are written before either is replaced, so that a full disk cannot part them.
void Ledger::save() {
  std::optional<data::Draft> rows;
  std::optional<data::Draft> stamp;
  if (std::exchange(has_changed_, false)) rows.emplace(out_).write(results_->csv());
  const std::string text = stamp_text(stamp_);
  if (!stamp_path_.empty() && (rows || can_resume()) && text != saved_stamp_)
    stamp.emplace(stamp_path_).write(text);
  if (rows) rows->commit();
  if (!stamp) return;
  stamp->commit();
  saved_stamp_ = text;
}

void Ledger::save_soon() {
  constexpr int work_per_saving = 20;
  const Clock::time_point start = Clock::now();
  if (!has_changed_ || start < next_save_ || stamp_path_.empty()) return;
  save();
  next_save_ = start + work_per_saving * (Clock::now() - start);
}

void Ledger::close(bool is_finished) {
  stamp_.is_finished = is_finished;
  save();
}

}  // namespace conatus::engine::sweeps
