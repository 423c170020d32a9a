// The batch driver, for the library, the commands and Python: runs jobs, usually one for each board, on the threads of
// the caller's TBB arena.
//
// Jobs are handed out one at a time, because one may take a million times as long as the next. A thread that finds no
// job returns to TBB, where it steals work from the searches that are still running.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace slidestar {

using Job = std::function<void()>;

/// Starts jobs in order, at most `width` at once, until `next_job` gives an empty one; returns when all have ended.
///
/// `next_job` runs on a thread of its own, so it may block, as on a pipe; it must return once `stop` is requested. Jobs
/// that have not started by then are dropped. If a job throws, `stop` is requested. If `next_job` throws, the earlier
/// jobs still run. The first exception is rethrown.
void run_batch(int width, std::stop_source stop, const std::function<Job()>& next_job);

/// The same for the jobs job(0) to job(count - 1), which need no thread to fetch them.
void run_batch(int width, std::size_t count, const std::function<void(std::size_t index)>& job);

}  // namespace slidestar
