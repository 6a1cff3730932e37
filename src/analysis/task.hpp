#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include "analysis/job.hpp"

namespace la {

// A long computation that is written as a plain function, and still runs in slices. In it, `co_await kPause`
// ends a slice, and `co_await` of another task gives that one's result, or its exception. References among
// its arguments must outlive it.
template <class Result>
class [[nodiscard]] Task {
 public:
  struct promise_type;  // NOLINT(readability-identifier-naming): the language names these
  using Handle = std::coroutine_handle<promise_type>;

  // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
  struct promise_type {
    std::optional<Result> result;
    std::exception_ptr failure;
    std::coroutine_handle<> awaited;  // resumed in its place, until that is done
    bool (*resumeAwaited)(std::coroutine_handle<>) = nullptr;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(Result value) { result.emplace(std::move(value)); }
    void unhandled_exception() { failure = std::current_exception(); }
  };

  [[nodiscard]] bool await_ready() const { return false; }
  template <class Outer>
  void await_suspend(std::coroutine_handle<Outer> outer) const {
    outer.promise().awaited = handle_;
    outer.promise().resumeAwaited = resume;
  }
  Result await_resume() { return std::move(result()); }
  // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  [[nodiscard]] bool done() const { return handle_.done(); }
  void work() { resume(handle_); }
  // Once it is done. Throws what it threw.
  Result& result() {
    promise_type& promise = handle_.promise();
    if (!promise.result) std::rethrow_exception(promise.failure);
    return *promise.result;
  }

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  // One slice of the innermost task. True if this one is then done.
  static bool resume(std::coroutine_handle<> erased) {
    promise_type& promise = Handle::from_address(erased.address()).promise();
    if (promise.awaited && !promise.resumeAwaited(promise.awaited)) return false;
    promise.awaited = {};
    erased.resume();
    return erased.done();
  }

  Handle handle_;
};

inline constexpr std::suspend_always kPause;

// A job whose work is one task.
template <class Result>
class TaskJob : public Job {
 public:
  [[nodiscard]] bool done() const final { return task_ && task_->done(); }
  void work() final {
    Task<Result>& task = task_ ? *task_ : task_.emplace(run());
    task.work();
    if (task.done()) task.result();
  }
  // Null until it is done.
  [[nodiscard]] const Result* result() { return task_ && task_->done() ? &task_->result() : nullptr; }

 private:
  virtual Task<Result> run() = 0;

  std::optional<Task<Result>> task_;
};

}  // namespace la
