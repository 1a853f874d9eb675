#include "tools/sweep/result_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "stdlib/data/files.h"
#include "tools/sweep/peer_files.h"

namespace conatus::engine::sweeps {
namespace {

namespace fs = std::filesystem;

fs::path stamp_path_of(const fs::path& rows) { return rows.generic_string() + ".sweep"; }
fs::path unfinished_path_of(const fs::path& out) { return out.generic_string() + ".unfinished"; }

bool has_content(const fs::path& path) {
  const cli::Revision revision = cli::revision_of(path);
  return revision && revision->second > 0;
}

// A stamp may have outlasted its rows, and something else may have their name now.
bool has_columns_of(const Stamp& stamp, const Table& table) {
  constexpr std::string_view varied = "--vary ";
  const std::vector<std::string>& header = table.header().cells;
  const auto last = std::ranges::find_if_not(header.rbegin(), header.rend(),
                                             [](const std::string& name) { return name.empty(); });
  if (last == header.rend() || header.front() != "seed" ||
      (stamp.version > 1 && !last->ends_with("problems")))
    return false;
  return std::ranges::all_of(stamp.facts, [&](const auto& fact) {
    return !fact.first.starts_with(varied) ||
           std::ranges::count(header, fact.first.substr(varied.size())) > 0;
  });
}

}  // namespace

ResultStore::ResultStore(const cli::SweepRequest& request, Session& session, Results& results)
    : session_(&session),
      results_(&results),
      out_(request.out),
      path_(out_),
      is_stream_(data::is_stream(out_)),
      stamp_(stamp_of(request, session)),
      tables_(request, results) {
  for (const syntax::SourceFile& file : session.files()) {
    if (!file.path().empty())
      sources_[cli::input_name(file.path(), session)] = cli::digest_of(file.path());
  }
  std::error_code ignored;
  if (fs::is_directory(out_, ignored))
    throw Error(fmt::format("cannot write {}: it is a folder", out_.generic_string()));
  if (is_stream_) return;
  // Finds a bad path now, but spares the old rows until there are new ones.
  for (const fs::path& path : {out_, stamp_path_of(out_)}) const data::Draft trial(path);
  lock_.emplace(out_);
  if (has_content(out_) ? replaces_finished_sweep(request.resumes)
                        : has_content(unfinished_path_of(out_)))
    path_ = unfinished_path_of(out_);
  for (const fs::path& rows : {out_, unfinished_path_of(out_)}) {
    if (const auto old = tables_.may_find_older() ? stamp_beside(rows) : std::nullopt)
      tables_.inherit_from(*old);
  }
  if (has_content(path_)) keep_rows(request.resumes);
}

std::string ResultStore::text_at(const fs::path& path) const {
  return read_quietly(*session_, fs::absolute(path).generic_string());
}

std::optional<Stamp> ResultStore::stamp_beside(const fs::path& rows) const {
  const fs::path path = stamp_path_of(rows);
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return std::nullopt;
  return read_stamp(path.generic_string(), text_at(path));
}

bool ResultStore::replaces_finished_sweep(bool resumes) const {
  const std::optional<Stamp> old = stamp_beside(out_);
  if (!old || !old->is_finished) return false;
  if (resumes &&
      (!has_content(unfinished_path_of(out_)) || changes_since(*old, stamp_, *session_).empty()))
    return false;
  if (has_columns_of(*old, Table(out_.generic_string(), text_at(out_)))) return true;
  throw Error(fmt::format(
      "{} does not have the columns that its sweep wrote, so it is not replaced; move it, or give "
      "another --out",
      out_.generic_string()));
}

void ResultStore::keep_rows(bool resumes) {
  const std::optional<Stamp> old = stamp_beside(path_);
  if (old) {
    if (const std::string changes = changes_since(*old, stamp_, *session_); !changes.empty()) {
      throw Error(fmt::format(
          "{0} holds {1} sweep with other sources or settings ({2}); remove it to start again, or "
          "remove {3} and give --resume to keep its rows anyway",
          path_.generic_string(), old->is_finished ? "a" : "an unfinished", changes,
          stamp_path_of(path_).generic_string()));
    }
    stamp_.inputs = old->inputs;
    saved_stamp_ = text_at(stamp_path_of(path_));
  } else if (!resumes) {
    throw Error(fmt::format(
        "{} is not known to be a sweep's, since there is no {}, so it is not replaced; move it, or "
        "give another --out, or give --resume to add to its rows",
        path_.generic_string(), stamp_path_of(path_).generic_string()));
  } else {
    caveat_ = "--resume takes it on trust that they had the same sources and settings\n";
  }
  const bool is_version_1 = old && old->version == 1;
  Table table(path_.generic_string(), text_at(path_));
  // Without a stamp, only their order tells parameters from metrics.
  if (old) table.put_first(results_->key_columns());
  results_->read(table, is_version_1);
  tables_.resume(old);
  if (old && tables_.counts() != old->tables) save();  // Or the dropped rows would seem lost.
  if (!is_version_1) return;
  caveat_ = "they are of version 1, which recorded neither failed goals nor files read in a run\n";
  has_changed_ = true;  // The new stamp must not describe the old columns.
}

std::optional<std::string> ResultStore::add(std::size_t run, const Outcome& outcome) {
  for (const auto& [name, digest] : outcome.inputs) {
    if (const auto found = sources_.find(name); found != sources_.end() && found->second != digest)
      return name;
  }
  for (const auto& [name, digest] : outcome.peer_files) {
    if (has_input(name) && !is_written(name) && stamp_.inputs.at(name) != digest) return name;
  }
  if (auto different = add_inputs(stamp_, outcome.inputs, *session_)) return different;
  // The stamp lists a table before it has rows, so that a sweep that is killed still knows its own.
  const auto list_table = [&] {
    has_changed_ = true;
    if (!is_stream_) save();
  };
  if (outcome.rows) tables_.add(run, *outcome.rows, list_table);
  results_->add(run, outcome);
  has_changed_ = true;
  return std::nullopt;
}

void ResultStore::expect(const std::vector<cli::Input>& inputs) {
  for (const auto& [name, digest] : inputs) stamp_.inputs.emplace(name, digest);
}

void ResultStore::mark_written(const std::string& name) { stamp_.inputs[name] = written_mark; }

bool ResultStore::is_written(const std::string& name) const {
  const auto found = stamp_.inputs.find(name);
  return found != stamp_.inputs.end() && found->second == written_mark;
}

bool ResultStore::has_input(const std::string& name) const { return stamp_.inputs.contains(name); }

bool ResultStore::is_as_expected(const std::string& name) const {
  return cli::is_same_here({name, stamp_.inputs.at(name)}, *session_);
}

// Both are written before either is replaced, so that a full disk cannot part them.
void ResultStore::save() {
  std::optional<data::Draft> rows;
  std::optional<data::Draft> stamp;
  if (std::exchange(has_changed_, false)) rows.emplace(path_).write(results_->csv());
  stamp_.tables = tables_.counts();
  const std::string text = stamp_text(stamp_);
  if (!is_stream_ && (rows || can_resume()) && text != saved_stamp_)
    stamp.emplace(stamp_path_of(path_)).write(text);
  if (rows) rows->commit();
  std::error_code ignored;
  if (path_ != out_ && fs::exists(out_, ignored))
    fs::permissions(path_, fs::status(out_, ignored).permissions(), ignored);
  if (!stamp) return;
  stamp->commit();
  saved_stamp_ = text;
}

void ResultStore::save_soon() {
  constexpr int work_per_saving = 20;
  const Clock::time_point start = Clock::now();
  if (!has_changed_ || start < next_save_ || is_stream_) return;
  save();
  next_save_ = start + work_per_saving * (Clock::now() - start);
}

void ResultStore::close(bool is_finished) {
  if (is_finished) {
    if (!is_stream_ && !tables_.counts().empty()) save();  // Sorting takes a while, and may fail.
    tables_.finish();
  }
  stamp_.is_finished = is_finished;
  if (!is_finished || path_ == out_ || !(has_changed_ || can_resume())) return save();
  const fs::path unfinished = std::exchange(path_, out_);
  has_changed_ = true;
  saved_stamp_.clear();
  save();
  std::error_code ignored;
  for (const fs::path& path : {unfinished, stamp_path_of(unfinished)}) fs::remove(path, ignored);
}

}  // namespace conatus::engine::sweeps
