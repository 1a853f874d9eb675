// --save and --save-every.
#pragma once

#include "tools/command/console.h"
#include "tools/run/run_request.h"

namespace conatus::engine::cli {

void declare_saving(Options& options, RunRequest& request);

class Saver {
 public:
  // Throws Error if the run cannot be saved, so that nobody learns that only at its end.
  Saver(Session& session, const RunRequest& request, Console& console);
  Saver(const Saver&) = delete;
  Saver& operator=(const Saver&) = delete;
  ~Saver() = default;

  // Gives whether it was saved. If not, it has said why.
  [[nodiscard]] bool save_at_end();

 private:
  void save();
  void save_on_the_way();

  Session* session_;
  Console* console_;
  std::filesystem::path path_;
  std::string last_problem_;
  bool has_saved_;  // The file has an earlier moment of this run.
};

}  // namespace conatus::engine::cli
