#include "tools/run/source_watcher.h"

#include <fmt/format.h>

#include <thread>

#include "runtime/system/reload.h"

namespace conatus::engine::cli {

SourceWatcher::SourceWatcher(Session& session, viewer::LiveView* view)
    : session_(&session), view_(view) {
  for (const syntax::SourceFile& file : session.files()) add(file.path());
  session.system().programs().loader().set_watcher(this);
  session.environment_host().set_news_listener([this] {
    if (is_reload_due_.exchange(false)) reload_sources();
  });
  reload_sources();  // A snapshot may be older than the files.
  thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

SourceWatcher::~SourceWatcher() {
  session_->environment_host().set_news_listener(nullptr);
  session_->system().programs().loader().set_watcher(nullptr);
}

// A run also reads data, but a reload reads only sources.
void SourceWatcher::reading(const std::filesystem::path& path) {
  if (is_reloading_ || path.extension() == ".asl") add(path);
}

void SourceWatcher::add(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  if (!path.empty()) versions_.try_emplace(path, platform::version_of(path));
}

// An editor may empty or rename a file before it writes it, so a reload waits until all is quiet,
// and a file that has been emptied has text again.
void SourceWatcher::watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds pause(100);
  // Under MinGW, a wait on a stop_token may hang.
  for (Edit last = Edit::none;;) {
    std::this_thread::sleep_for(pause);
    if (stop.stop_requested()) return;
    const std::scoped_lock lock(mutex_);
    const Edit edit = look_for_edits();
    if (std::exchange(last, edit) == Edit::made && edit == Edit::none) request_reload();
  }
}

void SourceWatcher::request_reload() {
  if (view_ != nullptr) return view_->request_reload([this] { reload_sources(); });
  is_reload_due_ = true;
  session_->system().clock().announce();
}

SourceWatcher::Edit SourceWatcher::look_for_edits() {
  Edit edit = Edit::none;
  for (auto& [path, known] : versions_) {
    const std::optional<platform::FileVersion> now = platform::version_of(path);
    if (std::exchange(known, now) == now) continue;
    std::error_code ignored;
    edit = std::max(edit, std::filesystem::is_empty(path, ignored) ? Edit::emptied : Edit::made);
  }
  return edit;
}

void SourceWatcher::reload_sources() {
  syntax::Diagnostics diagnostics;
  is_reloading_ = true;
  const std::size_t changed = reload(session_->system(), diagnostics);
  is_reloading_ = false;
  tidy_up(diagnostics);
  std::string summary;
  if (changed > 0) summary = fmt::format("reloaded {} agent{}", changed, changed == 1 ? "" : "s");
  if (syntax::has_errors(diagnostics))
    summary = "nothing was reloaded, so the agents go on as they were";
  if (!summary.empty())
    diagnostics.push_back({.severity = syntax::Severity::note, .message = summary});
  for (const syntax::Diagnostic& each : diagnostics) session_->observer().reported(each);
}

}  // namespace conatus::engine::cli
