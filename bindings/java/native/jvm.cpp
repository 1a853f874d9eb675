#include "bindings/java/native/jvm.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "conatus/value.h"

namespace conatus::java::jvm {
namespace {

JavaVM* machine = nullptr;

// A thread that ends while attached would stay on the JVM's list.
struct Attachment {
  Attachment() {
    machine->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&jni), nullptr);
    if (jni == nullptr) throw Error("the JVM takes no more threads");
  }
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  ~Attachment() { machine->DetachCurrentThread(); }

  JNIEnv* jni = nullptr;
};

// For a window that exits when it is closed. Agents may be running, so nothing can be destroyed.
[[noreturn]] void JNICALL exit_at_once(jint status) {
  std::fflush(stdout);
  std::_Exit(status);
}

void create(const Jdk& jdk, const std::filesystem::path& jar, bool may_open_windows) {
  const std::filesystem::path library = jdk.home() / "lib/server/libjvm.so";
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL);
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  if (handle == nullptr) throw Error(fmt::format("cannot load the JVM: {}", dlerror()));
  std::vector<std::string> words = {"-Djava.class.path=" + jar.string(),
                                    "-Dfile.encoding=UTF-8",
                                    "-Xrs",    // Ctrl-C is ours.
                                    "-Xss8m",  // It also bounds the stack of the main thread.
                                    "-XX:+UseSerialGC",
                                    "-XX:CompressedClassSpaceSize=128m",  // For ulimit -v.
                                    "-XX:-UsePerfData"};
  if (!may_open_windows) words.emplace_back("-Djava.awt.headless=true");
  // Copies of these in each of their callers would take longer to compile than they save.
  words.emplace_back("-XX:CompileCommand=quiet");
  for (const char* method : {"Wire::put", "Wire::take", "Engine::tell", "Engine::send"})
    words.push_back(fmt::format("-XX:CompileCommand=dontinline,conatus.bridge.{}", method));
  // Later JDKs warn of native methods unless they are told to expect them.
  words.emplace_back("--enable-native-access=ALL-UNNAMED");
  words.emplace_back("exit");
  std::vector<JavaVMOption> options;
  options.reserve(words.size());
  for (std::string& word : words) options.push_back({word.data(), nullptr});
  options.back().extraInfo = reinterpret_cast<void*>(&exit_at_once);
  JavaVMInitArgs arguments = {JNI_VERSION_10, static_cast<jint>(options.size()), options.data(),
                              JNI_FALSE};

  // The JVM takes the user's locale, which would change how C writes and reads numbers.
  // NOLINTBEGIN(concurrency-mt-unsafe)
  const std::string locale = std::setlocale(LC_ALL, nullptr);
  const UnicodeLocale unicode;
  void* jni = nullptr;
  const jint status = reinterpret_cast<decltype(&JNI_CreateJavaVM)>(
      dlsym(handle, "JNI_CreateJavaVM"))(&machine, &jni, &arguments);
  std::setlocale(LC_ALL, locale.c_str());
  // NOLINTEND(concurrency-mt-unsafe)
  if (status != JNI_OK)
    throw Error(fmt::format("the JVM in {} does not start", jdk.home().string()));
}

}  // namespace

void start(const Jdk& jdk, const std::filesystem::path& jar, bool may_open_windows) {
  static std::once_flag once;
  std::call_once(once, create, jdk, jar, may_open_windows);
}

JNIEnv& interface() {
  thread_local const Attachment attachment;
  return *attachment.jni;
}

void check(JNIEnv& jni) {
  if (jni.ExceptionCheck() == JNI_FALSE) return;
  jni.ExceptionDescribe();
  throw Error("the JVM failed, as shown above");
}

jbyteArray to_array(JNIEnv& jni, std::string_view bytes) {
  if (bytes.size() > INT32_MAX) throw Error("this is too large for Java");
  jbyteArray array = jni.NewByteArray(static_cast<jsize>(bytes.size()));
  if (array == nullptr) check(jni);
  jni.SetByteArrayRegion(array, 0, static_cast<jsize>(bytes.size()),
                         reinterpret_cast<const jbyte*>(bytes.data()));
  return array;
}

std::string take_bytes(JNIEnv& jni, jobject array) {
  auto* from = static_cast<jbyteArray>(array);
  const jsize size = jni.GetArrayLength(from);
  std::string bytes(static_cast<std::size_t>(size), '\0');
  jni.GetByteArrayRegion(from, 0, size, reinterpret_cast<jbyte*>(bytes.data()));
  jni.DeleteLocalRef(array);
  return bytes;
}

}  // namespace conatus::java::jvm
