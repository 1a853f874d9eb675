#include "tools/run/saver.h"

#include <fmt/format.h>

#include "stdlib/data/files.h"
#include "tools/command/signals.h"

namespace conatus::engine::cli {
namespace {

// They need not exist. A pipe is no file.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  return !one.empty() && !other.empty() && !data::is_stream(one) &&
         data::real_path(one) == data::real_path(other);
}

}  // namespace

void declare_saving(Options& options, RunRequest& request) {
  options.output("--save", "Write a snapshot at --until, at Ctrl-C or at the end", request.saved);
  options.value("--save-every", "TIME", "Also write it this often, on the run's clock",
                [&](const std::string& text) {
                  request.save_period = from_milliseconds(parse_milliseconds(text));
                  if (request.save_period == Time()) throw Error("expected a time above zero");
                });
  options.needs("--save-every", "--save");
  options.check([&, is_saved = options.presence("--save")] {
    request.system.is_saved = is_saved();
    for (const std::filesystem::path& each : {request.saved, request.restored}) {
      if (is_same_file(each, request.trace))
        throw Error("--trace: it would overwrite the snapshot " + each.generic_string());
    }
  });
}

Saver::Saver(Session& session, const RunRequest& request, Console& console)
    : session_(&session),
      console_(&console),
      path_(request.saved),
      has_saved_(is_same_file(path_, request.restored)) {
  static_cast<void>(session.save());
  if (!data::is_stream(path_)) const data::Draft trial(path_);
  if (request.save_period != never)
    session.system().scheduler().save_every(request.save_period, [this] { save_on_the_way(); });
}

void Saver::save() {
  std::optional<NoDeadline> patience;  // A large run takes long, and a pipe may take for ever.
  if (!data::is_stream(path_)) patience.emplace();
  data::replace_file(path_, session_->save());
  has_saved_ = true;
}

// The cause may pass, and the run is worth more than its snapshot.
void Saver::save_on_the_way() {
  if (session_->system().is_replaying()) return;  // The file has a later moment.
  try {
    save();
  } catch (const Error& error) {
    if (std::exchange(last_problem_, error.what()) != error.what())
      console_->reported(
          syntax::warning({}, last_problem_, "the run goes on, and tries again later"));
  }
}

bool Saver::save_at_end() {
  // A run that has failed is of no use to go on from, and an earlier moment of it is.
  if (has_saved_ && session_->system().exit_status() != 0) return true;
  console_->flush();
  return console_->attempt([&] { save(); });
}

}  // namespace conatus::engine::cli
