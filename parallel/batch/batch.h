// The batch driver, for the library, the commands and Python: runs jobs, usually one for each board, on the threads of
// the caller's TBB arena.
//
// Jobs are claimed one at a time, because one may take a million times as long as the next. A thread that finds no job
// returns to TBB, where it steals work from the searches that are still running.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace slidestar {

/// Runs a stream of jobs, which the caller keeps, usually in a JobPool. Returns when all have ended.
///
/// `feed` adds jobs and returns their number, or 0 at the end. It runs on a thread of its own, so it may block, as on a
/// pipe; it must return once `stop` is requested. `work` runs jobs until it finds none, on at most `width` threads at
/// once. If it throws, `stop` is requested. If `feed` throws, the earlier jobs still run. The first exception is
/// rethrown.
void run_stream(int width, std::stop_source stop, const std::function<std::size_t()>& feed,
                const std::function<void()>& work);

/// Starts job(0) to job(count - 1) in order, at most `width` at once. After an exception no more start, and the first
/// is rethrown.
void run_batch(int width, std::size_t count, const std::function<void(std::size_t index)>& job);

}  // namespace slidestar
