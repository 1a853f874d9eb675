// The process's one JVM. It is never destroyed, since no other could be made.
#pragma once

#include <jni.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "bindings/java/native/jdk.h"

namespace conatus::java::jvm {

// Only the first call does anything. Throws Error.
void start(const Jdk& jdk, const std::filesystem::path& jar, bool may_open_windows);
// For the calling thread, which it attaches if need be.
[[nodiscard]] JNIEnv& interface();
// Turns a pending Java exception into an Error.
void check(JNIEnv& jni);

[[nodiscard]] jbyteArray to_array(JNIEnv& jni, std::string_view bytes);
// It lets go of the array.
[[nodiscard]] std::string take_bytes(JNIEnv& jni, jobject array);

}  // namespace conatus::java::jvm
