#include "bindings/java/native/bridge.h"

#include <algorithm>
#include <array>

#include "bindings/java/native/jvm.h"
#include "bindings/java/native/requests.h"

namespace conatus::java {

constexpr std::size_t buffer_size = 16384;

// Java keeps the object until this has gone.
class Bridge::Handle final : public binding::Object {
 public:
  Handle(const std::shared_ptr<Bridge>& owner, std::int32_t its_number)
      : bridge(owner), number(its_number) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory.
  ~Handle() override {
    const std::shared_ptr<Bridge> owner = bridge.lock();
    if (!owner) return;
    const std::scoped_lock lock(owner->releasing_);
    owner->released_.emplace_back(number);
    owner->released_.emplace_back(receipts);
    owner->has_released_ = true;
  }

  [[nodiscard]] std::string to_string() const override {
    const std::shared_ptr<Bridge> owner = bridge.lock();
    if (!owner) return "<object>";
    JNIEnv& jni = jvm::interface();
    jobject text = jni.CallStaticObjectMethod(owner->class_, owner->describe_, number);
    jvm::check(jni);
    return jvm::take_bytes(jni, text);
  }

  std::weak_ptr<Bridge> bridge;
  std::int32_t number;
  double receipts = 0;
};

Bridge::~Bridge() {
  if (class_ == nullptr) return;
  jvm::interface().DeleteGlobalRef(buffer_);
  jvm::interface().DeleteGlobalRef(class_);
}

void Bridge::open() {
  jvm::start(compilation_.jdk(), compilation_.jar(), may_open_windows_);
  JNIEnv& jni = jvm::interface();
  jni.PushLocalFrame(8);
  const std::shared_ptr<void> pop(nullptr, [&](void* /*none*/) { jni.PopLocalFrame(nullptr); });

  // Each system has a class loader of its own, so that static fields start afresh.
  std::string class_path =
      compilation_.jar().string() + '\0' + compilation_.folder().string() + "/classes";
  for (const Value entries = compilation_.class_path(); const Value& each : entries.items())
    class_path += '\0' + each.text();
  for (const std::filesystem::path& each : compilation_.inputs().resources)
    class_path += '\0' + each.string();
  jclass loader = jni.FindClass("conatus/loader/ProjectLoader");
  jvm::check(jni);
  jobject loaded = jni.CallStaticObjectMethod(
      loader, jni.GetStaticMethodID(loader, "loadEngine", "([B)Ljava/lang/Class;"),
      jvm::to_array(jni, class_path));
  jvm::check(jni);
  buffer_ =
      static_cast<jbyteArray>(jni.NewGlobalRef(jvm::to_array(jni, std::string(buffer_size, '\0'))));
  class_ = static_cast<jclass>(jni.NewGlobalRef(loaded));

  const auto native = [](const char* name, const char* type, auto* function) {
    return JNINativeMethod{const_cast<char*>(name), const_cast<char*>(type),
                           reinterpret_cast<void*>(function)};
  };
  const std::array natives = {native("request", "(J[B)[B", &answer),
                              native("announce", "(J)V", &announce)};
  jni.RegisterNatives(class_, natives.data(), natives.size());
  receive_ = jni.GetStaticMethodID(class_, "receive", "([B)I");
  describe_ = jni.GetStaticMethodID(class_, "describe", "(I)[B");
  jvm::check(jni);
  jni.CallStaticVoidMethod(class_, jni.GetStaticMethodID(class_, "connect", "(J)V"),
                           reinterpret_cast<jlong>(this));
  jvm::check(jni);
  World& world = host_->world();
  call(literal("open", compilation_.manifest(), host_->has_virtual_clock(), world.random(),
               world.is_traced()));
}

Value Bridge::call(const Writer& message) {
  if (is_closed_) throw Error("the run has ended, and its Java with it");
  if (class_ == nullptr) open();
  Value answer = exchange(message.bytes());
  // Not before, since the message may have named one of them.
  if (has_released_.load(std::memory_order_relaxed)) release_objects();
  return answer;
}

// Each side reads all of a term before it acts, so calls that nest can share the buffer.
Value Bridge::exchange(std::string_view message) {
  JNIEnv& jni = jvm::interface();
  const bool is_long = message.size() > buffer_size;
  jbyteArray array = is_long ? jvm::to_array(jni, message) : buffer_;
  if (!is_long) jvm::write(jni, array, message);
  const auto size = static_cast<std::size_t>(jni.CallStaticIntMethod(class_, receive_, array));
  jvm::check(jni);
  if (size > std::max(message.size(), buffer_size)) {
    jobject whole =
        jni.GetStaticObjectField(class_, jni.GetStaticFieldID(class_, "longReply", "[B"));
    reply_ = jvm::take_bytes(jni, whole);
  } else {
    jvm::read(jni, array, size, reply_);
  }
  if (is_long) jni.DeleteLocalRef(array);
  return read_term(reply_, this);
}

void Bridge::take_news() {
  if (has_news_.exchange(false) && is_open()) call(Writer().structure("news", 0));
}

void Bridge::close() {
  if (!is_open()) return;
  const std::shared_ptr<void> finish(nullptr, [&](void* /*none*/) { is_closed_ = true; });
  call(literal("close"));
}

double Bridge::keep(Completion completion) {
  keep(++last_ticket_, std::move(completion));
  return last_ticket_;
}

void Bridge::keep(double ticket, Completion completion) {
  completions_.emplace(ticket, std::move(completion));
}

Completion Bridge::take(double ticket) {
  auto entry = completions_.extract(ticket);
  if (!entry) throw Error("that action has ended already");
  return std::move(entry.mapped());
}

Value Bridge::object_for(std::int32_t number) {
  std::weak_ptr<Handle>& known = handles_[number];
  std::shared_ptr<Handle> handle = known.lock();
  if (!handle) known = handle = std::make_shared<Handle>(shared_from_this(), number);
  ++handle->receipts;
  return std::shared_ptr<binding::Object>(std::move(handle));
}

std::int32_t Bridge::number_of(const Value& object) const {
  const auto handle = std::dynamic_pointer_cast<Handle>(object.object<binding::Object>());
  if (!handle || handle->bridge.lock().get() != this)
    throw Error("Java cannot be given an object that is not its own");
  return handle->number;
}

void Bridge::release_objects() {
  constexpr std::size_t worth_a_call = 128;
  std::vector<Value> released;
  {
    const std::scoped_lock lock(releasing_);
    has_released_ = false;
    if (released_.size() < worth_a_call || is_closed_) return;
    released.swap(released_);
  }
  for (std::size_t index = 0; index < released.size(); index += 2) {
    const auto found = handles_.find(static_cast<std::int32_t>(released[index].number()));
    if (found != handles_.end() && found->second.expired()) handles_.erase(found);
  }
  call(literal("release", released));
}

// No exception may pass through Java's frames.
jbyteArray Bridge::answer(JNIEnv* jni, jclass /*owner*/, jlong self, jbyteArray request) {
  Bridge& bridge = *reinterpret_cast<Bridge*>(self);  // NOLINT(performance-no-int-to-ptr)
  Writer reply(&bridge);
  try {
    const Value result = carry_out(bridge, read_term(jvm::take_bytes(*jni, request), &bridge));
    return jvm::to_array(*jni, reply.term(result).bytes());
  } catch (const std::exception& error) {
    reply.error(error.what());
  } catch (...) {
    reply.error("the run was interrupted");
  }
  return jvm::to_array(*jni, reply.bytes());
}

void Bridge::announce(JNIEnv* /*jni*/, jclass /*owner*/, jlong self) {
  Bridge& bridge = *reinterpret_cast<Bridge*>(self);  // NOLINT(performance-no-int-to-ptr)
  bridge.has_news_ = true;
  bridge.host_->announce();
}

}  // namespace conatus::java
