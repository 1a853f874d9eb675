#include "stdlib/space/labels.h"

#include <algorithm>

namespace conatus::space {
namespace {

constexpr std::size_t bytes_per_label = 400;

bool is_ground_value(const Value& value) {
  if (value.kind() == Value::Kind::list && value.tail() != nullptr) return false;
  if (value.kind() == Value::Kind::literal || value.kind() == Value::Kind::list)
    return std::ranges::all_of(value.items(), is_ground_value);
  return value.kind() == Value::Kind::number || value.kind() == Value::Kind::string;
}

// An atom, which is the usual case, is its own text, and any other term starts with a zero byte.
std::string text_of_label(const Value& term) {
  const bool is_atom = term.kind() == Value::Kind::literal && term.is(term.text(), 0);
  return is_atom ? term.text() : '\0' + term.to_source();
}

// The namespace and annotations of an atom do not count, so that a module may publish one.
absl::string_view text_of_label(View term, std::string& written) {
  if (const std::string_view name = term.atom(); !name.empty()) return {name.data(), name.size()};
  return written = text_of_label(term.to_value());
}

}  // namespace

std::optional<Label> Labels::find(View term) const {
  std::string written;
  const auto found = known_.find(text_of_label(term, written));
  return found != known_.end() ? std::optional(found->second) : std::nullopt;
}

Label Labels::add(View term) {
  std::string written;
  const absl::string_view text = text_of_label(term, written);
  if (const auto found = known_.find(text); found != known_.end()) return found->second;
  const std::scoped_lock lock(mutex_);
  if (const auto found = fresh_.find(text); found != fresh_.end()) return found->second;
  Value value = written.empty() ? Value(Atom{std::string(text)}) : term.to_value();
  if (!is_ground_value(value))
    throw Error("a published value cannot hold a variable, a plan or an object: " +
                value.to_string());
  const std::size_t bytes = bytes_ + bytes_per_label + (2 * text.size());
  if (bytes > charged_bytes_) memory_.add(bytes - charged_bytes_);
  charged_bytes_ = std::max(charged_bytes_, bytes_ = bytes);
  if (free_.empty()) free_.push_back(next_++);
  const Label label = free_.back();
  free_.pop_back();
  fresh_terms_.emplace_back(label, std::move(value));
  return fresh_[text] = label;
}

void Labels::commit() {
  terms_.resize(next_, 0);
  for (auto& [label, term] : fresh_terms_) terms_[label] = std::move(term);
  fresh_terms_.clear();
  known_.merge(fresh_);
}

bool Labels::is_crowded() const {
  constexpr std::size_t few = 1000;
  return known_.size() > (2 * kept_) + few;
}

void Labels::keep_only(const std::vector<bool>& is_used) {
  known_.clear();
  free_.clear();
  bytes_ = 0;
  for (Label label = 0; label < terms_.size(); ++label) {
    if (!is_used[label]) terms_[label] = 0;
    if (terms_[label].kind() == Value::Kind::number) {
      free_.push_back(label);
      continue;
    }
    const std::string text = text_of_label(terms_[label]);
    known_[text] = label;
    bytes_ += bytes_per_label + (2 * text.size());
  }
  kept_ = known_.size();
}

// A label that is known early matches nothing until a value has it, so committing changes nothing.
void Labels::archive(Archive& state) {
  commit();
  state(terms_);
  if (!state.is_restoring()) return;
  next_ = static_cast<Label>(terms_.size());
  keep_only(std::vector(terms_.size(), true));
}

}  // namespace conatus::space
