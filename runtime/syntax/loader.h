// Turns an agent's source into clauses, with every include and directive carried out.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/platform/file.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/resolver.h"
#include "runtime/syntax/source.h"
#include "runtime/syntax/tree.h"
#include "runtime/term/layout.h"

namespace conatus::engine::syntax {

// Receives clauses one at a time, in order, so that a large file is never held as a tree.
using ClauseSink = std::function<void(ClauseKind, Node&&)>;

// Where agent sources and includes are looked for.
struct SearchPath {
  std::filesystem::path base;                  // The project's folder.
  std::vector<std::filesystem::path> folders;  // Its aslSourcePath.
  // Text built into the program, for names that match no file. May be null.
  std::optional<std::string_view> (*built_in)(std::string_view name) = nullptr;
};

struct LoadRequest {
  std::string name;  // As the user wrote it, with or without ".asl".
  Span origin;       // Where it was written; that file's folder is searched first.
};

// Hears of the files that a run depends on, from any thread.
class FileWatcher {
 public:
  FileWatcher() = default;
  FileWatcher(const FileWatcher&) = delete;
  FileWatcher& operator=(const FileWatcher&) = delete;
  virtual ~FileWatcher() = default;

  // Also for a file that is looked for and is not there.
  virtual void reading(const std::filesystem::path& path) = 0;
  // `files` are those that were found under `folder`, with names that match a regular expression.
  virtual void listing(const std::filesystem::path& folder, std::string_view pattern,
                       std::span<const std::filesystem::path> files) = 0;
  virtual void wrote(const std::filesystem::path& path) = 0;
};

struct Inclusion {
  LoadRequest request;
  const SourceFile* file = nullptr;  // Null if it was not found.
};

// The names that a program's local namespaces have been given, by where each is declared.
using LocalNames = std::map<std::string, std::string>;

class Loader {
 public:
  // Every file that is read is kept in `files`.
  explicit Loader(SourceFiles& files) : files_(&files) {}

  void set_search_path(SearchPath search_path) { search_path_ = std::move(search_path); }
  // May be null.
  void set_watcher(FileWatcher* watcher) { watcher_ = watcher; }
  // May be null.
  void set_resolver(Resolver* resolver) { resolver_ = resolver; }
  // As the resolver's.
  bool require(binding::Role role, const std::string& name, Span span, Diagnostics& diagnostics);
  void note_reading(const std::filesystem::path& path) const {
    if (watcher_ != nullptr) watcher_->reading(path);
  }
  void note_listing(const std::filesystem::path& folder, std::string_view pattern,
                    std::span<const std::filesystem::path> files) const {
    if (watcher_ != nullptr) watcher_->listing(folder, pattern, files);
  }
  void note_written(const std::filesystem::path& path) const {
    if (watcher_ != nullptr) watcher_->wrote(path);
  }
  void set_encoding(Encoding encoding) { encoding_ = std::move(encoding); }
  [[nodiscard]] const Encoding& encoding() const { return encoding_; }
  void set_reader(FileReader reader) { reader_ = std::move(reader); }
  [[nodiscard]] const FileReader& reader() const { return reader_; }
  // From now on `name` stands for this text, rather than for any file.
  void define(const std::string& name, std::string_view text, Diagnostics& diagnostics);

  // The file that `request` names, as it is now; null, with an error, if there is none. One that
  // has not been edited is read only once.
  const SourceFile* find(const LoadRequest& request, Diagnostics& diagnostics);
  // Whether what find() gave is still what the disk holds.
  [[nodiscard]] bool is_current(const SourceFile& file);

  // A loader that finds the same files, but reads them afresh into `files`.
  [[nodiscard]] Loader keeping_in(SourceFiles& files) const {
    Loader other(files);
    other.search_path_ = search_path_;
    other.encoding_ = encoding_;
    other.reader_ = reader_;
    other.defined_ = defined_;
    other.watcher_ = watcher_;
    return other;
  }

  // After a file has been written, so that it is read again.
  void forget_files() { read_.clear(); }
  // A file from a snapshot stands for the one on the disk, until that changes or appears.
  void add_restored(const SourceFile& file);
  // Those that differ from one on the disk now give way to it.
  void prefer_disk();
  // Those that stand for a name, rather than having been read.
  [[nodiscard]] std::vector<const SourceFile*> given_files() const;
  // Nothing may point into them any more, and none may be among given_files().
  void free_files(const std::set<const SourceFile*>& files);
  [[nodiscard]] const SearchPath& search_path() const { return search_path_; }

  // Problems are added to `diagnostics`; loading goes on after an error to find more.
  // `into_namespace` is empty for the default one. Gives what was included, at any depth.
  // A local namespace that is not in `local_names` gets a new name, which is added.
  std::vector<Inclusion> load(const SourceFile& file, const std::string& into_namespace,
                              const ClauseSink& sink, LocalNames& local_names,
                              Diagnostics& diagnostics);

 private:
  template <typename>
  friend struct engine::Layout;

  class Reading;

  // Of a file, when it was last read.
  struct DiskState {
    std::optional<platform::FileVersion> version;
    std::size_t hash = 0;  // Zero if it was not there.
    bool is_outdated = false;
  };

  [[nodiscard]] std::vector<std::filesystem::path> folders_for(const LoadRequest& request) const;
  // Nothing if only its content can tell whether it has changed.
  [[nodiscard]] std::optional<platform::FileVersion> version_of(
      const std::filesystem::path& path) const;
  [[nodiscard]] std::optional<std::filesystem::path> find_in_reader(
      std::span<const std::filesystem::path> candidates) const;
  [[nodiscard]] std::size_t hash_on_disk(const SourceFile& file) const;
  [[nodiscard]] const SourceFile* find_restored(std::span<const std::filesystem::path> candidates);
  [[nodiscard]] const SourceFile* find_included(const LoadRequest& request, std::size_t number,
                                                Diagnostics& diagnostics);
  [[nodiscard]] const SourceFile* find_defined(
      std::span<const std::filesystem::path> candidates) const;

  SearchPath search_path_;
  Encoding encoding_;
  FileReader reader_;
  SourceFiles* files_;
  FileWatcher* watcher_ = nullptr;
  Resolver* resolver_ = nullptr;
  std::map<std::filesystem::path, const SourceFile*> read_;
  std::map<const SourceFile*, DiskState> disk_states_;
  std::map<std::filesystem::path, const SourceFile*> defined_;
  std::map<std::filesystem::path, const SourceFile*> restored_;  // By absolute path.
  // While a snapshot's program is compiled: what its includes stood for, in order.
  std::optional<std::vector<const SourceFile*>> replayed_;
  std::size_t local_namespaces_ = 0;
};

}  // namespace conatus::engine::syntax
