// The documents that the editor has open, and what is known of them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tools/check/analysis.h"
#include "tools/lsp/client.h"

namespace conatus::engine::lsp {

inline constexpr std::string_view zero_width_space = "\u200B";

struct Document {
  std::filesystem::path path;        // Made up if the document is no file.
  std::string text;                  // As the parser sees it, with "\n" line ends.
  std::string_view line_end;         // The editor's own.
  bool has_byte_order_mark = false;  // If so, the text starts with a space of its length.
  std::int64_t version = 0;
  // Of its whole project, and perhaps of an earlier text. Null until it is first needed.
  std::shared_ptr<const check::Analysis> analysis;
  bool is_analysed = false;
  std::string library;  // The name of the built-in library that it is a copy of, if any.

  // Null if `in` did not reach it.
  [[nodiscard]] const check::FileIndex* index(const check::Analysis& in) const;
};

class Workspace {
 public:
  // `encoding` is for the files that the editor does not have open.
  Workspace(std::vector<std::filesystem::path> plugins, syntax::Encoding encoding)
      : plugins_(std::move(plugins)), encoding_(std::move(encoding)) {}

  void set_client(const Client& client) { client_ = client; }
  [[nodiscard]] const Client& client() const { return client_; }

  // Opens the document if need be.
  void set_text(const std::string& uri, std::string_view text, std::int64_t version);
  void close(const std::string& uri);
  // After a change, since any file may matter to any other.
  void forget_analyses();

  // Null if it is not open.
  [[nodiscard]] Document* find(const std::string& uri);
  // By URI.
  [[nodiscard]] std::map<std::string, Document>& documents() { return documents_; }
  // Of the present texts.
  const check::Analysis& analyse(Document& document);

  // As the editor wrote it, if the file is open. A built-in library is first copied to the user's
  // cache, which any editor can open. Throws Error.
  [[nodiscard]] std::string uri_of(const syntax::SourceFile& file) const;

 private:
  Client client_;
  std::vector<std::filesystem::path> plugins_;
  syntax::Encoding encoding_;
  std::map<std::string, Document> documents_;
  std::size_t untitled_ = 0;
};

}  // namespace conatus::engine::lsp
