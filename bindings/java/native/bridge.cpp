#include "bindings/java/native/bridge.h"

#include <array>
#include <bit>

#include "bindings/java/native/jvm.h"
#include "bindings/java/native/requests.h"

namespace conatus::java {
namespace {

Bridge& bridge_at(jlong address) {
  return *reinterpret_cast<Bridge*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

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
  if (class_ != nullptr) jvm::interface().DeleteGlobalRef(class_);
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
  class_ = static_cast<jclass>(jni.NewGlobalRef(loaded));

  const auto native = [](const char* name, const char* type, auto* function) {
    return JNINativeMethod{const_cast<char*>(name), const_cast<char*>(type),
                           reinterpret_cast<void*>(function)};
  };
  const std::array natives = {native("sharedMemory", "(JI)Ljava/nio/ByteBuffer;", &shared_memory),
                              native("request", "(JI)I", &answer),
                              native("announce", "(J)V", &announce)};
  jni.RegisterNatives(class_, natives.data(), natives.size());
  receive_ = jni.GetStaticMethodID(class_, "receive", "(I)I");
  receive_call_ = jni.GetStaticMethodID(class_, "receiveCall", "(I)I");
  describe_ = jni.GetStaticMethodID(class_, "describe", "(I)[B");
  jvm::check(jni);
  jni.CallStaticVoidMethod(class_, jni.GetStaticMethodID(class_, "connect", "(J)V"),
                           reinterpret_cast<jlong>(this));
  jvm::check(jni);
  World& world = host_->world();
  call(literal("open", compilation_.manifest(), host_->has_virtual_clock(), world.random(),
               world.is_traced()));
}

void Bridge::prepare() {
  if (is_closed_) throw Error("the run has ended, and its Java with it");
  if (class_ == nullptr) open();
}

Value Bridge::call(const Writer& message) {
  prepare();
  Value answer = exchange(receive_, message).term();
  // Not before, since the message may have named one of them.
  release_objects();
  return answer;
}

Reader Bridge::call_class(const Writer& call) {
  prepare();
  release_objects();
  return exchange(receive_call_, call);
}

Reader Bridge::exchange(jmethodID method, const Writer& message) {
  JNIEnv& jni = jvm::interface();
  const jvalue argument = {.i = share(message.bytes())};
  const jint size = jni.CallStaticIntMethodA(class_, method, &argument);
  if (size == 0) jvm::check(jni);  // No reply is empty, and asking every time would be slow.
  return Reader({shared_.data(), static_cast<std::size_t>(size)}, this);
}

jint Bridge::share(std::string_view bytes) {
  make_room(bytes.size());
  return static_cast<jint>(bytes.copy(shared_.data(), bytes.size()));
}

// Java asks for the memory again when it is told a size that is beyond what it has.
void Bridge::make_room(std::size_t size) {
  if (size <= shared_.size()) return;
  if (size > INT32_MAX / 2) throw Error("this is too large to go to or from Java");
  shared_.resize(std::bit_ceil(size));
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
  if (!has_released_.load(std::memory_order_relaxed)) return;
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

// No exception may pass through Java's frames. This gives null instead.
jobject Bridge::shared_memory(JNIEnv* jni, jclass /*owner*/, jlong self, jint size) {
  Bridge& bridge = bridge_at(self);
  try {
    bridge.make_room(static_cast<std::size_t>(size));
  } catch (const std::exception&) {
    return nullptr;
  }
  return jni->NewDirectByteBuffer(bridge.shared_.data(), static_cast<jlong>(bridge.shared_.size()));
}

jint Bridge::answer(JNIEnv* /*jni*/, jclass /*owner*/, jlong self, jint size) {
  Bridge& bridge = bridge_at(self);
  Writer reply(&bridge);
  try {
    Reader request({bridge.shared_.data(), static_cast<std::size_t>(size)}, &bridge);
    return bridge.share(reply.term(carry_out(bridge, request.term())).bytes());
  } catch (const std::exception& error) {
    reply.error(error.what());
  } catch (...) {
    reply.error("the run was interrupted");
  }
  return bridge.share(reply.bytes());
}

void Bridge::announce(JNIEnv* /*jni*/, jclass /*owner*/, jlong self) {
  Bridge& bridge = bridge_at(self);
  bridge.has_news_ = true;
  bridge.host_->announce();
}

}  // namespace conatus::java
