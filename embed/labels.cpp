#include "embed/labels.h"

#include <filesystem>

#include "runtime/term/term_writer.h"
#include "runtime/term/text.h"

namespace conatus::engine {

std::string role_of(const Agent& agent) {
  const syntax::SourceFile* file = agent.program().file;
  return file != nullptr ? std::filesystem::path(file->name()).stem().string() : "agent";
}

std::string source_within(const Term& term, std::size_t bytes) {
  const Limits limits = {.text = bytes};
  try {
    const meter::Scope unpaid(limits);
    return to_string(term, Style::source);
  } catch (const LimitError&) {
    const Limits roomy = {.text = UINT64_MAX};
    const meter::Scope unpaid(roomy);
    std::string text;
    TermWriter(text, Style::source).print_start(term, bytes);
    // Its last character may not be whole.
    text.resize(std::min(text.size(), bytes));
    return std::string(characters(text, 0, std::max<std::size_t>(character_count(text), 1) - 1)) +
           "…";
  }
}

}  // namespace conatus::engine
