// The warning about the jobs that a run leaves behind.
#pragma once

#include "runtime/interface/native_host.h"

namespace conatus::engine {

// After System::run() with no slice. It says nothing unless the run has ended by itself.
void report_unfinished_jobs(NativeHost& host, Ending ending);

}  // namespace conatus::engine
