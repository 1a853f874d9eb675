// Holds the rows that a run records until the run is known to count.
#pragma once

#include <string>
#include <string_view>

#include "runtime/platform/file.h"
#include "tools/tables/row_batch.h"

namespace conatus::engine::sweeps {

// A temporary file with no name. A run's process writes it, and its parent then reads it. It throws
// Error, but only if it is written to.
class Spool {
 public:
  Spool();
  // The parent's, in a process that has not forked from it.
  explicit Spool(platform::File file) : file_(std::move(file)) {}

  [[nodiscard]] platform::Descriptor descriptor() const { return file_.descriptor(); }
  void write(const tables::RowBatch& batch);
  [[nodiscard]] bool read(tables::RowBatch& batch);
  // The same as bytes, for another rank. They are never empty.
  void write_bytes(std::string_view bytes);
  [[nodiscard]] bool read_bytes(std::string& bytes);

 private:
  platform::File file_;
  std::string unread_;
  std::string problem_;  // Why there is no file.
  bool is_being_read_ = false;
};

}  // namespace conatus::engine::sweeps
