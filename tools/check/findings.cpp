#include "tools/check/findings.h"

#include "stdlib/data/files.h"

namespace conatus::engine::check {

std::string identity_of(const std::filesystem::path& path) {
  return data::real_path(path).generic_string();
}

Findings::Place Findings::place_of(Check check, syntax::Span span) {
  const auto [entry, is_new] = identities_.try_emplace(span.file);
  if (is_new && span.file != nullptr)
    entry->second = span.file->path().empty() ? span.file->name() : identity_of(span.file->path());
  return {entry->second, span.begin, check};
}

void Findings::add(Check check, syntax::Diagnostic diagnostic) {
  const syntax::SourceFile* file = diagnostic.span.file;
  const bool is_from_loader = check == Check::load || check == Check::needs_java;
  if (!is_from_loader && (file == nullptr || file->path().empty())) return;
  const std::pair key(place_of(check, diagnostic.span), is_from_loader ? diagnostic.message : "");
  if (!found_.contains(key)) found_[key] = std::move(diagnostic);
}

void Findings::excuse(Check check, syntax::Span span) { excused_.insert(place_of(check, span)); }

void Findings::silence(Check check, syntax::Span span) {
  silenced_[{std::get<0>(place_of(check, span)), check}].add(
      boost::icl::interval<std::uint32_t>::closed(span.begin, span.end));
}

bool Findings::is_shown(const Place& place) const {
  const auto spans = silenced_.find({std::get<0>(place), std::get<2>(place)});
  return !excused_.contains(place) &&
         (spans == silenced_.end() || !boost::icl::contains(spans->second, std::get<1>(place)));
}

std::vector<Finding> Findings::take() {
  // A typo between one writer and one reader is said once, where the program goes wrong.
  for (const auto& [key, diagnostic] : found_) {
    if (std::get<2>(key.first) != Check::unknown_belief || !is_shown(key.first)) continue;
    for (const syntax::Mark& meant : diagnostic.marks) excuse(Check::unused_belief, meant.span);
  }
  std::vector<Finding> findings;
  for (auto& [key, diagnostic] : found_) {
    const Place& place = key.first;
    const Check check = std::get<2>(place);
    // No comment makes a program load.
    const bool is_fatal = check == Check::load && diagnostic.severity == syntax::Severity::error;
    if (is_fatal || is_shown(place)) findings.push_back({name_of(check), std::move(diagnostic)});
  }
  found_.clear();
  return findings;
}

}  // namespace conatus::engine::check
