// Artifacts that are written in Java, as classes like any in C++. Artifacts.java is the other half.
#pragma once

#include <map>
#include <string>

#include "conatus/value.h"

namespace conatus {
struct ArtifactClass;
class ArtifactContext;
}  // namespace conatus

namespace conatus::java {

class Bridge;
class JavaArtifact;

// One system's, by their ids.
class LiveArtifacts {
 public:
  void add(const std::string& id, JavaArtifact& artifact) { by_id_[id] = &artifact; }
  void remove(const std::string& id) { by_id_.erase(id); }

  // Throws Error if it has been disposed of.
  [[nodiscard]] ArtifactContext& context_of(const Value& id) const;
  // Gives 0 for what is no id.
  [[nodiscard]] Value describe(const Value& id) const;
  // Commits, signals and internal operations, from any of Java's threads.
  void apply(const Value& effects) const;

 private:
  std::map<std::string, JavaArtifact*> by_id_;
};

// `operations` are as ArtifactSurvey.java lists them.
[[nodiscard]] ArtifactClass artifact_class(Bridge& bridge, const std::string& name,
                                           const Value& operations);

}  // namespace conatus::java
