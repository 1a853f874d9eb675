#include "tools/run/source_watcher.h"

#include <fmt/format.h>

#include <condition_variable>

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

void SourceWatcher::reading(const std::filesystem::path& path) {
  if (path.extension() == ".asl") add(path);
}

void SourceWatcher::add(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  if (!path.empty()) revisions_.try_emplace(path, revision_of(path));
}

// An editor may empty or rename a file before it writes it, so a reload waits until all is quiet.
void SourceWatcher::watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds pause(100);
  std::condition_variable_any alarm;
  std::unique_lock lock(mutex_);
  for (bool was_edited = false;
       !alarm.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });) {
    const bool is_edited = look_for_edits();
    if (std::exchange(was_edited, is_edited) && !is_edited) request_reload();
  }
}

void SourceWatcher::request_reload() {
  if (view_ != nullptr) return view_->request_reload([this] { reload_sources(); });
  is_reload_due_ = true;
  session_->system().clock().announce();
}

bool SourceWatcher::look_for_edits() {
  bool is_edited = false;
  for (auto& [path, known] : revisions_) {
    const Revision now = revision_of(path);
    if (std::exchange(known, now) != now) is_edited = true;
  }
  return is_edited;
}

void SourceWatcher::reload_sources() {
  syntax::Diagnostics diagnostics;
  const std::size_t changed = reload(session_->system(), diagnostics);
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
