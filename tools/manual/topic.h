// What a declaration says of itself, for the terminal, the reference page and editors.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/native/library.h"
#include "tools/check/analysis.h"

namespace conatus::engine::manual {

enum class TopicKind : std::uint8_t {
  action,
  function,
  environment,
  operation,
  world_action,
  percept
};

struct Topic {
  // docs/extending.md gives the form of `help`.
  Topic(TopicKind its_kind, const Signature& its_signature, std::string_view help);
  Topic(TopicKind its_kind, const check::KnownName& known);

  // Whether it serves only some library's own plans. Lists and completion leave it out.
  [[nodiscard]] bool is_private() const { return summary.starts_with("Private."); }

  TopicKind kind;
  std::string name;
  std::string signature;
  std::string summary;               // One line.
  std::vector<std::string> details;  // Each with its "- ". Lists of topics leave them out.
  std::vector<std::string> example;  // With its output as comments.

 private:
  void read_help(const std::string& text);
};

// Every action and function, by name. A name may be both.
[[nodiscard]] std::vector<Topic> topics_of(const Library& library);

// Each ends in "\n".
[[nodiscard]] std::string as_text(const Topic& topic);
// Without the signature, which a page makes a heading.
[[nodiscard]] std::string as_markdown(const Topic& topic);

[[nodiscard]] std::string code_block(std::string_view code);

}  // namespace conatus::engine::manual
