#include "tools/check/suggestions.h"

#include <fmt/format.h>

#include <algorithm>

namespace conatus::engine::check {
namespace {

template <typename Predicate>
const Topic* find_topic(const Use& use, const Predicate& holds) {
  for (const Script* script : use.audience) {
    for (const auto& [name, topics] : script->topics) {
      for (const Topic& topic : topics)
        if (topic.subject == subject_of(use.role) && holds(topic)) return &topic;
    }
  }
  return nullptr;
}

// The same, among the topics that have one of these names.
template <typename Predicate>
const Topic* find_topic(const Use& use, const std::set<std::string_view>& names,
                        const Predicate& holds) {
  for (const Script* script : use.audience) {
    for (const std::string_view name : names) {
      const auto named = script->topics.find(name);
      if (named == script->topics.end()) continue;
      for (const Topic& topic : named->second)
        if (topic.subject == subject_of(use.role) && holds(topic)) return &topic;
    }
  }
  return nullptr;
}

bool has_arity_of(const Topic& topic, const Use& use) {
  return topic.literal->children.size() == use.literal->children.size();
}

bool has_space_of(const Topic& topic, const Use& use) {
  return spaces_meet(space_of(*topic.literal), space_of(*use.literal));
}

// Leaves out the topic that `use` is about.
const Topic* find_namesake(const Use& use, Roles wanted) {
  return find_topic(use, {use.name()}, [&](const Topic& topic) {
    if ((topic.roles & wanted) == 0) return false;
    if (topic.literal->negated != use.literal->negated) return false;
    return !has_space_of(topic, use) || !has_arity_of(topic, use);
  });
}

void offer(const Topic& topic, Roles wanted, syntax::Diagnostic& diagnostic) {
  const std::string name = indicator_of(*topic.literal);
  diagnostic.help.push_back(fmt::format("did you mean {}?", name));
  const auto other = std::ranges::find_if(
      topic.uses, [&](const Use* each) { return (wanted & roles(each->role)) != 0; });
  diagnostic.marks.push_back({(other != topic.uses.end() ? *other : topic.uses[0])->span, name});
}

// The name is right, but this alone has another number of arguments.
bool explain_as_miscount(const Model& model, const Use& use, Roles wanted,
                         syntax::Diagnostic& diagnostic) {
  const bool may_be_percept = subject_of(use.role) == Subject::belief && model.may_perceive(use) &&
                              model.outside.words.empty();
  const bool is_needed = use.role == Role::goal_posted || use.role == Role::belief_tested ||
                         use.role == Role::belief_read;
  const std::vector<const Topic*> own = topics_for(use);
  if (may_be_percept || !is_needed || use.is_optional || model.outside.words.contains(use.name()) ||
      std::ranges::any_of(own, [](const Topic* topic) { return topic->uses.size() > 1; })) {
    return false;
  }
  const Topic* namesake = find_namesake(use, wanted);
  if (namesake == nullptr || !has_space_of(*namesake, use)) return false;
  offer(*namesake, wanted, diagnostic);
  return true;
}

}  // namespace

bool explain_as_typo(const Model& model, const Use& use, Roles wanted,
                     syntax::Diagnostic& diagnostic) {
  const std::string& name = use.name();
  if (!model.is_stray(name)) return explain_as_miscount(model, use, wanted, diagnostic);
  // Short names are often one letter apart by chance. That matters if percepts cannot be known.
  const std::size_t shortest = model.has_environment && model.outside.words.empty() ? 4 : 2;
  const auto is_near = [&](std::string_view other) {
    return std::max(name.size(), other.size()) >= shortest && is_typo_of(name, other);
  };
  const Topic* intended = find_topic(use, model.names.typos_of(name), [&](const Topic& topic) {
    const std::string& other = topic.literal->text;
    return is_near(other) && has_arity_of(topic, use) && has_space_of(topic, use) &&
           ((topic.roles & wanted) != 0 || !model.is_stray(other));
  });
  if (intended != nullptr) {
    offer(*intended, wanted, diagnostic);
    return true;
  }
  // Other code may take an action or give a percept that the project names nowhere else.
  if (use.role == Role::belief_added || use.role == Role::rule) return false;
  const auto word = std::ranges::find_if(model.outside.quoted, [&](const std::string& other) {
    return other.size() > 2 && is_near(other);
  });
  if (word == model.outside.quoted.end()) return false;
  diagnostic.help.push_back(fmt::format("did you mean {}, which the code beside it names?", *word));
  return true;
}

void suggest(const Model& model, const Use& use, Roles wanted, bool search_all,
             syntax::Diagnostic& diagnostic) {
  if (const Topic* namesake = find_namesake(use, wanted))
    return offer(*namesake, wanted, diagnostic);
  if (!search_all) return (void)explain_as_typo(model, use, wanted, diagnostic);
  const auto fits = [&](const Topic& topic) {
    return (topic.roles & wanted) != 0 && has_space_of(topic, use);
  };
  std::vector<std::string> names;
  find_topic(use, [&](const Topic& topic) {
    if (fits(topic)) names.push_back(topic.literal->text);
    return false;
  });
  const std::optional<std::string> nearest = syntax::nearest_name(use.name(), names);
  if (!nearest) return (void)explain_as_typo(model, use, wanted, diagnostic);
  const auto is_nearest = [&](const Topic& topic) {
    return fits(topic) && topic.literal->text == *nearest;
  };
  const Topic* best = find_topic(
      use, [&](const Topic& topic) { return is_nearest(topic) && has_arity_of(topic, use); });
  offer(best != nullptr ? *best : *find_topic(use, is_nearest), wanted, diagnostic);
}

}  // namespace conatus::engine::check
