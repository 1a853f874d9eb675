#include "tools/sweep/ledger.h"

#include <fmt/format.h>

#include "stdlib/data/files.h"

namespace conatus::engine::sweeps {
namespace {

namespace fs = std::filesystem;

std::string read_quietly(Session& session, const std::string& name) {
  return session.read_file(name, [](const syntax::Diagnostic& /*warning*/) {});
}

}  // namespace

std::string identity_of(const cli::SweepRequest& request, Session& session) {
  std::string facts = fmt::format("{} {}", request.system.until.count(), request.is_strict);
  for (const syntax::SourceFile& file : session.files()) facts += file.text();
  for (const auto& [name, value] : session.parameters().all()) facts += name + value.to_source();
  for (const std::string& variation : request.variations)
    facts += variation.substr(0, variation.find('='));
  const std::optional<syntax::Project>& project = session.project();
  if (project && project->environment && project->environment->text == "world") {
    for (const syntax::Node& argument : project->environment->children)
      facts += read_quietly(session, argument.text);
  }
  return fmt::format("unfinished conatus sweep, version 1: {:016x}\n", stable_hash(facts));
}

Ledger::Ledger(const cli::SweepRequest& request, Session& session, Results& results)
    : results_(&results), out_(request.out), identity_(identity_of(request, session)) {
  std::error_code ignored;
  const bool has_rows = fs::is_regular_file(out_, ignored);
  if (fs::is_directory(out_, ignored))
    throw Error(fmt::format("cannot write {}: it is a folder", out_.string()));
  if (!has_rows && fs::exists(out_, ignored)) return;  // A device or a pipe is written once.
  marker_ = out_.string() + ".unfinished";
  const bool is_unfinished = has_rows && fs::exists(marker_, ignored);
  if (is_unfinished && !request.resumes &&
      read_quietly(session, fs::absolute(marker_)) != identity_) {
    throw Error(
        fmt::format("{} holds an unfinished sweep with other sources or settings; add --resume to "
                    "keep its rows anyway, or remove it to start again",
                    out_.string()));
  }
  if (is_unfinished || (has_rows && request.resumes))
    results.read(out_.string(), read_quietly(session, fs::absolute(out_)));
  if (is_unfinished) return;
  // Finds a bad path now, but spares the old rows until there are new ones.
  data::replace_file(marker_, identity_);
  fs::remove(marker_, ignored);
}

void Ledger::save() {
  if (!std::exchange(has_changed_, false)) return;
  data::replace_file(out_, results_->csv());
  if (!marker_.empty()) data::replace_file(marker_, identity_);
}

void Ledger::save_soon() {
  constexpr int work_per_saving = 20;
  const Clock::time_point start = Clock::now();
  if (start < next_save_ || marker_.empty()) return;
  save();
  next_save_ = start + work_per_saving * (Clock::now() - start);
}

void Ledger::close(bool is_finished) {
  save();
  std::error_code ignored;
  if (is_finished && !marker_.empty()) fs::remove(marker_, ignored);
}

}  // namespace conatus::engine::sweeps
