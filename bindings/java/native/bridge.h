// One system's connection to its Java. Each side sends the other a message, and gets a reply.
#pragma once

#include <jni.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "bindings/java/native/artifacts.h"
#include "bindings/java/native/compilation.h"
#include "bindings/java/native/wire.h"

namespace conatus::java {

class Bridge final : public ObjectTable, public std::enable_shared_from_this<Bridge> {
 public:
  Bridge(binding::Host& host, const binding::Project& project)
      : host_(&host), compilation_(project), may_open_windows_(project.may_open_windows) {}
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;
  ~Bridge();

  [[nodiscard]] binding::Host& host() const { return *host_; }
  [[nodiscard]] const Compilation& compilation() const { return compilation_; }
  [[nodiscard]] LiveArtifacts& artifacts() { return artifacts_; }
  [[nodiscard]] bool is_open() const { return class_ != nullptr && !is_closed_; }

  // Dispatcher.java lists the messages. The first one starts the JVM. They throw Error.
  Value call(const Writer& message);
  Value call(const Value& message) { return call(Writer(this).term(message)); }
  // For ActionCall.java. The objects that it names must be alive. The reply lasts until the next.
  [[nodiscard]] Reader call_class(const Writer& call);
  void take_news();
  void close();

  // A ticket names a completion that Java is to end. Those that Java picks are negative.
  [[nodiscard]] double keep(Completion completion);
  void keep(double ticket, Completion completion);
  [[nodiscard]] Completion take(double ticket);

  [[nodiscard]] Value object_for(std::int32_t number) override;
  [[nodiscard]] std::int32_t number_of(const Value& object) const override;

 private:
  class Handle;

  void open();
  void prepare();
  [[nodiscard]] Reader exchange(jmethodID method, const Writer& message);
  jint share(std::string_view bytes);
  void make_room(std::size_t size);
  void release_objects();
  // Engine.java's native methods.
  static jobject JNICALL shared_memory(JNIEnv* jni, jclass owner, jlong self, jint size);
  static jint JNICALL answer(JNIEnv* jni, jclass owner, jlong self, jint size);
  static void JNICALL announce(JNIEnv* jni, jclass owner, jlong self);

  binding::Host* host_;
  Compilation compilation_;
  bool may_open_windows_;
  jclass class_ = nullptr;
  // Holds each message and each reply. A side reads it all before it acts, so calls can nest.
  std::vector<char> shared_;
  jmethodID receive_ = nullptr;
  jmethodID receive_call_ = nullptr;
  jmethodID describe_ = nullptr;
  bool is_closed_ = false;
  std::atomic<bool> has_news_ = false;
  std::map<double, Completion> completions_;
  double last_ticket_ = 0;
  LiveArtifacts artifacts_;

  std::map<std::int32_t, std::weak_ptr<Handle>> handles_;
  std::mutex releasing_;
  std::vector<Value> released_;  // Each one's number, and how often Java has sent it.
  std::atomic<bool> has_released_ = false;
};

}  // namespace conatus::java
