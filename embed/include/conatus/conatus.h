// The whole C++ interface. docs/extending.md and docs/embedding.md explain it.
#pragma once

#include "conatus/archive.h"
#include "conatus/artifact.h"
#include "conatus/dynamic.h"
#include "conatus/environment.h"
#include "conatus/library.h"
#include "conatus/memory_charge.h"
#include "conatus/semantic_layer.h"
#include "conatus/service.h"
#include "conatus/system.h"
#include "conatus/value.h"
#include "conatus/view.h"
