// What the ANTLR lexers read.
#pragma once

#include <CharStream.h>
#include <TokenSource.h>

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/source.h"

namespace conatus::engine::syntax {

// The text with each byte outside ASCII replaced by one that stands for its class: a letter, a
// space or neither. ANTLR caches its decisions for ASCII only, and offsets stay byte offsets.
class CharacterStream final : public antlr4::CharStream {
 public:
  explicit CharacterStream(std::string_view text);

  void consume() override { ++offset_; }
  std::size_t LA(ssize_t distance) override;
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return offset_; }
  void seek(std::size_t index) override { offset_ = index; }
  std::size_t size() override { return classes_.size(); }
  [[nodiscard]] std::string getSourceName() const override { return {}; }
  std::string getText(const antlr4::misc::Interval& interval) override;
  [[nodiscard]] std::string toString() const override { return std::string(text_); }

 private:
  std::string_view text_;
  std::string classes_;
  std::size_t offset_ = 0;
};

// ANTLR 4.9 shares its caches between lexers without a lock, so we hold this one.
std::mutex& antlr_mutex();

// The error for the file's first stray bytes that are in a token, and so not in a comment.
[[nodiscard]] std::optional<Diagnostic> stray_bytes_in_tokens(const SourceFile& file,
                                                              antlr4::TokenSource& lexer);

// The characters of a string token. As in Jason, only \n and \" are decoded.
[[nodiscard]] std::string decode_string(std::string_view token);

}  // namespace conatus::engine::syntax
