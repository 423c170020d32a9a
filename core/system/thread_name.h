// Names for threads, by which profilers and the benchmarks tell them apart.
#pragma once

#include <pthread.h>

namespace slidestar {

/// At most 15 characters.
inline void name_this_thread(const char* name) { pthread_setname_np(pthread_self(), name); }

}  // namespace slidestar
