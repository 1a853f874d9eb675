// --watch: reloads the agents' sources when they are edited.
#pragma once

#include <atomic>
#include <thread>

#include "embed/session.h"
#include "tools/viewer/live_view.h"

namespace conatus::engine::cli {

class SourceWatcher final : public syntax::FileWatcher {
 public:
  // For a session that has started. `view` may be null, and otherwise says when to reload.
  SourceWatcher(Session& session, viewer::LiveView* view);
  ~SourceWatcher() override;

  void reading(const std::filesystem::path& path) override;
  void listing(const std::filesystem::path& /*folder*/, std::string_view /*pattern*/,
               std::span<const std::filesystem::path> /*files*/) override {}
  void wrote(const std::filesystem::path& /*path*/) override {}

 private:
  enum class Edit : std::uint8_t { none, made, emptied };

  void add(const std::filesystem::path& path);
  // On its own thread.
  void watch(const std::stop_token& stop);
  [[nodiscard]] Edit look_for_edits();
  void request_reload();
  void reload_sources();

  Session* session_;
  viewer::LiveView* view_;
  std::mutex mutex_;
  std::map<std::filesystem::path, std::optional<platform::FileVersion>> versions_;
  std::atomic<bool> is_reload_due_ = false;
  std::atomic<bool> is_reloading_ = false;
  std::jthread thread_;
};

}  // namespace conatus::engine::cli
