#include "stdlib/data/files.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "conatus/value.h"
#include "runtime/platform/process.h"
#include "runtime/platform/signals.h"

namespace conatus::data {

namespace fs = std::filesystem;

fs::path followed(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int count = 0; count < most_links; ++count) {
    if (!fs::is_symlink(path, ignored) || platform::descriptor_named(path)) break;
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

fs::path real_path(const fs::path& path) {
  std::error_code problem;
  const fs::path whole = fs::absolute(path, problem);
  const fs::path real = fs::weakly_canonical(whole, problem);
  return problem ? whole.lexically_normal() : real;
}

bool is_stream(const fs::path& path) {
  if (platform::is_reserved_name(path)) return true;
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(followed(path), ignored);
  return fs::exists(status) && !fs::is_regular_file(status);
}

Draft::Draft(fs::path path, Kind kind)
    : path_(std::move(path)), kind_(kind), target_(followed(path_)) {
  try {
    if (is_stream(target_)) {
      file_ = platform::File::open_stream(target_);
    } else {
      create();
    }
  } catch (const std::system_error& error) {
    fail(error.code());
  }
}

Draft::~Draft() { discard(); }

void Draft::create() {
  constexpr std::size_t longest_stem = 200;
  has_old_file_ = fs::exists(target_);
  const bool is_in_place = kind_ == Kind::log && !has_old_file_;
  std::string stem = target_.filename().string();
  // By whole characters, since Windows has no name for a part of one.
  for (bool is_split = false; stem.size() > longest_stem || (is_split && !stem.empty());
       stem.pop_back())
    is_split = (static_cast<unsigned char>(stem.back()) & 0xC0U) == 0x80U;
  for (std::int64_t number = platform::process_id();; ++number) {
    fs::path name =
        is_in_place ? target_ : target_.parent_path() / fmt::format("{}.{}.part", stem, number);
    if (auto made = platform::File::create(name, has_old_file_ ? &target_ : nullptr)) {
      file_ = std::move(*made);
      draft_ = std::move(name);
      return;
    }
    if (is_in_place) fail(std::make_error_code(std::errc::file_exists));
  }
}

void Draft::write(std::string_view text) {
  std::string_view rest = text;
  const std::error_code problem = platform::write_all(file_.descriptor(), rest);
  text.remove_suffix(rest.size());
  if (const std::size_t end = text.rfind('\n'); end != std::string_view::npos)
    whole_bytes_ = bytes_ + end + 1;
  bytes_ += text.size();
  if (!problem) return;
  std::error_code is_uncut;
  if (!draft_.empty()) fs::resize_file(draft_, whole_bytes_, is_uncut);
  if (is_uncut) whole_bytes_ = 0;
  fail(problem);
}

void Draft::commit() {
  try {
    // Otherwise a power cut could leave neither the old text nor the new.
    if (has_old_file_) file_.sync();
    file_.close();
  } catch (const std::system_error& error) {
    fail(error.code());
  }
  if (draft_.empty() || draft_ == target_) return draft_.clear();
  if (const std::error_code problem = platform::rename_over(draft_, target_)) fail(problem);
  draft_.clear();
}

void Draft::discard() {
  file_ = platform::File();
  if (draft_.empty() || (kind_ == Kind::log && whole_bytes_ > 0)) return;
  std::error_code ignored;
  fs::remove(draft_, ignored);
  draft_.clear();
}

void Draft::fail(std::error_code cause) {
  discard();
  std::string message = fmt::format("cannot write {}: {}", path_.generic_string(), cause.message());
  if (has_old_file_ && !draft_.empty())
    message += "; the old file stays, and the new lines are in " + draft_.generic_string();
  throw Error(message);
}

void replace_file(const fs::path& path, std::string_view text) {
  std::optional<platform::BlockedSignals> held;  // So that Ctrl-C leaves no draft behind.
  if (!is_stream(path)) held.emplace();          // A pipe may keep it waiting for ever.
  Draft draft(path);
  draft.write(text);
  draft.commit();
}

}  // namespace conatus::data
