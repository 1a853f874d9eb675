#include "tools/run/saver.h"

#include <fmt/format.h>

#include "stdlib/data/files.h"

namespace conatus::engine::cli {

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
    const std::filesystem::path trace = data::real_path(request.trace);
    for (const std::filesystem::path& each : {request.saved, request.restored}) {
      if (!each.empty() && data::real_path(each) == trace)
        throw Error("--trace: it would overwrite the snapshot " + each.string());
    }
  });
}

Saver::Saver(Session& session, const RunRequest& request, Console& console)
    : session_(&session), console_(&console), path_(request.saved) {
  static_cast<void>(session.save());
  if (!data::is_stream(path_)) const data::Draft trial(path_);
  if (request.save_period != never)
    session.system().scheduler().save_every(request.save_period, [this] { save_on_the_way(); });
}

void Saver::save() {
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
